//! A game for several seats, seen as one for two sides: the searcher, and all its rivals.

use std::fmt;
use std::marker::PhantomData;

use common::model::{Message, Playable, Refusal, Seat, Standing};
use common::picture::Picture;

use super::{MoveAmong, Rivalry};
use crate::alpha_beta::{Heuristics, Rated};
use crate::player::{Certainty, Line, Verdict};

const SEARCHER: Seat = Seat::BLACK;
const RIVALS: Seat = Seat::WHITE;

/// The searcher's move, or a round of its rivals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Round<M> {
    /// How many seats make their usual moves first. Those that come later make theirs too.
    usual_before: u8,
    chosen: M,
}

impl<M: fmt::Display> fmt::Display for Round<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", "+".repeat(self.usual_before.into()), self.chosen)
    }
}

/// A position in which the searcher is to move, or else the first of its rivals.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Duel<R: Rivalry> {
    position: R::Game,
    searcher: Seat,
    /// Kept apart from the position, since a game may end in the middle of a round.
    side: Seat,
    rivalry: PhantomData<R>,
}

impl<R: Rivalry> Duel<R> {
    /// The duel of the seat that is to move.
    pub fn new(position: R::Game) -> Duel<R> {
        Duel { searcher: position.seat_to_move(), position, side: SEARCHER, rivalry: PhantomData }
    }

    /// How many seats move for the side to move.
    #[inline]
    fn movers(&self) -> u8 {
        if self.side == SEARCHER { 1 } else { self.position.seats() as u8 - 1 }
    }

    /// Shows `visit` the position of each seat that could choose its move, with its place in the
    /// round and, if it is not alone in that, its usual move.
    #[inline]
    fn each_chooser(&self, mut visit: impl FnMut(&R::Game, u8, Option<MoveAmong<R>>)) {
        if self.movers() == 1 {
            return visit(&self.position, 0, None);
        }
        let mut position = self.position.clone();
        for place in 0..self.movers() {
            if position.standing().is_some() {
                break;
            }
            let usual = R::usual_move(&position);
            visit(&position, place, Some(usual));
            position = position.after(usual);
        }
    }

    /// The duel after a round. It shows `visit` each of the round's moves.
    #[inline]
    fn play_out(&self, round: Round<MoveAmong<R>>, mut visit: impl FnMut(MoveAmong<R>)) -> Duel<R> {
        let mut next = Duel { side: self.side.next(2), ..self.clone() };
        for place in 0..self.movers() {
            if place > 0 && next.position.standing().is_some() {
                break;
            }
            let is_chooser = place == round.usual_before;
            let mv = if is_chooser { round.chosen } else { R::usual_move(&next.position) };
            visit(mv);
            next.position = next.position.after(mv);
        }
        next
    }

    /// A line from here, as the moves of the game itself.
    pub fn in_turns(&self, line: &Line<Duel<R>>) -> Line<R::Game> {
        let mut moves = Vec::new();
        line.moves
            .iter()
            .fold(self.clone(), |duel, &round| duel.play_out(round, |mv| moves.push(mv)));
        let is_sound = self.position.seats() == 2
            || line.verdict() == Some(Verdict::Loss)
            || self.position.after(moves[0]).standing().is_some();
        let certainty = if is_sound { line.certainty } else { Certainty::Estimate };
        Line { moves, score: line.score, depth: line.depth, certainty, plies: None }
    }
}

/// The round of usual moves alone is listed once, as the first rival's choice.
#[inline]
fn round<M: Eq>(place: u8, chosen: M, usual: Option<M>) -> Option<Round<M>> {
    (place == 0 || usual.as_ref() != Some(&chosen)).then_some(Round { usual_before: place, chosen })
}

fn unlisted(round: impl fmt::Display) -> Message {
    Message::verbatim(format_args!("{round} is no move of this duel"))
}

impl<R: Rivalry> Playable for Duel<R> {
    type Move = Round<MoveAmong<R>>;

    const NAME: &'static str = R::Game::NAME;
    const NOTATION: &'static str = "a move of the game, after a + for each usual move before it";

    fn seat_to_move(&self) -> Seat {
        self.side
    }

    fn each_move(&self, mut visit: impl FnMut(Self::Move)) {
        self.each_chooser(|position, place, usual| {
            position.each_move(|mv| round(place, mv, usual).into_iter().for_each(&mut visit));
        });
    }

    #[inline]
    fn after(&self, round: Self::Move) -> Duel<R> {
        self.play_out(round, |_| {})
    }

    fn play(&self, round: Self::Move) -> Result<Duel<R>, Message> {
        let is_listed = self.moves().contains(&round);
        is_listed.then(|| self.after(round)).ok_or_else(|| unlisted(round))
    }

    #[inline]
    fn standing(&self) -> Option<Standing> {
        self.position.standing().map(|standing| match standing.place(self.searcher) {
            1 if standing.winner().is_none() => Standing::drawn(2),
            1 => Standing::won_by(SEARCHER, 2),
            _ => Standing::won_by(RIVALS, 2),
        })
    }

    fn read_move(&self, text: &str) -> Result<Self::Move, Refusal> {
        let listed =
            self.moves().into_iter().find(|round| round.to_string().eq_ignore_ascii_case(text));
        listed.ok_or_else(|| Refusal::Illegal(unlisted(text)))
    }

    fn read_position(&self, text: &str) -> Result<Duel<R>, Message> {
        self.position.read_position(text).map(Duel::new)
    }

    fn picture(&self, last: Option<Self::Move>) -> Picture {
        self.position.picture(last.map(|round| round.chosen))
    }
}

impl<R: Rivalry> fmt::Display for Duel<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.position, f)
    }
}

/// What alpha-beta knows of a duel.
pub struct Dueling<R>(pub R);

impl<R: Rivalry> Heuristics for Dueling<R> {
    type Game = Duel<R>;

    const FUTILITY: Option<i32> = R::FUTILITY;

    #[inline]
    fn evaluate(&self, duel: &Duel<R>) -> i32 {
        let worth = self.0.evaluate(&duel.position, duel.searcher);
        if duel.side == SEARCHER { worth } else { -worth }
    }

    /// Two seats share what they find, which makes pondering useful. With more, each has its own duel.
    #[inline]
    fn key(duel: &Duel<R>) -> u64 {
        let owner = if duel.position.seats() == 2 { 0 } else { duel.searcher.index() };
        R::key(&duel.position).rotate_left(owner as u32)
    }

    #[inline]
    fn code(round: Round<MoveAmong<R>>) -> u16 {
        R::code(round.chosen)
    }

    /// In a round, a choice is rated by how it compares with that rival's best. Poor ones are left out.
    #[inline]
    fn list_moves(&self, duel: &Duel<R>, _: u32, list: &mut Rated<Self>) {
        duel.each_chooser(|position, place, usual| {
            let first = list.len();
            self.0.rate_moves(position, |mv, gain| {
                list.extend(round(place, mv, usual).map(|round| (round, gain)));
            });
            if usual.is_some() {
                let best = list[first..].iter().map(|&(_, gain)| gain).max().unwrap_or(0);
                list[first..].iter_mut().for_each(|(_, gain)| *gain -= best + i32::from(place));
                list.retain(|&(_, gain)| gain > -R::RIVALS_LATITUDE);
            }
        });
    }

    #[inline]
    fn reduction(depth: u32, rank: usize, shortfall: i32) -> u32 {
        R::reduction(depth, rank, shortfall)
    }

    #[inline]
    fn moves_left(duel: &Duel<R>) -> u32 {
        let (turns, seats) = (R::moves_left(&duel.position), duel.position.seats() as u32);
        let rest = turns % seats;
        2 * (turns / seats) + u32::from(rest > 0) + u32::from(rest > duel.movers().into())
    }
}
