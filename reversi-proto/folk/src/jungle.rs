//! The Jungle player: the shared alpha-beta search, with an evaluation fitted to its own games.

use std::num::NonZeroUsize;

use boyi_engine::alpha_beta::{AlphaBeta, Heuristics, Rated, SHARP, hash};
use boyi_engine::commands::Hosted;
use boyi_engine::player::{Analysis, Limits, OutOfMemory, Strength};
use boyi_engine::strategy::Strategy;
use common::Color;
use common::games::jungle::{Animal, COLUMNS, Jungle, Move, ROWS, Square, den, squares, traps};
use common::model::{Record, Stop, quiet};

/// The board is the same on the left and the right, so columns a to d serve for all.
const HALF_COLUMNS: usize = COLUMNS / 2 + 1;
/// The class of each distance between two opposing animals. The last is for one that is gone.
const GAP_CLASSES: [u8; 16] = [0, 0, 1, 2, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, GAPS as u8 - 1];
const GAPS: usize = 6;
/// The distances from a den that are told apart: the nearest attacker's, and the nearest defender's.
const ATTACKS: usize = 6;
const DEFENCES: usize = 5;

/// Where each part of the [`Weights`] starts.
const PLACES: usize = 0;
const PAIRS: usize = PLACES + 8 * ROWS * HALF_COLUMNS;
const RACES: usize = PAIRS + 8 * 8 * GAPS;

/// With fewer animals a side may well be harmed by having to move.
const FEWEST_TO_PASS: usize = 4;
/// A step to this distance from the opposing den is sharp.
const DEN_ZONE: u8 = 2;

/// The steps along rows and columns between two squares, or 15 if one is [`Square::GONE`].
static DISTANCES: [[u8; 64]; 64] = {
    let (mut distances, mut pair) = ([[15; 64]; 64], 0);
    while pair < 63 * 63 {
        let (a, b): (usize, usize) = (pair / 63, pair % 63);
        let steps = (a % COLUMNS).abs_diff(b % COLUMNS) + (a / COLUMNS).abs_diff(b / COLUMNS);
        distances[a][b] = steps as u8;
        pair += 1;
    }
    distances
};

/// What each feature of a position is worth to the side to move. `boyi-train jungle` fits them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights(pub [i16; Weights::COUNT]);

impl Weights {
    /// How many there are.
    pub const COUNT: usize = RACES + 2 * ATTACKS * DEFENCES;
    /// Each part's meaning, its number of weights, and how many of them make a line.
    pub const PARTS: [(&str, usize, usize); 3] = [
        (
            "Each animal, rat first, on columns a to d of rows 1 to 9.",
            PAIRS - PLACES,
            3 * HALF_COLUMNS,
        ),
        (
            "Each of our animals and each of theirs: 1, 2, 3, 4 or 5, or more apart, or one gone.",
            RACES - PAIRS,
            2 * GAPS,
        ),
        (
            "Our attack, then theirs: the attacker 1 to 6 from the den, the defender 1 to 5.",
            Weights::COUNT - RACES,
            2 * DEFENCES,
        ),
    ];

    /// Where a fit starts: an animal is worth more the stronger it is and the nearer to the den.
    pub fn plain() -> Weights {
        const WORTH: [i16; 8] = [150, 60, 80, 100, 140, 260, 300, 320];
        const STEP: i16 = 5;
        let mut weights = [0; Weights::COUNT];
        for (animal, worth) in WORTH.into_iter().enumerate() {
            for square in squares(u64::MAX >> 1) {
                let distance = DISTANCES[den(Color::White).index()][square.index()];
                weights[place(animal, square, Color::Black)] =
                    worth + STEP * (8 - i16::from(distance));
            }
        }
        Weights(weights)
    }

    /// Shows `visit` the number of each weight that counts here, and 1 or -1.
    #[inline]
    pub fn each_feature(position: &Jungle, mut visit: impl FnMut(usize, i32)) {
        let (animals @ [ours, theirs], us) = (position.animals(), position.to_move());
        for (side, color, sign) in [(0, us, 1), (1, us.opponent(), -1)] {
            for (animal, &square) in animals[side].iter().enumerate() {
                if square != Square::GONE {
                    visit(place(animal, square, color), sign);
                }
            }
            let from_den = &DISTANCES[den(color.opponent()).index()];
            let nearest = |side: usize, most: usize| {
                let distances = animals[side].iter().map(|square| from_den[square.index()]);
                usize::from(distances.fold(most as u8, u8::min).max(1)) - 1
            };
            let attack = side * ATTACKS + nearest(side, ATTACKS);
            visit(RACES + attack * DEFENCES + nearest(1 - side, DEFENCES), sign);
        }
        for (own, square) in ours.iter().enumerate() {
            let distances = &DISTANCES[square.index()];
            for (other, square) in theirs.iter().enumerate() {
                let gap = GAP_CLASSES[usize::from(distances[square.index()] % 16)];
                visit(PAIRS + (8 * own + other) * GAPS + usize::from(gap), 1);
            }
        }
    }

    /// Adds the moves to `targets`. A capture is rated by its prey, and a quiet move by its places.
    #[inline]
    fn list(&self, position: &Jungle, targets: u64, list: &mut Rated<Self>) {
        let ([ours, theirs], us) = (position.animals(), position.to_move());
        let from_den = |square: Square| DISTANCES[den(us.opponent()).index()][square.index()];
        let worth = |animal, square, color| i32::from(self.0[place(animal, square, color)]);
        for (animal, destinations) in position.destinations().into_iter().enumerate() {
            let from = ours[animal];
            for to in squares(destinations & targets) {
                let rating = if position.occupied()[1] & to.bit() != 0 {
                    let prey = theirs.iter().position(|&square| square == to).unwrap_or(0);
                    2 * SHARP + worth(prey, to, us.opponent())
                } else if from_den(to) == 0 {
                    3 * SHARP
                } else if from_den(to) <= DEN_ZONE && from_den(to) < from_den(from) {
                    SHARP
                } else {
                    worth(animal, to, us) - worth(animal, from, us)
                };
                list.push((Move { from, to }, rating));
            }
        }
    }
}

/// The number of the weight of a side's animal on a square.
#[inline]
fn place(animal: usize, square: Square, color: Color) -> usize {
    static FOLDED: [u8; 64] = {
        let (mut folded, mut index) = ([0; 64], 0);
        while index < COLUMNS * ROWS {
            let from_middle = (index % COLUMNS).abs_diff(COLUMNS / 2);
            folded[index] = (index / COLUMNS * HALF_COLUMNS + COLUMNS / 2 - from_middle) as u8;
            index += 1;
        }
        folded
    };
    PLACES + animal * ROWS * HALF_COLUMNS + usize::from(FOLDED[square.seen_by(color).index()])
}

impl Heuristics for Weights {
    type Game = Jungle;

    const FUTILITY: Option<i32> = Some(60);
    const QUIET_LIMIT: u32 = quiet::LIMIT as u32;

    #[inline]
    fn evaluate(&self, position: &Jungle) -> i32 {
        let mut sum = 0;
        Weights::each_feature(position, |number, sign| sum += sign * i32::from(self.0[number]));
        sum
    }

    #[inline]
    fn key(position: &Jungle) -> u64 {
        let [ours, theirs] = position
            .animals()
            .map(|side| u64::from_le_bytes(side.map(|square| square.index() as u8)));
        hash([ours | (position.to_move() as u64) << 63, theirs])
    }

    #[inline]
    fn code(mv: Move) -> u16 {
        (mv.from.index() << 6 | mv.to.index()) as u16
    }

    /// Against an animal in one of our traps, it is no use to do anything but take it or win first.
    #[inline]
    fn list_moves(&self, position: &Jungle, _: u32, list: &mut Rated<Self>) {
        let us = position.to_move();
        let answers = position.occupied()[1] & traps(us) | den(us.opponent()).bit();
        self.list(position, if Self::is_threatened(position) { answers } else { u64::MAX }, list);
    }

    /// These include a step into the den, or into a trap that no animal guards.
    #[inline]
    fn list_captures(&self, position: &Jungle, list: &mut Rated<Self>) {
        let ([own, other], them) = (position.occupied(), position.to_move().opponent());
        let is_open =
            |trap: &Square| trap.neighbours() & own != 0 && trap.neighbours() & other == 0;
        let open_traps: u64 = squares(traps(them)).filter(is_open).map(Square::bit).sum();
        self.list(position, other | open_traps | den(them).bit(), list);
    }

    /// The last move before the limit draws the game in time.
    #[inline]
    fn is_threatened(position: &Jungle) -> bool {
        position.occupied()[1] & traps(position.to_move()) != 0
            && position.quiet_moves() + 1 < quiet::LIMIT
    }

    #[inline]
    fn passed(position: &Jungle) -> Option<Jungle> {
        squares(position.occupied()[0]).nth(FEWEST_TO_PASS - 1).map(|_| position.passed())
    }

    #[inline]
    fn quiet_moves(position: &Jungle) -> u32 {
        position.quiet_moves().into()
    }
}

/// A Jungle player. A score of 1 is about a dog's worth; a proven result is 100 either way.
pub struct Hunter(AlphaBeta<Weights>);

impl Hunter {
    /// A player with this evaluation and a table of about `table_bytes`.
    pub fn new(
        weights: Weights,
        threads: NonZeroUsize,
        table_bytes: usize,
    ) -> Result<Hunter, OutOfMemory> {
        AlphaBeta::new(weights, threads, table_bytes).map(Hunter)
    }
}

impl Strategy for Hunter {
    type Game = Jungle;

    const LEVELS: [Strength; 10] = [
        Strength { depth: Some(1), noise: 3.0 },
        Strength { depth: Some(1), noise: 1.0 },
        Strength { depth: Some(2), noise: 0.7 },
        Strength { depth: Some(2), noise: 0.35 },
        Strength { depth: Some(3), noise: 0.25 },
        Strength { depth: Some(4), noise: 0.15 },
        Strength { depth: Some(6), noise: 0.1 },
        Strength { depth: Some(8), noise: 0.05 },
        Strength { depth: Some(11), noise: 0.0 },
        Strength { depth: None, noise: 0.0 },
    ];

    fn start(&self) -> Jungle {
        Jungle::default()
    }

    fn search(
        &mut self,
        record: &Record<Jungle>,
        limits: Limits,
        stop: Stop<'_>,
        report: &mut dyn FnMut(&Analysis<Jungle>),
    ) -> Analysis<Jungle> {
        self.0.search(record, limits, stop, report)
    }

    fn moves_to_budget(_: &Jungle) -> u32 {
        35
    }

    fn variety(position: &Jungle) -> f32 {
        let is_whole =
            position.occupied().iter().all(|side| side.count_ones() as usize == Animal::ALL.len());
        if is_whole && position.quiet_moves() < 4 { 0.1 } else { 0.0 }
    }
}

impl Hosted for Hunter {}

impl Weights {
    /// The fitted values, as `boyi-train jungle` prints them.
    #[rustfmt::skip]
    pub const TUNED: Weights = Weights([
        // Each animal, rat first, on columns a to d of rows 1 to 9.
         135,  140,  144,  150,  137,  152,  147,  154,  145,  149,  162,  164,
         146,  150,  154,  165,  153,  159,  167,  185,  152,  172,  173,  167,
         161,  169,  175,  183,  168,  176,  178,  186,  174,  171,  187,  190,
          48,   42,   67,   60,   48,   37,   56,   60,   57,   53,   38,   70,
          60,   65,   70,   77,   67,   70,   75,   89,   70,   75,   80,   87,
          75,   84,   85,   90,   80,   85,   90,   95,   85,   90,   95,  100,
          65,   65,   81,   80,   68,   83,   88,   81,   65,   67,   97,   93,
          72,   85,   90,   94,   80,   90,   95,  106,   88,   95,  100,  106,
          95,   96,  105,  110,  100,  100,  110,  115,  105,  110,  115,  120,
          85,   92,   95,  100,   89,   94,  110,  107,   93,   81,  101,   93,
         100,  105,  110,  109,  105,  110,  115,  133,  110,  115,  120,  128,
         115,  120,  125,  131,  120,  125,  130,  135,  125,  130,  135,  140,
         125,  130,  130,  140,  130,  127,  147,  143,  145,  112,  154,  163,
         140,  145,  150,  148,  146,  150,  155,  152,  147,  155,  160,  165,
         154,  160,  166,  178,  160,  164,  171,  177,  165,  170,  176,  180,
         241,  239,  249,  260,  259,  252,  261,  269,  250,  262,  279,  265,
         263,  265,  270,  273,  255,  270,  275,  269,  268,  275,  280,  285,
         276,  278,  292,  287,  279,  289,  291,  297,  288,  293,  299,  300,
         267,  281,  307,  300,  275,  296,  312,  307,  285,  301,  315,  316,
         300,  305,  310,  313,  306,  310,  315,  309,  308,  315,  320,  315,
         316,  318,  342,  327,  321,  326,  341,  337,  323,  326,  343,  340,
         306,  309,  317,  320,  302,  313,  324,  324,  303,  320,  341,  328,
         307,  325,  330,  334,  322,  330,  335,  332,  329,  335,  340,  345,
         335,  345,  352,  358,  340,  349,  358,  357,  343,  349,  356,  360,
        // Each of our animals and each of theirs: 1, 2, 3, 4 or 5, or more apart, or one gone.
          -1,   -1,    0,   -1,    2,    1,    5,    0,    5,    0,   -2,   -9,
           3,   -8,   -1,    8,    1,   -3,    0,   -4,   -2,   11,   -2,   -3,
           2,    2,   -4,    0,   -2,    2,  -11,   -6,    4,    4,    3,    6,
           4,    2,    2,   -4,   -6,    1,    4,    0,   -2,  -10,    1,    7,
          -4,   -1,   -4,    2,    1,    7,    0,    0,   -1,   -1,    0,    1,
           3,    1,    2,    0,   -4,   -2,   -1,   -4,    3,    2,   -2,    1,
           0,   -5,   -5,   -1,    2,    8,   -3,    0,   -2,   -3,   -2,   11,
          -2,   -6,   -3,    8,  -11,   15,   -2,   -3,   -7,   -1,   -1,   14,
          -3,    5,    2,   -7,    0,    3,   -3,   -1,    0,    0,    4,    1,
           0,    0,    1,   -1,    0,    0,    0,    2,    0,   -2,    3,   -3,
          -1,   -3,    3,    2,   -2,    1,   -7,   -2,    4,    6,    0,   -1,
           4,    0,    2,   -3,   -7,    5,   -6,   -4,   -1,   -1,    2,    9,
          -1,    3,    4,  -10,    2,    2,    1,    3,   -3,   -3,    0,    2,
           0,   -2,   -1,    2,   -2,    2,    0,    0,    1,   -1,   -1,    0,
          -3,   -1,    4,   -6,    2,    3,   -5,   -5,    1,   -7,    0,   16,
          -4,   -1,   -4,   -2,    6,    5,   -4,   -5,   -2,   -1,    6,    6,
          -3,   -2,    6,   -1,    2,   -2,   -3,    5,    4,    2,   -2,   -7,
           0,    2,   -2,    0,    1,    0,    3,    0,   -5,    4,   -1,   -2,
           0,    1,    1,   -2,   -1,    1,   -6,   -2,    1,    5,   -2,    4,
          -5,    1,   -2,    0,    4,    2,    0,    1,   -4,    5,   -3,    0,
           7,    5,   -1,   -3,   -3,   -5,    1,    3,    2,    1,    2,   -9,
           5,    4,   -3,   -7,    1,    0,    1,    7,    0,    8,    0,  -16,
           3,    6,    0,   -6,    2,   -4,    0,   -1,    3,    0,   -1,   -1,
         -15,   -4,   -2,   11,   10,    1,   -1,    1,   -4,  -10,    3,   10,
          -5,   -4,   -2,    5,    6,   -1,    1,    7,    4,   -8,   10,  -14,
          -4,   -1,    1,    3,    5,   -4,    5,    1,    3,    3,   -6,   -6,
           1,    1,    4,    1,   -4,   -2,    9,    9,    3,  -10,  -10,   -1,
           0,    0,    1,   -3,    1,    0,   -8,   -3,   -6,    0,   11,    6,
          -8,    0,    3,    9,    1,   -4,    0,    4,    5,    2,    0,  -11,
           0,    6,    2,    3,   -2,   -9,    1,    5,    2,    1,   -3,   -6,
          -3,   -1,    5,   -5,    4,    0,   -2,    0,    1,    8,    1,   -9,
           0,    7,   10,   -1,  -12,   -4,    0,   -1,    1,   -3,    1,    2,
        // Our attack, then theirs: the attacker 1 to 6 from the den, the defender 1 to 5.
           8,   13,    4,    0,    0,   -2,    3,    0,    0,    0,
           2,    0,    0,    0,    0,  -12,   -1,    1,    0,   -4,
          -3,   -3,   -1,   -1,    0,   -2,   -1,   -1,   -1,    0,
           0,    0,    0,    0,    0,    6,    5,    3,    0,    0,
           3,    8,   -1,    0,    0,  -10,   -1,    3,    0,   -5,
          -3,   -1,   -1,    0,    0,   -1,   -2,   -1,   -1,    0,
    ]);
}
