//! Halma (哈尔马跳棋): a [race](super::race) on squares, with steps and hops in eight directions.

use std::sync::OnceLock;

use super::race::{Board, Kind, Lattice, Plan, Point, Race};
use crate::model::{Entry, GameOption, Message, Phrasebook, RecordTable, Values};

/// A way to set up the game.
struct Setup {
    size: usize,
    players: usize,
    /// The length of each row of a camp, from the board's edge.
    camp: &'static [u8],
}

const SETUPS: [Setup; 4] = [
    Setup { size: 16, players: 2, camp: &[5, 5, 4, 3, 2] },
    Setup { size: 16, players: 4, camp: &[4, 4, 3, 2] },
    Setup { size: 10, players: 2, camp: &[5, 4, 3, 2, 1] },
    Setup { size: 8, players: 2, camp: &[4, 3, 2, 1] },
];

static WORDS: Phrasebook = crate::phrasebook!();

/// The game's entry.
pub static ENTRY: Entry = Entry {
    id: "halma",
    words: &WORDS,
    program: "halma-proto",
    options: &[
        GameOption {
            name: "size",
            values: Values::OneOf(&["8", "10", "16"]),
            default: "16",
            is_for_engine: true,
        },
        GameOption {
            name: "players",
            values: Values::OneOf(&["2", "4"]),
            default: "2",
            is_for_engine: true,
        },
    ],
    opening_moves: 4,
    protocols: &[],
    open: |variant| start(variant.value("size")?, variant.value("players")?).map(RecordTable::open),
};

/// The game, as a kind of race.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Halma;

impl Kind for Halma {
    const NAME: &'static str = "Halma";
    const NOTATION: &'static str = "a move is a piece's first square and its last, such as c2-d3, or pass; \
        a position is each player's squares with commas between them, then the turns made";
    const EXAMPLE: &'static str = "c2-d3";
}

/// The start of a game for two on a board with a side of 8, 10 or 16, or for four on the largest.
pub fn start(size: usize, players: usize) -> Result<Race<Halma>, Message> {
    static BOARDS: [OnceLock<Box<Board>>; SETUPS.len()] = [const { OnceLock::new() }; SETUPS.len()];
    let unknown = || WORDS.say("bad-setup").count("size", size).count("players", players);
    let index = SETUPS.iter().position(|setup| (setup.size, setup.players) == (size, players));
    let index = index.ok_or_else(unknown)?;
    Ok(Race::start(BOARDS[index].get_or_init(|| Box::new(squares(&SETUPS[index])))))
}

fn squares(setup: &Setup) -> Board {
    let last = setup.size as u8 - 1;
    let corners = [(0, 0), (0, last), (last, last), (last, 0)].map(|(x, y)| Point::new(x, y));
    let used = (0..corners.len()).step_by(corners.len() / setup.players);
    Board::new(Plan {
        lattice: Lattice::Square,
        points: (0..=last).flat_map(|x| (0..=last).map(move |y| Point::new(x, y))).collect(),
        courses: used.map(|corner| [corners[corner], corners[(corner + 2) % 4]]).collect(),
        is_in_camp: &|tip, point| {
            let length = setup.camp.get(usize::from(tip.row.abs_diff(point.row)));
            length.is_some_and(|&length| tip.column.abs_diff(point.column) < length)
        },
        has_long_hops: false,
    })
}
