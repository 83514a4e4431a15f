//! The players of Chinese checkers and Halma.
//!
//! While armies can meet, [`Runner`] uses the [search for several seats](boyi_engine::best_reply). Its
//! evaluation rewards ladders and charges for stragglers. Once its army is alone, it plans the whole
//! way home.

mod eval;
mod greedy;
mod options;
mod plan;

use std::marker::PhantomData;
use std::num::NonZeroUsize;

use boyi_engine::best_reply::BestReply;
use boyi_engine::commands::Hosted;
use boyi_engine::player::{
    Alarm, Analysis, Certainty, Limits, Line, OutOfMemory, Stopped, Strength, Verdict,
};
use boyi_engine::strategy::Strategy;
use common::games::race::{Kind, Position, Race};
use common::model::{Playable, Record, Seat, Stop};

pub use self::eval::Weights;
use self::eval::{Costs, Racing};
pub use self::greedy::Greedy;
pub use self::options::Options;
use self::plan::{Beam, Shift};

/// The first beam is this wide. Each move of depth doubles it, up to the widest.
const NARROWEST_BEAM: usize = 4;
const BEAM_DOUBLINGS: u32 = 10;
/// The beams stop if this many doublings have found no plan.
const HOPEFUL_DOUBLINGS: u32 = 2;
/// A proof is looked for when somebody is this few turns from finishing.
const PROVABLE_TURNS: usize = 4;
/// Two searches can block each other for ever. After this many turns without progress, a seat gives
/// up to this many steps for a move that goes forward.
const PATIENCE: usize = 3;
const PRICE_OF_PROGRESS: f32 = 8.0;
/// About what a turn gains in the ending.
const STEPS_PER_TURN: f32 = 2.0;
/// The fewest moves that the time on a clock is shared between.
const SPARE_MOVES: u32 = 6;

/// A player of the race `K`. Its scores count the steps by which it leads the average rival, or in
/// the ending the nearest one. A proven result is 100 either way.
pub struct Runner<K: Kind> {
    start: Race<K>,
    costs: Costs,
    search: BestReply<Racing<K>>,
    /// The latest way home for each seat. A new search need not find one as short.
    plans: [Vec<Shift>; Seat::MOST],
}

impl<K: Kind> Runner<K> {
    /// A player for the board of `start`, with a table of about `table_bytes`.
    pub fn new(
        start: Race<K>,
        threads: NonZeroUsize,
        table_bytes: usize,
    ) -> Result<Runner<K>, OutOfMemory> {
        let weights = Weights::tuned(start.position().board());
        Runner::with_weights(start, weights, threads, table_bytes)
    }

    /// The same with another evaluation.
    pub fn with_weights(
        start: Race<K>,
        weights: Weights,
        threads: NonZeroUsize,
        table_bytes: usize,
    ) -> Result<Runner<K>, OutOfMemory> {
        let costs = Costs::new(start.position().board(), weights);
        let search = BestReply::new(Racing(costs.clone(), PhantomData), threads, table_bytes)?;
        Ok(Runner { start, costs, search, plans: Default::default() })
    }

    /// The best lines by alpha-beta. In a lost game it keeps racing: rivals may err, and places count.
    fn contend(
        &mut self,
        race: &Race<K>,
        limits: Limits,
        stop: Stop<'_>,
        report: &mut dyn FnMut(&Analysis<Race<K>>),
    ) -> Analysis<Race<K>> {
        let is_lost = |line: &Line<_>| line.verdict() == Some(Verdict::Loss);
        let mut hopeful = None;
        let mut analysis = self.search.search(race, limits, stop, &mut |analysis| {
            if !is_lost(&analysis.lines[0]) {
                hopeful = Some(analysis.lines[0].moves[0]);
            }
            report(analysis);
        });
        if let Some(mv) = hopeful
            && limits.lines <= 1
            && analysis.solved
            && is_lost(&analysis.lines[0])
        {
            analysis.lines = vec![Line { moves: vec![mv], ..analysis.lines[0] }];
        }
        // A margin is for misjudging moves, and even a beginner does not go backwards.
        let mut rank = 0;
        analysis.lines.retain(|line| {
            rank += 1;
            rank <= limits.lines.max(1) || goes_forward(race, line)
        });
        analysis
    }

    /// As [`Runner::contend`], but it goes forward unless that costs far too much.
    fn press_on(
        &mut self,
        race: &Race<K>,
        limits: Limits,
        stop: Stop<'_>,
        report: &mut dyn FnMut(&Analysis<Race<K>>),
    ) -> Analysis<Race<K>> {
        let widened = Limits { margin: limits.margin.max(PRICE_OF_PROGRESS), ..limits };
        let mut analysis = self.contend(race, widened, stop, report);
        if let Some(first) = analysis.lines.iter().position(|line| goes_forward(race, line)) {
            analysis.lines.drain(..first);
        }
        analysis.lines.truncate(1);
        analysis
    }

    /// The shortest ways home that ever wider beams find, each with a first move of its own.
    fn plan(
        &mut self,
        position: &Position,
        limits: Limits,
        stop: Stop<'_>,
    ) -> (Vec<Vec<Shift>>, u64) {
        let (board, kept) = (position.board(), &mut self.plans[position.mover().index()]);
        let turns_left = usize::from(board.turn_limit() - position.turns()).div_ceil(board.seats());
        let rest = (0..kept.len().min(2)).rev().map(|made| &kept[made..]);
        let mut rest =
            rest.filter(|rest| rest.len() <= turns_left && plan::finishes(position, rest));
        let mut plans: Vec<Vec<Shift>> = rest.next().map(<[_]>::to_vec).into_iter().collect();

        let mut beam = Beam { costs: &self.costs, width: 0, alarm: Alarm::NEVER, nodes: 0 };
        let mut widen = |beam: &mut Beam<'_>| -> Result<bool, Stopped> {
            let mut barred = Vec::new();
            while barred.len() < limits.lines.max(1)
                && let Some(plan) = beam.plan(position, &barred, turns_left)?
            {
                barred.push(plan[0]);
                match plans.iter_mut().find(|known| known[0] == plan[0]) {
                    Some(known) if plan.len() < known.len() => *known = plan,
                    Some(_) => {}
                    None => plans.push(plan),
                }
            }
            Ok(!plans.is_empty())
        };
        for doublings in 0..limits.depth.unwrap_or(u32::MAX).clamp(1, BEAM_DOUBLINGS) {
            beam.width = NARROWEST_BEAM << doublings;
            // If rivals block the goal, there is no plan, and alpha-beta needs the time.
            let Ok(has_plan) = widen(&mut beam) else { break };
            if !has_plan && doublings >= HOPEFUL_DOUBLINGS {
                break;
            }
            beam.alarm = Alarm { deadline: limits.deadline, stop };
        }
        plans.sort_by_key(Vec::len);
        plans.truncate(limits.lines.max(1));
        *kept = plans.first().cloned().unwrap_or_default();
        (plans, beam.nodes)
    }

    /// The turns that the rival with the least way left needs, by a quick plan or else by a guess.
    fn rivals_turns(&self, position: &Position) -> usize {
        let rivals = (1..position.board().seats()).scan(*position, |position, _| {
            position.end_turn();
            Some(*position)
        });
        let nearest = rivals.min_by_key(|rival| rival.way_left(rival.mover())).unwrap_or(*position);
        let mut beam =
            Beam { costs: &self.costs, width: NARROWEST_BEAM, alarm: Alarm::NEVER, nodes: 0 };
        let plan = beam.plan(&nearest, &[], usize::MAX).ok().flatten();
        plan.map_or_else(|| turns_needed(&nearest) as usize, |plan| plan.len())
    }
}

fn goes_forward<K: Kind>(race: &Race<K>, line: &Line<Race<K>>) -> bool {
    let way_left = |position: &Race<K>| position.position().way_left(race.seat_to_move());
    way_left(&race.after(line.moves[0])) < way_left(race)
}

/// Whether the seat to move has for some turns got no further than it had been before.
fn is_stalled<K: Kind>(record: &Record<Race<K>>) -> bool {
    let (seat, seats) = (record.position().seat_to_move(), record.position().seats());
    let ways: Vec<u32> = record.positions().map(|race| race.position().way_left(seat)).collect();
    let (earlier, lately) = ways.split_at(ways.len().saturating_sub(PATIENCE * seats));
    !earlier.is_empty() && earlier.iter().min() <= lately.iter().min()
}

/// A guess at the turns that the seat to move needs.
fn turns_needed(position: &Position) -> u32 {
    let course = position.board().course(position.mover());
    let least: u32 = course.goal.iter().map(|slot| u32::from(course.way[slot.index()])).sum();
    position.way_left(position.mover()).saturating_sub(least) / 4 + SPARE_MOVES
}

impl<K: Kind> Strategy for Runner<K> {
    type Game = Race<K>;

    const LEVELS: [Strength; 10] = [
        Strength { depth: Some(1), noise: 20.0 },
        Strength { depth: Some(1), noise: 7.0 },
        Strength { depth: Some(1), noise: 4.0 },
        Strength { depth: Some(1), noise: 2.0 },
        Strength { depth: Some(1), noise: 0.6 },
        Strength { depth: Some(2), noise: 0.3 },
        Strength { depth: Some(3), noise: 0.2 },
        Strength { depth: Some(4), noise: 0.1 },
        Strength { depth: Some(6), noise: 0.0 },
        Strength { depth: None, noise: 0.0 },
    ];

    fn start(&self) -> Race<K> {
        self.start
    }

    fn search(
        &mut self,
        record: &Record<Race<K>>,
        limits: Limits,
        stop: Stop<'_>,
        report: &mut dyn FnMut(&Analysis<Race<K>>),
    ) -> Analysis<Race<K>> {
        let (race, position) = (record.position(), record.position().position());
        if position.is_over() || !plan::is_alone(position) {
            return if limits.lines <= 1 && is_stalled(record) {
                self.press_on(race, limits, stop, report)
            } else {
                self.contend(race, limits, stop, report)
            };
        }
        let rivals_turns = self.rivals_turns(position);
        let (plans, nodes) = self.plan(position, limits, stop);
        if plans.len() < limits.lines.clamp(1, race.move_count() as usize) {
            return self.contend(race, limits, stop, report);
        }
        let line = |plan: &Vec<Shift>| Line {
            moves: vec![position.named(plan[0].0, plan[0].1)],
            score: STEPS_PER_TURN * (rivals_turns as f32 - plan.len() as f32 + 0.5),
            depth: plan.len() as u32,
            certainty: Certainty::Estimate,
            plies: None,
        };
        let planned = Analysis { lines: plans.iter().map(line).collect(), solved: false, nodes };
        report(&planned);
        if rivals_turns.min(plans[0].len()) > PROVABLE_TURNS {
            return planned;
        }
        let searched = self.contend(race, Limits { margin: 0.0, ..limits }, stop, &mut |_| {});
        match searched.lines[0] {
            _ if !searched.solved => planned,
            // Every move loses, and the plans are still the quickest.
            Line { score, certainty, .. } if score < 0.0 => {
                let lines = planned.lines.into_iter().map(|line| Line { score, certainty, ..line });
                Analysis { lines: lines.collect(), ..searched }
            }
            _ => searched,
        }
    }

    fn moves_to_budget(race: &Race<K>) -> u32 {
        turns_needed(race.position())
    }

    fn variety(race: &Race<K>) -> f32 {
        if usize::from(race.position().turns()) < 2 * race.seats() { 0.2 } else { 0.0 }
    }
}

impl<K: Kind> Hosted for Runner<K> {}
