//! Go records in the Smart Game Format: size, rules, komi, set-up stones and moves.

use super::{Board, Game, Move, Point, Points, Rules, Size, read_komi};
pub use crate::sgf::SgfError;
use crate::sgf::{self, Node, Property};
use crate::{ByColor, Color};

/// Replays the main line of a file's first game up to, but not including, move `before` (counted
/// from 1), or to its end.
///
/// `rules` and `komi` hold where the record names none that we know. Recorded moves may break
/// the rules on ko and on the suicide of a chain.
pub fn load(
    bytes: &[u8],
    before: Option<usize>,
    rules: Rules,
    komi: f64,
) -> Result<Game, SgfError> {
    let text = &*crate::text::decode(bytes);
    let nodes = &sgf::games(text).next().ok_or(SgfError::NoGame)??;
    let mut game = start(text, nodes, rules, komi)?;
    let mut number = 0;
    for node in nodes {
        set_up(text, node, &mut game)?;
        for property in node {
            let Some(color) = property.mover() else { continue };
            number += 1;
            if before.is_some_and(|before| number >= before) {
                game.set_to_move(color);
                return Ok(game);
            }
            read_move(property, game.size())
                .and_then(|mv| game.play_leniently(color, mv).map_err(|cause| cause.to_string()))
                .map_err(|cause| {
                    SgfError::at(text, property.written_name, format!("move {number}: {cause}"))
                })?;
        }
    }
    Ok(game)
}

/// The empty board, with the record's size, rules and komi.
fn start(text: &str, nodes: &[Node<'_>], rules: Rules, komi: f64) -> Result<Game, SgfError> {
    let find = |name| sgf::first_value(nodes, name);
    let bad = |value: &str, cause: &str| SgfError::at(text, value, format!("{cause}: {value:.20}"));

    if let Some(kind) = find("GM").filter(|&kind| kind != "1") {
        return Err(bad(kind, "not a game of Go, by its GM"));
    }
    let size = find("SZ").map_or(Ok(Size::MAX), |value| {
        read_size(value).ok_or_else(|| bad(value, "not a square board from 2 to 19"))
    })?;
    let komi = find("KM").map_or(Ok(komi), |value| {
        let komi = read_komi(&value.replace(',', ".")).ok_or_else(|| bad(value, "not a komi"))?;
        // Chinese records give it in stones, which shows as a quarter: 3.75 is 7.5 points.
        Ok(if (komi * 2.0).fract() == 0.5 { komi * 2.0 } else { komi })
    })?;
    let rules = find("RU").and_then(|name| name.parse().ok()).unwrap_or(rules);
    Ok(Game::new(size, rules, komi))
}

/// Applies a node's `AB`, `AW`, `AE` and `PL`. Black stones alone on an empty board are a handicap.
fn set_up(text: &str, node: &Node<'_>, game: &mut Game) -> Result<(), SgfError> {
    let size = game.size();
    let mut stones = ByColor::from_fn(|color| game.board().stones(color));
    let (mut changed_at, mut to_move) = (None, None);
    for property in node {
        if property.name() == "PL" {
            to_move = property.values[0].trim().parse().ok();
        }
        let Some(owner) = property.set_up() else { continue };
        for value in property.values.iter().filter(|value| !value.trim().is_empty()) {
            let points = read_points(value, size).map_err(|why| SgfError::at(text, value, why))?;
            stones = ByColor::from_fn(|color| {
                if owner == Some(color) { stones[color] | points } else { stones[color] - points }
            });
            changed_at = Some(property.written_name);
        }
    }
    if let Some(place) = changed_at {
        let black: Vec<Point> = stones[Color::Black].iter().collect();
        if !stones[Color::White].is_empty() || game.place_handicap(&black).is_err() {
            let of = |color: Color| stones[color].iter().map(move |point| (color, point));
            let board = Board::with_stones(size, Color::BOTH.into_iter().flat_map(of));
            game.rearrange(board.map_err(|cause| SgfError::at(text, place, cause))?);
        }
    }
    if let Some(color) = to_move {
        game.set_to_move(color);
    }
    Ok(())
}

fn read_size(value: &str) -> Option<Size> {
    let (width, height) = value.split_once(':').unwrap_or((value, value));
    Size::new(width.trim().parse().ok()?).ok().filter(|_| width.trim() == height.trim())
}

fn read_move(property: &Property<'_>, size: Size) -> Result<Move, String> {
    match property.values[..] {
        [value] if matches!(value.trim(), "" | "tt") => Ok(Move::Pass),
        [value] => read_point(value, size).map(Move::Play),
        _ => Err("it has several values".to_owned()),
    }
}

/// One point, or a rectangle given by two corners.
fn read_points(value: &str, size: Size) -> Result<Points, String> {
    let (first, second) = value.split_once(':').unwrap_or((value, value));
    let corners = [read_point(first, size)?, read_point(second, size)?];
    let span = |[a, b]: [usize; 2]| a.min(b)..=a.max(b);
    let columns = span(corners.map(Point::column));
    let row_of_points = |row| columns.clone().map(move |column| Point::new(column, row));
    Ok(span(corners.map(Point::row)).flat_map(row_of_points).collect())
}

fn read_point(value: &str, size: Size) -> Result<Point, String> {
    let line =
        |letter: u8| Some(usize::from(letter.checked_sub(b'a')?)).filter(|&n| n < size.side());
    let point = match *value.trim().as_bytes() {
        [x, y] => line(x).zip(line(y)).map(|(x, y)| Point::new(x, size.side() - 1 - y)),
        _ => None,
    };
    point.ok_or_else(|| format!("[{value:.20}] is not a point of a {size}x{size} board"))
}
