//! The game that a query describes, and its lists of moves to avoid or allow.

use common::Color;
use common::go::sgf::MAX_MOVES;
use common::go::{Board, Game, Move, Point, Points, Size};
use nom::character::complete::{char, space0, usize as number};
use nom::combinator::all_consuming;
use nom::sequence::{delimited, separated_pair};
use nom::{IResult, Parser};
use serde::Deserialize;
use serde_json::Value;

use super::fields::{Fault, Fields};
use crate::rules;
use crate::search::{Ban, MoveLists, MoveSet};

/// The most entries in `avoidMoves`, and in `allowMoves`.
const MOST_LISTS: usize = 1000;
const PAIRS: &str = r#"a list of pairs such as ["B","D4"]"#;

/// A start and the moves from there, all of which can be played.
pub struct Record {
    start: Game,
    moves: Vec<(Color, Move)>,
}

impl Record {
    pub fn read(fields: &mut Fields) -> Result<Record, Fault> {
        let size = Size::rectangle(lines(fields, "boardXSize")?, lines(fields, "boardYSize")?)
            .expect("both are in range");
        let stones = fields.optional("initialStones", PAIRS)?.unwrap_or_default();
        let stones = pairs("initialStones", stones, size)?;
        let moves = pairs("moves", fields.required("moves", PAIRS)?, size)?;
        if moves.len() > MAX_MOVES {
            return Err(Fault::new("moves", format!("A game may have at most {MAX_MOVES} moves")));
        }
        let mut start = empty_game(fields, size)?;
        set_up(&mut start, &stones).map_err(|cause| Fault::new("initialStones", cause))?;
        let named: Option<String> = fields.optional("initialPlayer", r#""B" or "W""#)?;
        let named = named.map(|text| color("initialPlayer", &text)).transpose()?;
        start.set_to_move(
            named.or(moves.first().map(|&(first, _)| first)).unwrap_or(start.to_move()),
        );

        let mut game = start.clone();
        for (index, &(color, mv)) in moves.iter().enumerate() {
            // KaTrain knows this error by its first words.
            let illegal = |cause| Fault::new("moves", format!("Illegal move {index}: {cause}"));
            game.play_leniently(color, mv).map_err(illegal)?;
        }
        Ok(Record { start, moves })
    }

    pub fn last_turn(&self) -> usize {
        self.moves.len()
    }

    /// The game after `turn` moves.
    pub fn game(&self, turn: usize) -> Game {
        let mut game = self.start.clone();
        for &(color, mv) in &self.moves[..turn] {
            game.play_leniently(color, mv).expect("the moves have been tried");
        }
        game
    }

    /// Takes `avoidMoves` and `allowMoves`.
    pub fn read_bans(&self, fields: &mut Fields) -> Result<Vec<Ban>, Fault> {
        let (mut lists, size) = (MoveLists::default(), self.start.size());
        move_lists(fields, "avoidMoves", size)?.into_iter().for_each(|list| lists.avoid(list));
        move_lists(fields, "allowMoves", size)?.into_iter().for_each(|list| lists.allow(list));
        Ok(lists.into_bans(&self.start))
    }
}

fn lines(fields: &mut Fields, field: &str) -> Result<usize, Fault> {
    const EXPECTED: &str = "a whole number from 2 to 19";
    let lines = fields.required(field, EXPECTED)?;
    Size::new(lines).map(|_| lines).map_err(|_| Fault::new(field, format!("Must be {EXPECTED}")))
}

fn empty_game(fields: &mut Fields, size: Size) -> Result<Game, Fault> {
    let given: Value = fields.required("rules", "a name such as chinese, or an object")?;
    let terms = rules::from_json(&given).map_err(|cause| Fault::new("rules", cause))?;
    let is_komi = |komi: &f64| komi.abs() <= 400.0 && (2.0 * komi).fract() == 0.0;
    let komi = fields.checked("komi", "a whole or half number from -400 to 400", is_komi)?;
    let mut rules = terms.rules;
    if let Some(bonus) = fields.optional::<Value>("whiteHandicapBonus", "0, N or N-1")? {
        let field = ("whiteHandicapBonus", &crate::config::as_text(&bonus)[..]);
        rules = rules.with_fields([field]).map_err(|cause| Fault::new(field.0, cause))?;
    }
    Ok(Game::new(size, rules, komi.unwrap_or(terms.komi)))
}

/// Puts the stones on the empty board. Two or more of Black's alone are a handicap.
fn set_up(game: &mut Game, stones: &[(Color, Move)]) -> Result<(), String> {
    // GUIs merge all of a record's set-ups, so a later stone replaces an earlier one.
    let mut last = std::collections::BTreeMap::new();
    for &(color, mv) in stones {
        last.insert(mv.point().ok_or("A pass is no stone")?, color);
    }
    let stones = last.iter().map(|(&point, &color)| (color, point));
    let board = Board::with_stones(game.size(), stones).map_err(|cause| cause.to_string())?;
    let points: Vec<Point> = last.into_keys().collect();
    if !board.stones(Color::White).is_empty() || game.place_handicap(&points).is_err() {
        *game = Game::from_position(board, Color::Black, game.rules, game.komi);
    }
    Ok(())
}

fn move_lists(fields: &mut Fields, field: &str, size: Size) -> Result<Vec<Ban>, Fault> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct List {
        player: String,
        moves: Vec<String>,
        until_depth: std::num::NonZeroUsize,
    }
    let expected = format!(
        "a list of at most {MOST_LISTS} objects, each with player, moves and an untilDepth above 0"
    );
    let lists = fields.checked(field, &expected, |lists: &Vec<List>| lists.len() <= MOST_LISTS)?;
    let read = |list: List| {
        let mut moves = MoveSet { points: Points::NONE, pass: false };
        for text in &list.moves {
            match vertex(field, text, size)? {
                Move::Play(point) => moves.points |= point.into(),
                Move::Pass => moves.pass = true,
            }
        }
        Ok(Ban { color: color(field, &list.player)?, moves, depth: list.until_depth.get() })
    };
    lists.unwrap_or_default().into_iter().map(read).collect()
}

fn pairs(
    field: &str,
    texts: Vec<(String, String)>,
    size: Size,
) -> Result<Vec<(Color, Move)>, Fault> {
    texts.iter().map(|(side, mv)| Ok((color(field, side)?, vertex(field, mv, size)?))).collect()
}

fn color(field: &str, text: &str) -> Result<Color, Fault> {
    text.parse().map_err(|_| Fault::new(field, format!("Could not parse player: {text:.40}")))
}

/// A vertex as in GTP, or `(X,Y)` counted from 0 at the top left.
fn vertex(field: &str, text: &str, size: Size) -> Result<Move, Fault> {
    let spaced = || delimited(space0, number, space0);
    let pair = delimited(char('('), separated_pair(spaced(), char(','), spaced()), char(')'));
    let coordinates: IResult<&str, (usize, usize)> = all_consuming(pair).parse(text.trim());
    let mv = match coordinates {
        Ok((_, (x, y))) => (x < size.width() && y < size.height())
            .then(|| Move::Play(Point::new(x, size.height() - 1 - y))),
        Err(_) => text.trim().parse().ok(),
    };
    let on_board = |mv: &Move| mv.point().is_none_or(|point| Points::all(size).contains(point));
    let bad = || Fault::new(field, format!("Could not parse board location: {text:.40}"));
    mv.filter(on_board).ok_or_else(bad)
}
