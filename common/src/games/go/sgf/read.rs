//! Replaying a record: its set-up stones and its moves.

use super::coordinates::{read_move, read_points};
use super::header::Header;
use super::{Document, Notes, SgfError, WORDS, import};
use crate::go::table::objection;
use crate::go::{Board, Game, IllegalMove, Move, Point, Rules};
use crate::records::sgf::{self, Node, Property, Tree};
use crate::{ByColor, Color};

/// Far more than any game has had. A longer record is refused.
pub const MAX_MOVES: usize = 10_000;

/// A move of the main line.
#[derive(Clone, Copy, Debug)]
pub struct Turn<'a> {
    /// The game before it, with the mover to move and without any stone that the move replaces.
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

/// Replays the main line of a file's first game up to, but not including, move `before` (counted
/// from 1), or to its end.
///
/// The file is SGF, GIB or NGF. `rules` and `komi` hold where it names none that we know, but a
/// handicap game gets no full komi. Recorded moves may break the rules on ko and suicide, and one
/// on an occupied point replaces the stone there.
pub fn read(
    bytes: &[u8],
    before: Option<usize>,
    rules: Rules,
    komi: f64,
) -> Result<(Game, Notes), SgfError> {
    let mut notes = Notes::default();
    let text = &import::as_sgf(crate::text::decode(bytes), &mut notes)?;
    let last = before.unwrap_or(usize::MAX);
    let game = play_through(text, &first_tree(text)?, (rules, komi), last, &mut notes, |_| {})?;
    Ok((game, notes))
}

/// As [`read`] to the end, but shows each move to `visit` and also returns the whole record.
pub fn read_through(
    bytes: &[u8],
    rules: Rules,
    komi: f64,
    visit: impl FnMut(Turn<'_>),
) -> Result<(Game, Document, Notes), SgfError> {
    let mut notes = Notes::default();
    let text = &import::as_sgf(crate::text::decode(bytes), &mut notes)?;
    let tree = first_tree(text)?;
    let game = play_through(text, &tree, (rules, komi), usize::MAX, &mut notes, visit)?;
    let mut document = Document::from_tree(&tree);
    document.set(Document::ROOT, "CA", "UTF-8");
    Ok((game, document, notes))
}

/// As [`read`], for a caller that can use only a square board. The remarks are logged.
pub fn load(
    bytes: &[u8],
    before: Option<usize>,
    rules: Rules,
    komi: f64,
) -> Result<Game, SgfError> {
    let (game, notes) = read(bytes, before, rules, komi)?;
    notes.log();
    check_square(bytes, &game).map(|()| game)
}

/// As [`read_through`], for a caller that can use only a square board. The remarks are logged.
pub fn replay(
    bytes: &[u8],
    rules: Rules,
    komi: f64,
    mut visit: impl FnMut(Turn<'_>),
) -> Result<(Game, Document), SgfError> {
    let (game, document, notes) = read_through(bytes, rules, komi, |turn| {
        if turn.game.size().is_square() {
            visit(turn);
        }
    })?;
    notes.log();
    check_square(bytes, &game).map(|()| (game, document))
}

fn check_square(bytes: &[u8], game: &Game) -> Result<(), SgfError> {
    if game.size().is_square() {
        return Ok(());
    }
    let text = &crate::text::decode(bytes);
    let value = sgf::first_value(&first_tree(text)?.nodes, "SZ").unwrap_or(text);
    Err(SgfError::at(text, value, format!("not a square board from 2 to 19: {value:.20}")))
}

fn first_tree(text: &str) -> Result<Tree<'_>, SgfError> {
    sgf::trees(text).next().ok_or(SgfError::NoGame)?
}

/// The game before move `last`.
fn play_through(
    text: &str,
    tree: &Tree<'_>,
    (rules, komi): (Rules, f64),
    last: usize,
    notes: &mut Notes,
    visit: impl FnMut(Turn<'_>),
) -> Result<Game, SgfError> {
    let header = Header { text, nodes: &tree.nodes[..tree.main_line] };
    let mut game = header.empty_board(rules, komi, notes)?;

    // The komi can depend on the handicap, which may be played as moves. They are followed until
    // White has had two turns; if one cannot be read, the second walk says so in its place.
    let mut opening = game.clone();
    let mut white_turns = 0;
    let is_past_handicap = |_, color, mv| {
        let is_past = white_turns >= 2;
        white_turns +=
            usize::from(white_turns > 0 || (color == Color::White && mv != Some(Move::Pass)));
        is_past
    };
    walk(header, &mut opening, is_past_handicap, &mut Notes::default(), |_| {}).ok();
    game.komi = header.komi(&opening, notes)?;
    header.check_handicap(&opening, notes);

    walk(header, &mut game, |number, _, _| number >= last, notes, visit)?;
    Ok(game)
}

/// Plays the main line up to the move for whose number, colour and point `stops_at` is true.
fn walk(
    header @ Header { text, nodes }: Header<'_>,
    game: &mut Game,
    mut stops_at: impl FnMut(usize, Color, Option<Move>) -> bool,
    notes: &mut Notes,
    mut visit: impl FnMut(Turn<'_>),
) -> Result<(), SgfError> {
    let first_move = |node: &Node<'_>| node.iter().find_map(Property::mover);
    let opening = nodes.iter().position(|node| first_move(node).is_some());
    let opening = opening.unwrap_or(nodes.len().saturating_sub(1));
    let (mut number, mut named_side) = (0, None);
    for (index, node) in nodes.iter().enumerate() {
        named_side = set_up(text, node, game)?.or(named_side);
        if index == opening {
            settle_handicap(header, first_move(node).or(named_side), game, notes)?;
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
            let mv = read_move(&property.values, game.size(), number, notes);
            let mut due = game.to_move();
            game.set_to_move(color);
            // A move that cannot be read is no fault of a position before it.
            if stops_at(number, color, mv.clone().ok()) {
                return Ok(());
            }
            let mv = mv.map_err(fail)?;
            let about_move = |key, fault| {
                WORDS.say(key).count("number", number).about("fault", objection(fault))
            };
            match game.check(color, mv) {
                Ok(()) => {}
                Err(fault @ IllegalMove::Occupied(point)) => {
                    notes.remark(about_move("stone-replaced", fault));
                    let mut board = *game.board();
                    board.remove(point.into());
                    game.rearrange(board);
                    // A variation from the last node would still have the old stone.
                    (due, fork) = (color, None);
                }
                Err(fault) => notes.remark(about_move("played-anyway", fault)),
            }
            visit(Turn { game, mv, number, node: index, fork: fork.take() });
            game.set_to_move(due);
            game.play_leniently(color, mv).map_err(|cause| fail(cause.to_string()))?;
        }
    }
    Ok(())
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
    header: Header<'_>,
    next: Option<Color>,
    game: &mut Game,
    notes: &mut Notes,
) -> Result<(), SgfError> {
    let count = header.handicap();
    let mut black: Vec<Point> = game.board().stones(Color::Black).iter().collect();
    if let (Some(count @ 2..), Some(Color::White)) = (count, next)
        && game.board().occupied().is_empty()
    {
        black = header.usual_stones(game.size(), count)?;
        notes.remark(WORDS.say("handicap-without-stones").with("count", count));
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
