//! Go problems: finding the fight on a board, its first move, its main line and its result.
//!
//! Two searches share the time. The network reads the fight on a small board, which always gives
//! an answer, for a tesuji too. Where a group is shut in, the [solver](crate::solver) tries to
//! prove the best result, and that overrules the network.

mod allowance;
mod enclosure;
mod frame;
mod ladder;
mod reading;

use std::fmt;
use std::sync::Arc;

use common::Color;
use common::go::{Board, Game, Move, Point, Points};

pub use self::allowance::Allowance;
use self::allowance::Meter;
use self::enclosure::Enclosure;
use self::ladder::{Finding, Ladder};
use self::reading::Reading;
use crate::net::Network;
use crate::solver::Fight;

/// The shares of the allowance by which each stage ends: looking for the fight in a whole game,
/// the network's first reading, and the proofs. The rest goes to the proof's checks, or to the network.
const GLANCE: f32 = 0.08;
const READING: f32 = 0.2;
const PROVING: f32 = 0.75;

/// A board with more stones than this holds a game, in which the fight must be looked for. It then
/// takes in the chains this near to the least settled one.
const MOST_PROBLEM_STONES: usize = 70;
const NEAR: usize = 4;
/// A stone's interest is this and its unrest. A group needs this part of the foremost one's.
const CALM_INTEREST: f32 = 0.15;
const LEAST_INTEREST: f32 = 0.4;
/// The fate of a smaller group, or of any but the foremost, may matter less than something else.
/// So may that of a group near open ground for which several moves work.
/// Its proof counts only if the network finds the move no more than so much worse than its own.
const LEAST_MAIN_GROUP: usize = 4;
const TOLERATED_SHORTFALL: f32 = 0.2;
const WIDENINGS: usize = 2;

/// What becomes of a group, from the worst for it to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    /// It can be captured.
    Dies,
    /// A ko decides.
    Ko,
    /// It cannot be captured, but gets no two eyes.
    Seki,
    /// It gets two eyes, or gets out.
    Lives,
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["dies", "ko", "seki", "lives"][*self as usize])
    }
}

/// The answer to a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The first move and what follows it, the sides in turn. It is never empty.
    pub line: Vec<Move>,
    /// A stone of the group that the fight is about.
    pub stone: Point,
    /// What becomes of that group.
    pub fate: Fate,
    /// Whether it has been proven that the first move forces this fate, and that every other move
    /// does worse. The stones around the fight are taken to be safe.
    pub proven: bool,
}

/// A board without a stone.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no problem on an empty board")]
pub struct NoProblem;

/// Solves the problem on the game's board, for the side to move.
pub fn solve(
    network: &Arc<Network>,
    game: &Game,
    allowance: Allowance<'_>,
) -> Result<Solution, NoProblem> {
    let board = game.board();
    if board.occupied().is_empty() {
        return Err(NoProblem);
    }
    let mut meter = Meter::new(allowance);
    let mut outer = enclosure::outer_stones(board);
    let mut reading = Reading::new(network, game, board.occupied(), outer);
    if board.occupied().len() > MOST_PROBLEM_STONES {
        meter.read(&mut reading, GLANCE);
        let stones = stones_near(board, most_restless(board, &reading));
        outer |= board.occupied() - stones;
        reading = Reading::new(network, game, stones, outer);
    }
    meter.read(&mut reading, READING);

    let mut attempt = Attempt { game, meter, reading, settled: None };
    let proven = attempt.prove(enclosure::enclosures(board, game.to_move(), outer));
    Ok(proven.unwrap_or_else(|| attempt.estimate()))
}

/// The work on one problem.
struct Attempt<'a> {
    game: &'a Game,
    meter: Meter<'a>,
    reading: Reading,
    /// A group whose fate no move changes.
    settled: Option<(Points, Fate)>,
}

impl Attempt<'_> {
    /// The solver's answer about the first group, of those most in play, whose fate a move changes.
    fn prove(&mut self, mut enclosures: Vec<Enclosure>) -> Option<Solution> {
        let (board, mover) = (self.game.board(), self.game.to_move());
        let interest = |Enclosure { group, .. }: &Enclosure| {
            group.iter().map(|stone| CALM_INTEREST + self.reading.unrest(stone)).sum::<f32>()
        };
        enclosures.sort_by(|a, b| interest(b).total_cmp(&interest(a)));
        let least = LEAST_INTEREST * interest(enclosures.first()?);
        enclosures.retain(|enclosure| interest(enclosure) >= least);

        let mut effort = self.meter.effort(PROVING);
        let bytes = self.meter.table_bytes();
        let mut pending: Vec<_> =
            enclosures.into_iter().enumerate().map(|(rank, e)| (rank, e, 0)).collect();
        pending.reverse();
        while let Some((rank, enclosure, widenings)) = pending.pop() {
            let Enclosure { group, question, is_sealed } = enclosure;
            let Some(fight) = Fight::new(board, question) else { continue };
            let mut ladder = Ladder::new(&fight, mover, bytes);
            let is_main = rank == 0 && group.len() >= LEAST_MAIN_GROUP;
            match ladder.climb(&mut effort, &mut self.reading) {
                Finding::Solved(mut way) if self.game.check(mover, way.line[0]).is_ok() => {
                    let (effort, reading) = (&mut self.meter.effort(1.0), &mut self.reading);
                    let is_only = ladder.compare(&mut way, self.game, effort, reading);
                    let shortfall = reading.shortfall(way.line[0]);
                    let is_trusted = is_main && (is_only || is_sealed);
                    if !is_trusted && shortfall > TOLERATED_SHORTFALL {
                        return None;
                    }
                    // Unless the group is walled in, the area's border is a judgement, which the
                    // network must not contradict.
                    let is_framed = enclosure.is_walled_in(board)
                        || (is_sealed && widenings == 0 && shortfall <= TOLERATED_SHORTFALL);
                    let proven = is_main
                        && is_framed
                        && is_only
                        && fight.is_exact()
                        && ladder.holds_at_worst(&way, board, effort, reading);
                    let stone = largest_chain(question.target).first()?;
                    return Some(Solution { line: way.line, stone, fate: way.aim.fate, proven });
                }
                // A group that dies whoever moves first may have been given too little room.
                Finding::Settled(Fate::Dies) if is_main && widenings < WIDENINGS => {
                    pending.push((rank, enclosure.widened(board), widenings + 1));
                }
                Finding::Settled(fate) if is_sealed => {
                    self.settled.get_or_insert((group, fate));
                }
                Finding::Undecided => {
                    return None;
                }
                _ => {}
            }
        }
        None
    }

    /// The network's answer, after all that is left of the allowance.
    fn estimate(&mut self) -> Solution {
        self.meter.read(&mut self.reading, 1.0);
        let group = most_restless(self.game.board(), &self.reading);
        let (line, fate) = self.reading.conclusion(group);
        let settled = self.settled.filter(|(stones, _)| stones.meets(group));
        let stone = group.first().expect("the board has a stone");
        Solution { line, stone, fate: settled.map_or(fate, |(_, fate)| fate), proven: false }
    }
}

/// The chain whose owner has varied most from line to line.
fn most_restless(board: &Board, reading: &Reading) -> Points {
    let unrest =
        |chain: &Points| chain.iter().map(|stone| reading.unrest(stone).powi(2)).sum::<f32>();
    let chains = Color::BOTH.into_iter().flat_map(|color| board.stones(color).components());
    chains.max_by(|a, b| unrest(a).total_cmp(&unrest(b))).unwrap_or_default()
}

fn largest_chain(stones: Points) -> Points {
    stones.components().max_by_key(|chain| chain.len()).unwrap_or_default()
}

/// The chains that come within a few steps of `centre`.
fn stones_near(board: &Board, centre: Points) -> Points {
    let near = (0..NEAR).fold(centre, |near, _| near | near.adjacent());
    let chains = |color| (near & board.stones(color)).flood(board.stones(color));
    Color::BOTH.into_iter().map(chains).collect()
}
