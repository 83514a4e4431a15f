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

/// A Jungle player. A score of 1 is about a wolf's worth; a proven result is 100 either way.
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
         133,  136,  136,  150,  128,  134,  137,  133,  128,  134,  135,  144,
         135,  135,  140,  143,  140,  141,  145,  143,  142,  143,  147,  155,
         135,  151,  172,  197,  143,  168,  202,  205,  170,  173,  215,  190,
          20,   23,   26,   60,   17,   16,   21,   21,    3,   17,   13,   24,
          11,   65,   70,   28,   34,   70,   75,   57,   52,   75,   80,   81,
          60,   80,   85,   90,   81,   86,   94,   95,   89,   90,   95,  100,
          31,   38,   41,   80,   37,   37,   42,   43,   48,   33,   36,   45,
          53,   85,   90,   50,   57,   90,   95,   46,   66,   95,  100,   81,
          82,   98,  110,  111,   82,  119,  118,  116,   99,  139,  124,  120,
          60,   61,   64,  100,   62,   63,   64,   61,   70,   64,   62,   65,
          70,  105,  110,   69,   77,  110,  115,   73,   72,  115,  120,   94,
         109,  110,  129,  132,  112,  152,  138,  137,  118,  143,  144,  140,
         114,  116,  110,  140,  113,  106,  108,  109,  114,  106,  107,  115,
         115,  145,  150,  108,  120,  150,  155,  107,  120,  155,  160,  121,
         137,  147,  174,  168,  152,  177,  188,  178,  161,  185,  187,  180,
         205,  213,  220,  260,  212,  221,  229,  229,  222,  231,  234,  236,
         227,  265,  270,  235,  228,  270,  275,  234,  234,  275,  280,  262,
         245,  254,  285,  291,  261,  308,  318,  319,  248,  295,  349,  300,
         262,  268,  275,  300,  271,  280,  281,  279,  271,  283,  287,  285,
         260,  305,  310,  274,  250,  310,  315,  260,  248,  315,  320,  294,
         269,  290,  321,  333,  279,  327,  345,  399,  262,  300,  411,  340,
         253,  281,  277,  320,  280,  295,  304,  307,  277,  292,  300,  297,
         264,  325,  330,  282,  265,  330,  335,  269,  277,  335,  340,  275,
         329,  334,  366,  356,  320,  364,  365,  361,  289,  332,  363,  360,
        // Each of our animals and each of theirs: 1, 2, 3, 4 or 5, or more apart, or one gone.
          -1,    0,    0,    1,    1,    1,  -17,   -1,    1,    3,    3,   11,
          -5,  -12,   -1,    1,   -2,   21,   -7,   -4,   -1,    0,   -1,   14,
         -10,   -7,   -4,    2,    2,   18,   -4,    0,    1,    3,    5,   -3,
           3,   10,    5,    5,    3,  -25,   15,    4,   -4,  -11,  -14,   10,
          18,    1,    0,   -3,   -3,  -12,    0,   -2,    1,    1,    0,    1,
         -21,   -7,   -2,    7,   12,   12,   -9,    4,   -5,    4,   10,   -3,
         -28,   -6,    2,   11,   16,    4,  -17,   -2,   -2,    3,    7,   11,
         -20,    4,    7,    4,   10,   -3,    1,    8,  -12,    6,    9,   -8,
           1,   13,    4,    1,    3,  -21,   12,   11,    5,   -6,  -11,  -11,
           0,    0,    1,   -1,    0,    1,  -36,   -5,    4,   11,   10,   17,
         -28,    1,    3,   10,   11,    3,  -17,    3,    6,    8,   10,   -9,
         -18,    7,    2,    1,    1,    8,  -16,    4,    3,    8,    8,   -5,
           6,    4,    2,    0,    2,  -13,    4,    0,    4,   -2,   -8,    3,
          32,   11,   -2,  -11,  -10,  -17,    1,    0,    0,    0,    0,    1,
         -26,  -12,    3,    8,    9,   18,  -10,   -2,   -2,   -2,    4,   13,
         -12,    0,    1,    2,    5,    5,  -13,   -6,    8,    5,    4,    2,
          10,    7,    4,   -1,   -1,  -16,   19,   10,    1,  -10,  -14,   -4,
          20,    5,   -1,  -10,  -10,   -3,   22,   14,   -1,   -8,   -9,  -17,
          -1,    0,    0,    0,    0,    1,  -24,   -7,   -2,    5,    8,   21,
         -14,   -4,   -2,   -2,    1,   21,  -17,   -1,    1,    3,    1,   14,
           3,    1,    0,   -2,   -5,    4,   10,    7,    4,   -3,   -7,   -9,
          11,    0,   -4,   -7,   -9,   10,    5,    5,    4,    3,   -3,  -13,
          18,   10,    3,   -4,   -7,  -20,    0,    1,    1,    0,    0,   -1,
         -49,  -25,   -9,    3,   13,   69,  -35,  -12,    5,   13,   13,   16,
          -6,  -10,   -5,   -4,   -1,   26,   17,   -1,   -7,   -5,  -10,    7,
           1,    2,    2,    2,    1,   -7,    7,    3,   -1,   -2,   -4,   -2,
           4,   10,    4,    3,    0,  -19,   41,   29,   12,   -1,  -10,  -69,
          -6,    3,    3,    2,    2,   -2,  -47,  -19,    6,   18,   22,   22,
         -25,   -2,    6,   13,   16,   -7,   -3,   -5,   15,   -6,   -9,    7,
           2,    2,   -1,   -5,   -6,    8,    8,    9,   -7,   -5,   -4,   -1,
           9,    7,    0,   -2,   -1,  -12,   27,   17,   -3,  -12,  -12,  -16,
          52,   20,   -5,  -20,  -24,  -23,   -2,    1,    2,    0,    0,    1,
        // Our attack, then theirs: the attacker 1 to 6 from the den, the defender 1 to 5.
         178,  108,   28,    5,    1,  -48,  -52,    0,    0,    0,
         -43,  -39,    1,    0,    0,  -22,  -23,  -10,    0,    0,
         -16,  -20,   -6,   -2,    0,  -13,  -12,   -9,   -1,   -5,
           0,    0,    0,    0,    0,  -17,  -25,   14,    4,    0,
         -17,  -11,   -2,    0,    0,    4,    1,   -6,    0,    0,
          10,    5,    6,   -1,    0,   12,   12,   12,   -1,   -4,
    ]);
}
