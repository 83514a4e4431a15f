//! Chinese checkers (中国跳棋): a [race](super::race) on a star of 121 points.

use std::sync::OnceLock;

use super::race::{Board, Kind, Lattice, Plan, Point, Race};
use crate::model::{Entry, GameOption, Message, Phrasebook, RecordTable, Values};

/// The tips of the six corners, in the order of play: m1, a5, a13, m17, y13 and y5.
const TIPS: [Point; 6] = [
    Point::new(12, 0),
    Point::new(0, 4),
    Point::new(0, 12),
    Point::new(12, 16),
    Point::new(24, 12),
    Point::new(24, 4),
];
/// The corners in use, for each number of players.
const SEATINGS: [&[usize]; 4] = [&[0, 3], &[0, 2, 4], &[0, 1, 3, 4], &[0, 1, 2, 3, 4, 5]];
/// A camp has the points within this many steps of its tip.
const CAMP_DEPTH: u8 = 3;
/// The star is two triangles with sides of this many steps.
const TRIANGLE_SIDE: u8 = 12;

static WORDS: Phrasebook = crate::phrasebook!();

/// The game's entry.
pub static ENTRY: Entry = Entry {
    id: "chinesecheckers",
    words: &WORDS,
    program: "chinesecheckers-proto",
    options: &[
        GameOption {
            name: "players",
            values: Values::OneOf(&["2", "3", "4", "6"]),
            default: "2",
            is_for_engine: true,
        },
        GameOption::flag("long-hops"),
    ],
    opening_moves: 4,
    protocols: &[],
    open: |variant| {
        start(variant.value("players")?, variant.value("long-hops")?).map(RecordTable::open)
    },
};

/// The game, as a kind of race.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ChineseCheckers;

impl Kind for ChineseCheckers {
    const NAME: &'static str = "ChineseCheckers";
    const NOTATION: &'static str = "a move is a piece's first point and its last, such as k3-m5, or pass; \
        a position is each player's points with commas between them, then the turns made";
    const EXAMPLE: &'static str = "k3-m5";
}

/// The start of a game for 2, 3, 4 or 6.
pub fn start(players: usize, has_long_hops: bool) -> Result<Race<ChineseCheckers>, Message> {
    static BOARDS: [[OnceLock<Box<Board>>; 2]; SEATINGS.len()] =
        [const { [const { OnceLock::new() }; 2] }; SEATINGS.len()];
    let seating = SEATINGS.iter().position(|corners| corners.len() == players);
    let seating = seating.ok_or_else(|| WORDS.say("bad-players").count("players", players))?;
    let board = &BOARDS[seating][usize::from(has_long_hops)];
    Ok(Race::start(board.get_or_init(|| Box::new(star(SEATINGS[seating], has_long_hops)))))
}

fn star(corners: &[usize], has_long_hops: bool) -> Board {
    let lattice = Lattice::Triangular;
    let is_in_triangle = |point, first: usize| {
        TIPS[first..].iter().step_by(2).all(|&tip| lattice.way(point, tip) <= TRIANGLE_SIDE)
    };
    let cells = (0..=24).flat_map(|column| (0..=16).map(move |row| Point::new(column, row)));
    let points = cells.filter(|point| (point.column + point.row) % 2 == 0);
    Board::new(Plan {
        lattice,
        points: points.filter(|&p| is_in_triangle(p, 0) || is_in_triangle(p, 1)).collect(),
        courses: corners.iter().map(|&corner| [TIPS[corner], TIPS[(corner + 3) % 6]]).collect(),
        is_in_camp: &|tip, point| lattice.way(tip, point) <= CAMP_DEPTH,
        has_long_hops,
    })
}
