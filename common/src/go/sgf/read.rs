//! Reading a record: size, rules, komi, set-up stones and moves.

use std::ops::ControlFlow;

use super::{APPLICATION, Document, SgfError};
use crate::go::{Board, Game, Move, Point, Points, Rules, Size, handicap, read_komi};
use crate::sgf::{self, Node, Property, Tree};
use crate::{ByColor, Color};

/// Far more than any game has had. A longer record is refused.
pub const MAX_MOVES: usize = 10_000;

/// A move of the main line.
#[derive(Clone, Copy, Debug)]
pub struct Turn<'a> {
    /// The game before it, with the mover to move.
    pub game: &'a Game,
    /// The move, which may break the rules on ko and suicide.
    pub mv: Move,
    /// Counted from 1.
    pub number: usize,
    /// Its node in the [`Document`].
    pub node: usize,
    /// The node after which other moves could stand in its place, if there is one.
    pub fork: Option<usize>,
}

/// What a reader had to supply or put right, which its user should be told.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// The record states no komi, so the game's is assumed.
    pub komi_assumed: bool,
    /// The record names no rules that we know, so the game's are assumed.
    pub rules_assumed: bool,
    /// A line of text for each thing that was not taken as it stands.
    pub remarks: Vec<String>,
}

/// Replays the main line of a file's first game up to, but not including, move `before` (counted
/// from 1), or to its end.
///
/// `rules` and `komi` hold where the record names none that we know. Recorded moves may break
/// the rules on ko and suicide.
pub fn read(
    bytes: &[u8],
    before: Option<usize>,
    rules: Rules,
    komi: f64,
) -> Result<(Game, Notes), SgfError> {
    let text = &sgf::decode(bytes);
    let last = before.unwrap_or(usize::MAX);
    let visit = |turn: Turn<'_>| {
        if turn.number < last { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    walk(text, &first_tree(text)?, rules, komi, visit)
}

/// As [`read`] to the end, but shows each move to `visit` and also returns the whole record.
pub fn read_through(
    bytes: &[u8],
    rules: Rules,
    komi: f64,
    mut visit: impl FnMut(Turn<'_>),
) -> Result<(Game, Document, Notes), SgfError> {
    let text = &sgf::decode(bytes);
    let tree = first_tree(text)?;
    let (game, notes) = walk(text, &tree, rules, komi, |turn| {
        visit(turn);
        ControlFlow::Continue(())
    })?;
    let mut document = Document::from_tree(&tree);
    document.set(Document::ROOT, "CA", "UTF-8");
    Ok((game, document, notes))
}

/// As [`read`], for a caller that can use only a square board and no notes.
pub fn load(
    bytes: &[u8],
    before: Option<usize>,
    rules: Rules,
    komi: f64,
) -> Result<Game, SgfError> {
    let (game, _) = read(bytes, before, rules, komi)?;
    check_square(bytes, &game).map(|()| game)
}

/// As [`read_through`], for a caller that can use only a square board and no notes.
pub fn replay(
    bytes: &[u8],
    rules: Rules,
    komi: f64,
    mut visit: impl FnMut(Turn<'_>),
) -> Result<(Game, Document), SgfError> {
    let (game, document, _) = read_through(bytes, rules, komi, |turn| {
        if turn.game.size().is_square() {
            visit(turn);
        }
    })?;
    check_square(bytes, &game).map(|()| (game, document))
}

fn check_square(bytes: &[u8], game: &Game) -> Result<(), SgfError> {
    if game.size().is_square() {
        return Ok(());
    }
    let text = &sgf::decode(bytes);
    let value = sgf::first_value(&first_tree(text)?.nodes, "SZ").unwrap_or(text);
    Err(SgfError::at(text, value, format!("not a square board from 2 to 19: {value:.20}")))
}

fn first_tree(text: &str) -> Result<Tree<'_>, SgfError> {
    sgf::trees(text).next().ok_or(SgfError::NoGame)?
}

fn walk(
    text: &str,
    tree: &Tree<'_>,
    rules: Rules,
    komi: f64,
    mut visit: impl FnMut(Turn<'_>) -> ControlFlow<()>,
) -> Result<(Game, Notes), SgfError> {
    let nodes = &tree.nodes[..tree.main_line];
    let (mut game, notes) = start(text, nodes, rules, komi)?;
    let first_move = |node: &Node<'_>| node.iter().find_map(Property::mover);
    let opening = nodes.iter().position(|node| first_move(node).is_some());
    let opening = opening.unwrap_or(nodes.len().saturating_sub(1));
    let (mut number, mut named_side) = (0, None);
    for (index, node) in nodes.iter().enumerate() {
        named_side = set_up(text, node, &mut game)?.or(named_side);
        if index == opening {
            settle_handicap(text, nodes, first_move(node).or(named_side), &mut game)?;
        }
        let mut fork = index.checked_sub(1).filter(|_| node.iter().all(|p| p.set_up().is_none()));
        for property in node {
            let Some(color) = property.mover() else { continue };
            number += 1;
            let fail = |cause: String| {
                SgfError::at(text, property.written_name, format!("move {number}: {cause}"))
            };
            if number > MAX_MOVES {
                return Err(fail(format!("a record may have at most {MAX_MOVES} moves")));
            }
            let mv = read_move(property, game.size());
            let due = game.to_move();
            game.set_to_move(color);
            // A move that cannot be read is no fault of a position before it.
            let shown = mv.clone().unwrap_or(Move::Pass);
            if visit(Turn { game: &game, mv: shown, number, node: index, fork: fork.take() })
                .is_break()
            {
                return Ok((game, notes));
            }
            game.set_to_move(due);
            mv.and_then(|mv| game.play_leniently(color, mv).map_err(|cause| cause.to_string()))
                .map_err(fail)?;
        }
    }
    Ok((game, notes))
}

/// The empty board, with the record's size, rules and komi.
fn start(
    text: &str,
    nodes: &[Node<'_>],
    rules: Rules,
    komi: f64,
) -> Result<(Game, Notes), SgfError> {
    let find = |name| sgf::first_value(nodes, name);
    let bad = |value: &str, cause: &str| SgfError::at(text, value, format!("{cause}: {value:.20}"));

    if let Some(kind) = find("GM").filter(|&kind| kind != "1") {
        return Err(bad(kind, "not a game of Go, by its GM"));
    }
    let size = find("SZ").map_or(Ok(Size::MAX), |value| {
        read_size(value).ok_or_else(|| bad(value, "not a board of 2 to 19 lines each way"))
    })?;
    let komi = find("KM").map_or(Ok(komi), |value| {
        let komi = read_komi(&value.replace(',', ".")).ok_or_else(|| bad(value, "not a komi"))?;
        // Chinese records give it in stones, which shows as a quarter: 3.75 is 7.5 points.
        let in_stones = (komi * 2.0).fract().abs() == 0.5 && find("AP") != Some(APPLICATION);
        Ok(if in_stones { komi * 2.0 } else { komi })
    })?;
    let named = find("RU").and_then(read_rules);
    let notes = Notes {
        komi_assumed: find("KM").is_none(),
        rules_assumed: named.is_none(),
        remarks: Vec::new(),
    };
    Ok((Game::new(size, named.unwrap_or(rules), komi), notes))
}

/// A name, perhaps with more after it, as in `Japanese (1989)`.
fn read_rules(value: &str) -> Option<Rules> {
    let first_word =
        value.split([' ', '(', ',', '规', '規', 'ル', '式']).next().unwrap_or_default();
    let rules = value.parse().or_else(|_| first_word.parse());
    rules.inspect_err(|_| log::warn!("the record's rules, {value:.40}, are not known")).ok()
}

/// Applies a node's `AB`, `AW`, `AE` and `PL`, and returns the side that the last names.
fn set_up(text: &str, node: &Node<'_>, game: &mut Game) -> Result<Option<Color>, SgfError> {
    let size = game.size();
    let mut stones = ByColor::from_fn(|color| game.board().stones(color));
    let (mut changed_at, mut to_move) = (None, None);
    for property in node {
        let values =
            property.values.iter().map(|value| value.trim()).filter(|value| !value.is_empty());
        for value in values {
            let fail = |cause| SgfError::at(text, value, cause);
            if let Some(owner) = property.set_up() {
                let points = read_points(value, size).map_err(fail)?;
                stones = ByColor::from_fn(|color| {
                    if owner == Some(color) {
                        stones[color] | points
                    } else {
                        stones[color] - points
                    }
                });
                changed_at = Some(property.written_name);
            } else if property.name() == "PL" {
                to_move = Some(match value {
                    "1" => Color::Black,
                    "2" => Color::White,
                    _ => value.parse().map_err(|_| fail(format!("not a colour: {value:.20}")))?,
                });
            }
        }
    }
    if let Some(place) = changed_at {
        let of = |color: Color| stones[color].iter().map(move |point| (color, point));
        let board = Board::with_stones(size, Color::BOTH.into_iter().flat_map(of));
        game.rearrange(board.map_err(|cause| SgfError::at(text, place, cause))?);
    }
    if let Some(color) = to_move {
        game.set_to_move(color);
    }
    Ok(to_move)
}

/// Decides, just before the first move, whether the stones so far are a handicap. `HA` says so;
/// without it, black stones alone are one unless Black is `next`.
fn settle_handicap(
    text: &str,
    nodes: &[Node<'_>],
    next: Option<Color>,
    game: &mut Game,
) -> Result<(), SgfError> {
    let written = sgf::first_value(nodes, "HA");
    let count = written.and_then(|value| value.parse::<usize>().ok());
    let mut black: Vec<Point> = game.board().stones(Color::Black).iter().collect();
    // Old servers give the number alone, for stones on the usual points.
    if let (Some(place), Some(count @ 2..), Some(Color::White)) = (written, count, next)
        && game.board().occupied().is_empty()
    {
        black = handicap::fixed(game.size(), count)
            .map_err(|cause| SgfError::at(text, place, cause))?;
    }
    let is_handicap = count.map_or(next != Some(Color::Black), |count| count >= 2);
    let mut given = Game::new(game.size(), game.rules, game.komi);
    if is_handicap
        && game.board().stones(Color::White).is_empty()
        && given.place_handicap(&black).is_ok()
    {
        given.set_to_move(next.unwrap_or(Color::White));
        *game = given;
    }
    Ok(())
}

fn read_size(value: &str) -> Option<Size> {
    let (width, height) = value.split_once(':').unwrap_or((value, value));
    Size::rectangle(width.trim().parse().ok()?, height.trim().parse().ok()?).ok()
}

fn read_move(property: &Property<'_>, size: Size) -> Result<Move, String> {
    match property.values[..] {
        [value] if matches!(value.trim(), "" | "tt" | "pass" | "PASS") => Ok(Move::Pass),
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
    let (width, height) = (size.width(), size.height());
    let line =
        |letter: u8, lines| Some(usize::from(letter.checked_sub(b'a')?)).filter(|&n| n < lines);
    let point = match *value.trim().as_bytes() {
        [x, y] => line(x, width).zip(line(y, height)).map(|(x, y)| Point::new(x, height - 1 - y)),
        _ => None,
    };
    point.ok_or_else(|| format!("[{value:.20}] is not a point of a {width}x{height} board"))
}
