//! A game being played.

use std::collections::HashSet;

use super::game::{Game, IllegalMove, Outcome};
use super::picture::Picture;
use super::{Message, Playable, Seat, Standing, WORDS};
use crate::Color;

/// A starting position and the moves since, with unlimited undo.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record<G: Playable> {
    start: G,
    steps: Vec<(G::Move, G)>,
}

impl<G: Game> Default for Record<G> {
    fn default() -> Record<G> {
        Record::new(G::default())
    }
}

impl<G: Playable> Record<G> {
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

    /// The move that led to the position now.
    pub fn last_move(&self) -> Option<G::Move> {
        self.steps.last().map(|&(mv, _)| mv)
    }

    /// How the game ended, if it has.
    pub fn standing(&self) -> Option<Standing> {
        let now = self.position();
        now.standing().or_else(|| self.is_repeated().then(|| Standing::drawn(now.seats())))
    }

    fn is_repeated(&self) -> bool {
        let occurrences = || self.positions().filter(|&old| self.position().repeats(old)).count();
        G::DRAWING_REPETITION.is_some_and(|drawing| occurrences() >= drawing)
    }

    /// The positions since `moves` moves ago that would draw the game by occurring once more.
    pub fn about_to_draw(&self, moves: usize) -> Vec<&G> {
        let Some(drawing) = G::DRAWING_REPETITION else { return Vec::new() };
        let recent: Vec<&G> =
            self.positions().skip(self.steps.len().saturating_sub(moves)).collect();
        let occurrence =
            |index: usize| recent[..=index].iter().filter(|old| recent[index].repeats(old)).count();
        (0..recent.len())
            .filter(|&index| occurrence(index) + 1 == drawing)
            .map(|index| recent[index])
            .collect()
    }

    /// The result of a finished game as GTP writes it: `B+12`, `W+` without a margin, or `0`.
    pub fn result(&self) -> Option<String> {
        let margin = self.position().margin().map(|margin| margin.to_string()).unwrap_or_default();
        self.standing().map(|standing| standing.result(&margin))
    }

    /// The names of the legal moves, sorted. There are none once the game is over.
    pub fn legal_moves(&self) -> Vec<String> {
        let moves = if self.standing().is_some() { Vec::new() } else { self.position().moves() };
        let mut names: Vec<String> = moves.iter().map(ToString::to_string).collect();
        names.sort();
        names
    }

    /// The position now, with the last move marked.
    pub fn picture(&self) -> Picture {
        self.position().picture(self.last_move())
    }

    /// Makes a move for the side to move.
    pub fn play(&mut self, mv: G::Move) -> Result<(), IllegalMove> {
        Ok(self.push(mv)?)
    }

    /// As [`Record::play`], with a refusal that can be translated.
    pub fn push(&mut self, mv: G::Move) -> Result<(), Message> {
        if self.standing().is_some() {
            return Err(WORDS.say("game-over"));
        }
        self.position().play(mv).map(|next| self.steps.push((mv, next)))
    }

    /// Makes a move as clients and game files give it: for `seat`, if they name one, and perhaps
    /// with a [silent pass](Playable::SILENT_PASS) left out before it or sent after the end.
    ///
    /// A refused move changes nothing.
    pub fn play_for(&mut self, seat: Option<Seat>, mv: G::Move) -> Result<(), Message> {
        let is_pass = Some(mv) == G::SILENT_PASS;
        if self.standing().is_some() {
            return if is_pass { Ok(()) } else { Err(WORDS.say("game-over")) };
        }
        let (to_move, length) = (self.position().seat_to_move(), self.steps.len());
        let passed = !is_pass && seat != Some(to_move) && self.pass_if_forced();
        if !passed && seat.is_some_and(|seat| seat != to_move) {
            return Err(WORDS.say("not-their-turn").about("side", to_move.name()));
        }
        self.push(mv).inspect_err(|_| self.truncate(length))
    }

    /// Makes the [silent pass](Playable::SILENT_PASS) if it is due, and says whether it was.
    pub fn pass_if_forced(&mut self) -> bool {
        // Counting first spares the wording of a refusal on nearly every move of a large file.
        G::SILENT_PASS
            .is_some_and(|pass| self.position().move_count() == 1 && self.push(pass).is_ok())
    }

    /// Takes back all but the first `moves` moves.
    pub fn truncate(&mut self, moves: usize) {
        self.steps.truncate(moves);
    }
}

impl<G: Game> Record<G> {
    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position().outcome().or_else(|| self.is_repeated().then_some(Outcome::Draw))
    }

    /// The positions that would draw the game by occurring once more.
    pub fn positions_that_would_draw(&self) -> HashSet<G> {
        self.about_to_draw(usize::MAX).into_iter().cloned().collect()
    }

    /// As [`Record::play_for`], for a side.
    pub fn play_as(&mut self, color: Option<Color>, mv: G::Move) -> Result<(), IllegalMove> {
        Ok(self.play_for(color.map(Seat::from), mv)?)
    }
}
