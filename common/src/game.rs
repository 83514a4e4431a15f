//! What the games of the text protocol have in common, and a record of one being played.
//!
//! Go is not among them: it has superko, handicap, moves out of turn and disputed scoring.

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use crate::picture::Picture;
use crate::{Color, ParseColorError};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This side won.
    Win(Color),
    /// Neither did.
    Draw,
}

impl Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Win(color) => Display::fmt(color, f),
            Outcome::Draw => f.write_str("draw"),
        }
    }
}

/// Why a move may not be made, in words for a player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct IllegalMove(pub String);

impl IllegalMove {
    /// No move is legal any more.
    pub fn game_over() -> IllegalMove {
        IllegalMove("the game is over".into())
    }
}

/// Why text is no move or no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotationError(pub String);

impl From<ParseColorError> for NotationError {
    fn from(error: ParseColorError) -> NotationError {
        NotationError(format!("{error} for the side to move"))
    }
}

/// Splits a position's text into as many words as `example` has.
pub(crate) fn fields<'a, const N: usize>(
    text: &'a str,
    example: &str,
) -> Result<[&'a str; N], NotationError> {
    let words: Vec<&str> = text.split_whitespace().take(N + 1).collect();
    words.try_into().map_err(|_| NotationError(format!("expected {N} words, such as {example}")))
}

/// A position of a game for two. `Default` is the start; the text form is a single line.
pub trait Game:
    Clone + Debug + Default + Eq + Hash + Display + FromStr<Err = NotationError>
{
    /// A move; a pass is one too. It prints in lower case.
    type Move: Copy + Debug + Eq + Display + FromStr<Err = NotationError>;

    /// The game's name, capitalised, as GUIs know it.
    const NAME: &'static str;
    /// How moves and positions are written, in a line.
    const NOTATION: &'static str;
    /// The pass, in a game whose records and clients may leave forced passes out.
    const SILENT_PASS: Option<Self::Move> = None;
    /// The occurrence of a position that draws the game. A [`Record`] applies this.
    const DRAWING_REPETITION: Option<usize> = None;

    /// Whose turn it is.
    fn to_move(&self) -> Color;

    /// Shows `visit` every legal move and its result. There are none once the game is over.
    fn successors(&self, visit: impl FnMut(Self::Move, Self));

    /// The position after a move, in any of its legal spellings.
    fn play(&self, mv: Self::Move) -> Result<Self, IllegalMove>;

    /// How the game ended, if it has.
    fn outcome(&self) -> Option<Outcome>;

    /// The board with its coordinates, and the move that led here marked if it is given.
    fn picture(&self, last: Option<Self::Move>) -> Picture;

    /// By how much a finished game was won, in a game that keeps such a count.
    fn margin(&self) -> Option<u32> {
        None
    }

    /// The number of legal moves.
    fn move_count(&self) -> u64 {
        let mut count = 0;
        self.successors(|_, _| count += 1);
        count
    }

    /// The legal moves.
    fn moves(&self) -> Vec<Self::Move> {
        let mut moves = Vec::new();
        self.successors(|mv, _| moves.push(mv));
        moves
    }
}

/// The number of sequences of exactly `depth` moves, or `None` if `stopped` said to give up.
pub fn perft<G: Game>(position: &G, depth: u32, stopped: &impl Fn() -> bool) -> Option<u64> {
    match depth {
        0 => Some(1),
        1 => Some(position.move_count()),
        4.. if stopped() => None,
        _ => {
            let mut total = Some(0_u64);
            position.successors(|_, next| {
                total = total.and_then(|sum| sum.checked_add(perft(&next, depth - 1, stopped)?));
            });
            total
        }
    }
}

/// A starting position and the moves since, with unlimited undo.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record<G: Game> {
    start: G,
    steps: Vec<(G::Move, G)>,
}

impl<G: Game> Default for Record<G> {
    fn default() -> Record<G> {
        Record::new(G::default())
    }
}

impl<G: Game> Record<G> {
    /// A record with no moves yet.
    pub fn new(start: G) -> Record<G> {
        Record { start, steps: Vec::new() }
    }

    /// The position before the first move.
    pub fn start(&self) -> &G {
        &self.start
    }

    /// The position now.
    pub fn position(&self) -> &G {
        self.steps.last().map_or(&self.start, |(_, position)| position)
    }

    /// Every position so far, the start first.
    pub fn positions(&self) -> impl Iterator<Item = &G> {
        std::iter::once(&self.start).chain(self.steps.iter().map(|(_, position)| position))
    }

    /// The moves so far, passes included.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = G::Move> {
        self.steps.iter().map(|&(mv, _)| mv)
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let repeated =
            G::DRAWING_REPETITION.is_some_and(|n| self.occurrences(self.position()) >= n);
        self.position().outcome().or(repeated.then_some(Outcome::Draw))
    }

    /// The result of a finished game as GTP writes it: `B+12`, `W+` without a margin, or `0`.
    pub fn result(&self) -> Option<String> {
        let margin = self.position().margin().map(|margin| margin.to_string()).unwrap_or_default();
        self.outcome().map(|outcome| match outcome {
            Outcome::Win(winner) => format!("{}+{margin}", winner.initial()),
            Outcome::Draw => "0".to_owned(),
        })
    }

    /// The names of the legal moves, sorted. There are none once the game is over.
    pub fn legal_moves(&self) -> Vec<String> {
        let moves = if self.outcome().is_some() { Vec::new() } else { self.position().moves() };
        let mut names: Vec<String> = moves.iter().map(ToString::to_string).collect();
        names.sort();
        names
    }

    /// The positions that would draw the game by occurring once more.
    pub fn positions_that_would_draw(&self) -> HashSet<G> {
        let Some(drawing) = G::DRAWING_REPETITION else { return HashSet::new() };
        let mut occurrences = HashMap::<&G, usize>::new();
        self.positions().for_each(|position| *occurrences.entry(position).or_default() += 1);
        let due = occurrences.into_iter().filter(|&(_, count)| count + 1 >= drawing);
        due.map(|(position, _)| position.clone()).collect()
    }

    /// The position now, with the last move marked.
    pub fn picture(&self) -> Picture {
        self.position().picture(self.steps.last().map(|&(mv, _)| mv))
    }

    fn occurrences(&self, position: &G) -> usize {
        self.positions().filter(|&earlier| earlier == position).count()
    }

    /// Makes a move for the side to move.
    pub fn play(&mut self, mv: G::Move) -> Result<(), IllegalMove> {
        if self.outcome().is_some() {
            return Err(IllegalMove::game_over());
        }
        self.position().play(mv).map(|next| self.steps.push((mv, next)))
    }

    /// Makes a move as clients and game files give it: for `color`, if they name one, and perhaps
    /// with a [silent pass](Game::SILENT_PASS) left out before it or sent after the end.
    ///
    /// A refused move changes nothing.
    pub fn play_as(&mut self, color: Option<Color>, mv: G::Move) -> Result<(), IllegalMove> {
        let is_pass = Some(mv) == G::SILENT_PASS;
        if self.outcome().is_some() {
            return if is_pass { Ok(()) } else { Err(IllegalMove::game_over()) };
        }
        let (to_move, length) = (self.position().to_move(), self.steps.len());
        let passed = !is_pass && color != Some(to_move) && self.pass_if_forced();
        if !passed && color == Some(to_move.opponent()) {
            return Err(IllegalMove(format!("it is {to_move}'s turn")));
        }
        self.play(mv).inspect_err(|_| self.truncate(length))
    }

    /// Makes the [silent pass](Game::SILENT_PASS) if it is due, and says whether it was.
    pub fn pass_if_forced(&mut self) -> bool {
        G::SILENT_PASS.is_some_and(|pass| self.play(pass).is_ok())
    }

    /// Takes back all but the first `moves` moves.
    pub fn truncate(&mut self, moves: usize) {
        self.steps.truncate(moves);
    }
}
