//! What a search must offer for an engine to be built on it, whatever the game.

use std::cmp::Ordering;
use std::fmt;
use std::time::Instant;

use common::game::{Game, Record};
use common::model::{Playable, Stop};

/// What a search is asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// When to stop. The shallowest search is finished even if this has passed.
    pub deadline: Option<Instant>,
    /// A later time to stop, on a clock that keeps what is saved. A search that heeds it may run
    /// on to it when in doubt, and ends before the deadline when it is sure.
    pub overtime: Option<Instant>,
    /// The most moves to look ahead, short of the end of the game.
    pub depth: Option<u32>,
    /// How many of the best moves need a score of their own.
    pub lines: usize,
    /// So do all moves that score within this of the best.
    pub margin: f32,
}

impl Default for Limits {
    /// The best move, proven.
    fn default() -> Limits {
        Limits { deadline: None, overtime: None, depth: None, lines: 1, margin: 0.0 }
    }
}

/// The reasons to end a search early.
#[derive(Clone, Copy)]
pub struct Alarm<'a> {
    /// The time.
    pub deadline: Option<Instant>,
    /// The signal.
    pub stop: Stop<'a>,
}

impl Alarm<'_> {
    /// For a search that must finish.
    pub const NEVER: Alarm<'static> = Alarm { deadline: None, stop: Stop::NEVER };

    /// Whether to stop now. It reads the time, so a search asks only now and then.
    #[inline]
    pub fn has_rung(self) -> bool {
        self.stop.requested() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// The search was ended before it had its answer.
#[derive(Clone, Copy, Debug)]
pub struct Stopped;

/// More memory was asked for than can be had.
#[derive(Debug, thiserror::Error)]
#[error("cannot allocate a table of {} MB", .0 >> 20)]
pub struct OutOfMemory(pub usize);

/// How far a score can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// The search stopped short of the end of the game.
    Estimate,
    /// It reached the end, but skipped moves that were irrelevant with this chance in percent.
    Probable(u8),
    /// It is the result of perfect play.
    Proven,
}

/// A move, with what is expected to follow.
#[derive(Clone, Debug, PartialEq)]
pub struct Line<G: Playable> {
    /// The move, then the best replies as far as they are known. Never empty.
    pub moves: Vec<G::Move>,
    /// For the side to move, in the game's own unit. Once proven, its sign is the outcome.
    pub score: f32,
    /// How many moves ahead the search looked.
    pub depth: u32,
    /// How far the score can be trusted.
    pub certainty: Certainty,
    /// The moves to the end of the game with perfect play, this one included, where that is known.
    pub plies: Option<u32>,
}

/// The result of perfect play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It wins.
    Win,
    /// Nobody does.
    Draw,
    /// It loses.
    Loss,
}

impl Verdict {
    const fn word(self) -> &'static str {
        match self {
            Verdict::Win => "win",
            Verdict::Draw => "draw",
            Verdict::Loss => "loss",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}

impl<G: Playable> Line<G> {
    /// The result, if it is proven.
    pub fn verdict(&self) -> Option<Verdict> {
        (self.certainty == Certainty::Proven).then(|| match self.score.partial_cmp(&0.0) {
            Some(Ordering::Greater) => Verdict::Win,
            Some(Ordering::Less) => Verdict::Loss,
            _ => Verdict::Draw,
        })
    }

    /// The [verdict](Line::verdict) as `win`, `loss` or `draw`.
    pub fn outcome(&self) -> Option<&'static str> {
        self.verdict().map(Verdict::word)
    }

    /// The score as a plain decimal, which is a whole number only if it is proven.
    pub fn score_text(&self) -> String {
        let decimals = if self.certainty == Certainty::Proven { 0 } else { 2 };
        format!("{:.decimals$}", self.score + 0.0) // adding zero turns -0 into 0
    }
}

/// What a search has found.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis<G: Playable> {
    /// The moves asked for, best first. None only if the game is over.
    pub lines: Vec<Line<G>>,
    /// Whether the first line is proven, and proven to be the best.
    pub solved: bool,
    /// Positions visited.
    pub nodes: u64,
}

impl<G: Playable> Analysis<G> {
    /// The answer of a player that needs no search, from all its lines. A lower rank is better,
    /// and any margin brings the lines that rank with the best.
    pub fn from_ranked<R: Ord + Copy>(
        mut ranked: Vec<(R, Line<G>)>,
        limits: Limits,
        solved: bool,
    ) -> Analysis<G> {
        ranked.sort_by_key(|&(rank, _)| rank);
        let tied = ranked
            .iter()
            .take_while(|(rank, _)| limits.margin > 0.0 && *rank == ranked[0].0)
            .count();
        let lines: Vec<_> =
            ranked.into_iter().take(limits.lines.max(tied)).map(|(_, line)| line).collect();
        Analysis { solved: solved && !lines.is_empty(), lines, nodes: 0 }
    }

    /// Whether an unfinished iteration that puts `mv` first has the better answer. It searched
    /// the old best move first, so a move that has passed that is better at the new depth.
    pub fn is_overtaken_by(&self, mv: G::Move, limits: Limits) -> bool {
        limits.lines <= 1
            && limits.margin == 0.0
            && self.lines.first().is_some_and(|best| best.moves[0] != mv)
    }
}

/// How well a level plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strength {
    /// The most moves that it looks ahead.
    pub depth: Option<u32>,
    /// Each move's score is misjudged by up to this much, either way.
    pub noise: f32,
}

/// A search for a [`Game`]. Every player is a [`Strategy`](crate::strategy::Strategy) too.
pub trait Player: 'static {
    /// The game.
    type Game: Game;

    /// Levels 1 to 10.
    const LEVELS: [Strength; 10];

    /// Searches the record's last position, and shows `report` each better answer on the way.
    fn search(
        &mut self,
        record: &Record<Self::Game>,
        limits: Limits,
        stop: Stop<'_>,
        report: &mut dyn FnMut(&Analysis<Self::Game>),
    ) -> Analysis<Self::Game>;

    /// The good moves that an opening book knows here. Only full strength plays from it.
    fn recall(&self, _position: &Self::Game) -> Vec<Line<Self::Game>> {
        Vec::new()
    }

    /// How many more moves of the side to move the time on a clock should be shared between.
    fn moves_to_budget(_position: &Self::Game) -> u32 {
        1
    }

    /// How much of its score a move may give away here for the sake of variety.
    fn variety(_position: &Self::Game) -> f32 {
        0.0
    }

    /// Whether a proof can be expected within minutes, and so is worth waiting for.
    fn is_solvable(_position: &Self::Game) -> bool {
        true
    }

    /// Whether there is no choice to think about.
    fn is_forced(position: &Self::Game) -> bool {
        Game::move_count(position) == 1
    }

    /// Keys and values that help a learner to see why a move is good or bad.
    fn explain(_position: &Self::Game, _mv: <Self::Game as Game>::Move) -> Option<String> {
        None
    }
}
