//! Exact reading of a local fight: whether a group lives, with ko and seki.
//!
//! A [`Question`] says which stones are at stake and where the two sides may play. A [`Solver`]
//! proves who wins that [`Fight`] on given [`Conditions`]. Suicide is never played.
//!
//! ```
//! use common::go::{Board, Move, Point, Points};
//! use common::{ByColor, Color};
//! use gtp_go::solver::{Effort, Fight, Question, Solver, Conditions};
//!
//! let board = Board::from_diagram(". . . . .  . . . . .  X X X X X  O O O O X  . . . O X")?;
//! let target = board.stones(Color::White);
//! let area = target | "A1 B1 C1".split(' ').flat_map(str::parse::<Point>).collect::<Points>();
//! let question = Question { defender: Color::White, target, area, refuges: ByColor::default() };
//! let fight = Fight::new(&board, question).expect("the area is small");
//!
//! let mut solver = Solver::new(&fight, 1 << 16);
//! let proof = solver.prove(Color::Black, None, Conditions::CAPTURE, Effort::positions(1000), None);
//! assert_eq!(proof.map(|proof| (proof.winner, proof.line[0])), Some((Color::Black, "B1".parse::<Move>()?)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod eyes;
mod fight;
mod order;
mod proof;
mod table;
mod tally;
mod zone;

use std::time::Instant;

use common::Color;
use common::go::{Board, Move, Points};
use common::model::Stop;

use self::fight::{ATTACKER, DEFENDER};
pub use self::fight::{Fight, Question};
use self::proof::{Claim, Prover};

/// A proof's line is followed no further, since it may go round in a circle.
const LONGEST_LINE: usize = 40;

/// What counts as a win, and how kos are decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conditions {
    /// Whether the defender wins if the target can be neither captured nor given two eyes: in a
    /// seki, or by an endless repetition.
    pub seki_lives: bool,
    /// How often the attacker may take back a ko at once.
    pub attacker_threats: u8,
    /// The same for the defender.
    pub defender_threats: u8,
    /// Whether the side that a seki does not satisfy can remove one of the other's ko threats in
    /// place of a move. That is why a bent four in the corner is dead.
    pub removable_threats: bool,
}

impl Conditions {
    /// The attacker must capture the target, and neither side has a ko threat.
    pub const CAPTURE: Conditions = Conditions {
        seki_lives: true,
        attacker_threats: 0,
        defender_threats: 0,
        removable_threats: false,
    };
}

/// When a search gives up.
#[derive(Clone, Copy, Debug)]
pub struct Effort<'a> {
    /// The most positions to search.
    pub positions: u64,
    /// The latest time.
    pub deadline: Option<Instant>,
    /// An interrupt.
    pub stop: Stop<'a>,
}

impl Effort<'_> {
    /// A limit that gives the same result on every machine.
    pub fn positions(positions: u64) -> Effort<'static> {
        Effort { positions, deadline: None, stop: Stop::NEVER }
    }

    /// Whether the time is up, or the interrupt has come.
    pub fn is_over(self) -> bool {
        self.stop.requested() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// A slow source of good moves, such as a network. It orders the search and decides nothing.
pub trait Guide {
    /// How many positions must have been searched below a position before it is asked about it.
    fn worth(&self) -> u64;

    /// How likely each move of `mover` is to be the best.
    fn chances(&mut self, board: &Board, mover: Color) -> Vec<(Move, f32)>;
}

/// The answer to a [`Question`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    /// Who wins against any resistance.
    pub winner: Color,
    /// The winner's moves and the loser's most stubborn ones, in turn. A ko may be taken back at
    /// once, for a threat and its answer elsewhere.
    pub line: Vec<Move>,
    /// The points that the proof depends on, after the first move if that was given. So the
    /// refutation of a pass also refutes every move elsewhere.
    pub zone: Points,
}

/// A searcher of one fight, which keeps what it has learnt from one proof to the next.
pub struct Solver<'a>(Prover<'a>);

impl<'a> Solver<'a> {
    /// A solver whose table takes at most `bytes`.
    pub fn new(fight: &'a Fight, bytes: usize) -> Solver<'a> {
        Solver(Prover::new(fight, bytes))
    }

    /// The positions searched so far.
    pub fn searched(&self) -> u64 {
        self.0.searched
    }

    /// Proves who wins with `mover` to play, if `effort` is enough. With `first`, the mover must
    /// start with that move; one outside the area is a pass, and an illegal one gives `None`.
    pub fn prove(
        &mut self,
        mover: Color,
        first: Option<Move>,
        conditions: Conditions,
        effort: Effort<'_>,
        guide: Option<&mut dyn Guide>,
    ) -> Option<Proof> {
        let fight = self.0.fight;
        let prover = if conditions.seki_lives { ATTACKER } else { DEFENDER };
        let claim = Claim { prover, patient: conditions.removable_threats };
        let mut position = fight.start(mover);
        position.threats = [conditions.attacker_threats, conditions.defender_threats];
        if let Some(mv) = first {
            position = match fight.nodes(mv.point().into_iter().collect()) {
                0 => position.turned(),
                node if node & position.occupied() != 0 => return None,
                node => fight.play(&position, node)?,
            };
        }
        let (winner, zone) = self.0.winner(&position, claim, effort, guide)?;

        let mut line = Vec::from_iter(first);
        while line.len() < LONGEST_LINE
            && let Some((mv, next)) = self.0.next_in_line(&position)
        {
            line.push(mv);
            position = next;
        }
        Some(Proof { winner: fight.color(winner), line, zone: fight.points(zone & fight.all) })
    }
}
