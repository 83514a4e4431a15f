//! Shortest solutions of Klotski.
//!
//! One solution comes from a breadth-first search that stops at the exit. To compare moves there is a
//! survey: one pass finds the layouts that can be reached, and since every slide can be taken back, a
//! search outwards from the solved ones among them gives each its distance.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::{BuildHasherDefault, Hasher};
use std::iter::successors;

use boyi_engine::commands::Hosted;
use boyi_engine::engine::Engine;
use boyi_engine::player::{Alarm, Analysis, Certainty, Limits, Line, Stopped, Strength};
use boyi_engine::strategy::Strategy;
use common::games::klotski::{Klotski, LAYOUTS, Layout, Metric, Tray};
use common::grid::Step;
use common::model::{Language, Playable, Record, Stop};
use common::protocol::{Command, Failure};

/// A move scores this, less the length of the solution that it begins. One that begins none scores
/// the negative of this.
const SOLVED_SCORE: f32 = 1000.0;
/// By how many moves each level may misjudge a solution's length.
const NOISE: [f32; 10] = [4.5, 3.7, 3.0, 2.5, 2.1, 1.7, 1.35, 1.05, 0.75, 0.0];
/// The layouts between two looks at the alarm.
const BATCH: u64 = 1024;
/// Room for this many layouts is enough for most searches.
const USUAL_LAYOUTS: usize = 50_000;

/// Hashes a layout's key by one wide multiplication. The usual hasher takes most of a search's time.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, key: u64) {
        let product = u128::from(self.0 ^ key) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

type KeyHashing = BuildHasherDefault<KeyHasher>;

/// A shortest solution if there is one, and the number of layouts that were seen.
fn shortest(puzzle: Klotski, alarm: Alarm<'_>) -> Result<(Option<Vec<Step>>, u64), Stopped> {
    let mut seen = HashSet::with_capacity_and_hasher(USUAL_LAYOUTS, KeyHashing::default());
    // Each layout, with the index of the one before it and the move from there.
    let mut queue = Vec::<(Tray, Option<(u32, Step)>)>::with_capacity(USUAL_LAYOUTS);
    seen.insert(puzzle.tray.mirror_key());
    queue.push((puzzle.tray, None));
    let mut index = 0;
    while let Some(&(tray, arrival)) = queue.get(index as usize) {
        if tray.is_solved() {
            let way = successors(arrival, |&(before, _)| queue[before as usize].1);
            let mut moves: Vec<Step> = way.map(|(_, step)| step).collect();
            moves.reverse();
            return Ok((Some(moves), queue.len() as u64));
        }
        tray.slides(puzzle.metric, |step, next| {
            if seen.insert(next.mirror_key()) {
                queue.push((next, Some((index, step))));
            }
        });
        index += 1;
        heed(alarm, index.into())?;
    }
    Ok((None, queue.len() as u64))
}

fn heed(alarm: Alarm<'_>, nodes: u64) -> Result<(), Stopped> {
    if nodes.is_multiple_of(BATCH) && alarm.has_rung() { Err(Stopped) } else { Ok(()) }
}

/// A line whose moves are a shortest solution, or else a move that is proven to begin none.
fn proven(moves: Vec<Step>, solves: bool) -> Line<Klotski> {
    let length = moves.len() as u32;
    let score = if solves { SOLVED_SCORE - length as f32 } else { -SOLVED_SCORE };
    Line {
        moves,
        score,
        depth: length,
        certainty: Certainty::Proven,
        plies: solves.then_some(length),
    }
}

/// The distances of the layouts around one. They are worked out as they are asked for, and work
/// that is stopped goes on at the next question.
struct Survey {
    metric: Metric,
    /// Each layout that has been found, by its key, and its distance from the exit once it is known.
    distances: HashMap<u64, Option<u16>, KeyHashing>,
    /// Those whose neighbours are still to be found.
    unexplored: Vec<Tray>,
    /// Those whose neighbours are still to get a distance, the nearest first.
    front: VecDeque<(Tray, u16)>,
    nodes: u64,
}

impl Survey {
    /// Begins at a puzzle that is not solved.
    fn new(Klotski { tray, metric }: Klotski) -> Survey {
        let distances = HashMap::from_iter([(tray.mirror_key(), None)]);
        Survey { metric, distances, unexplored: vec![tray], front: VecDeque::new(), nodes: 0 }
    }

    fn covers(&self, puzzle: Klotski) -> bool {
        self.metric == puzzle.metric && self.distances.contains_key(&puzzle.tray.mirror_key())
    }

    fn count_node(&mut self, alarm: Alarm<'_>) -> Result<(), Stopped> {
        self.nodes += 1;
        heed(alarm, self.nodes)
    }

    /// Finds every layout that sliding can reach.
    fn explore(&mut self, alarm: Alarm<'_>) -> Result<(), Stopped> {
        while let Some(tray) = self.unexplored.pop() {
            // Every move is made of single steps, which are the quickest to list.
            tray.slides(Metric::Step, |_, next| {
                if let Entry::Vacant(entry) = self.distances.entry(next.mirror_key()) {
                    entry.insert(next.is_solved().then_some(0));
                    self.unexplored.push(next);
                    self.front.extend(next.is_solved().then_some((next, 0)));
                }
            });
            self.count_node(alarm)?;
        }
        Ok(())
    }

    /// The fewest moves that solve a layout, or `None` if none do.
    fn distance(&mut self, tray: Tray, alarm: Alarm<'_>) -> Result<Option<u16>, Stopped> {
        self.explore(alarm)?;
        while self.known(tray).is_none()
            && let Some((nearest, distance)) = self.front.pop_front()
        {
            nearest.slides(self.metric, |_, next| {
                if let Some(unknown @ None) = self.distances.get_mut(&next.mirror_key()) {
                    *unknown = Some(distance + 1);
                    self.front.push_back((next, distance + 1));
                }
            });
            self.count_node(alarm)?;
        }
        Ok(self.known(tray))
    }

    fn known(&self, tray: Tray) -> Option<u16> {
        self.distances.get(&tray.mirror_key()).copied().flatten()
    }

    /// A shortest solution of a layout whose distance is known.
    fn solution(&self, tray: Tray) -> impl Iterator<Item = Step> {
        let nearer = |tray: Tray| {
            let (wanted, mut found) = (self.known(tray)?.checked_sub(1)?, None);
            tray.slides(self.metric, |step, next| {
                if found.is_none() && self.known(next) == Some(wanted) {
                    found = Some((step, next));
                }
            });
            found
        };
        successors(nearer(tray), move |&(_, tray)| nearer(tray)).map(|(step, _)| step)
    }

    /// A move and the shortest solution after it, unless the alarm rings first.
    fn line(&mut self, step: Step, next: Tray, alarm: Alarm<'_>) -> Line<Klotski> {
        let distance = if next.is_solved() { Ok(Some(0)) } else { self.distance(next, alarm) };
        let moves = [step].into_iter().chain(self.solution(next)).collect();
        match distance {
            Ok(distance) => proven(moves, distance.is_some()),
            Err(Stopped) => {
                Line { moves, score: 0.0, depth: 1, certainty: Certainty::Estimate, plies: None }
            }
        }
    }
}

/// The Klotski player.
pub struct Solver {
    start: Klotski,
    survey: Option<Survey>,
}

impl Solver {
    /// A solver whose games begin at `start`.
    pub fn new(start: Klotski) -> Solver {
        Solver { start, survey: None }
    }
}

impl Strategy for Solver {
    type Game = Klotski;

    const LEVELS: [Strength; 10] = {
        let (mut levels, mut level) = ([Strength { depth: None, noise: 0.0 }; 10], 0);
        while level < levels.len() {
            levels[level].noise = NOISE[level];
            level += 1;
        }
        levels
    };

    fn start(&self) -> Klotski {
        self.start
    }

    fn search(
        &mut self,
        record: &Record<Klotski>,
        limits: Limits,
        stop: Stop<'_>,
        _: &mut dyn FnMut(&Analysis<Klotski>),
    ) -> Analysis<Klotski> {
        let (puzzle, alarm) = (*record.position(), Alarm { deadline: limits.deadline, stop });
        let Some(&any_move) = puzzle.moves().first() else {
            return Analysis { lines: Vec::new(), solved: false, nodes: 0 };
        };
        self.survey.take_if(|survey| !survey.covers(puzzle));
        if self.survey.is_none()
            && (limits.lines, limits.margin) == (1, 0.0)
            && let Ok((solution, nodes)) = shortest(puzzle, alarm)
        {
            let line = solution.map_or(proven(vec![any_move], false), |moves| proven(moves, true));
            return Analysis { lines: vec![line], solved: true, nodes };
        }
        let survey = self.survey.get_or_insert_with(|| Survey::new(puzzle));
        let (mut lines, before) = (Vec::new(), survey.nodes);
        puzzle.successors(|step, next| lines.push(survey.line(step, next.tray, alarm)));

        lines.sort_by(|a, b| b.score.total_cmp(&a.score));
        let is_proven = |line: &Line<_>| line.certainty == Certainty::Proven;
        let solved = lines[0].plies == Some(1) || lines.iter().all(is_proven);
        let close = lines.iter().filter(|line| lines[0].score - line.score < limits.margin).count();
        lines.truncate(limits.lines.max(close));
        Analysis { lines, solved, nodes: survey.nodes - before }
    }

    fn moves_to_budget(_: &Klotski) -> u32 {
        // Nearly every search is over in milliseconds, and one that is not spares the later ones.
        4
    }

    fn is_solvable(_: &Klotski) -> bool {
        true
    }
}

/// How many layouts sliding can reach, this one and those past a solution included.
pub fn reachable(start: Tray, stop: Stop<'_>) -> Result<usize, Stopped> {
    let (mut found, mut unexplored) = (HashSet::from([start]), vec![start]);
    while let Some(tray) = unexplored.pop() {
        if stop.requested() {
            return Err(Stopped);
        }
        tray.slides(Metric::Step, |_, next| unexplored.extend(found.insert(next).then_some(next)));
    }
    Ok(found.len())
}

impl Hosted for Solver {
    const COMMANDS: &'static [Command<Engine<Self>>] = &[
        Command {
            usage: "layouts",
            summary: "the named layouts, a line each: id, Chinese name and position",
            run: |_, args, reply| {
                args.end()?;
                for layout in LAYOUTS {
                    reply.words([
                        layout.id,
                        &layout.name().text(Language::Chinese),
                        layout.position,
                    ]);
                }
                Ok(())
            },
        },
        Command {
            usage: "layout NAME",
            summary: "starts a game from a named layout, given by its id or its name",
            run: |engine, args, _| {
                if args.rest().is_empty() {
                    return Err(Failure::syntax("missing layout"));
                }
                let tray = Layout::named(args.rest()).map_err(Failure::new)?.tray();
                engine.start(Record::new(Klotski { tray, ..*engine.record().position() }));
                Ok(())
            },
        },
        Command {
            usage: "reachable",
            summary: "how many layouts sliding can reach from here, also past a solution",
            run: |engine, args, reply| {
                args.end()?;
                let count = reachable(engine.record().position().tray, reply.stop_on_interrupt());
                count.map(|count| reply.line(count)).map_err(|Stopped| Failure::new("interrupted"))
            },
        },
    ];
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use boyi_engine::engine::Settings;

    use super::*;

    /// Breadth first from the puzzle, by the rules alone.
    fn plain_distance(start: Klotski) -> Option<u32> {
        let (mut seen, mut queue) = (HashSet::from([start]), VecDeque::from([(start, 0)]));
        while let Some((puzzle, moves)) = queue.pop_front() {
            if puzzle.standing().is_some() {
                return Some(moves);
            }
            puzzle
                .successors(|_, next| queue.extend(seen.insert(next).then_some((next, moves + 1))));
        }
        None
    }

    fn search(solver: &mut Solver, puzzle: Klotski, limits: Limits) -> Analysis<Klotski> {
        solver.search(&Record::new(puzzle), limits, Stop::NEVER, &mut |_| {})
    }

    #[test]
    fn every_line_is_a_solution_as_short_as_the_plain_twin_finds() {
        let named = ["hengdao-lima", "zoutou-wulu", "fenghui-luzhuan", "qianhu-houyong"];
        let others =
            ["VHHV/VSSV/CCHH/CC../SS..", "V..V/VHHV/..../CC../CC..", "CCV./CCV./HH.S/.HH./S.HH"];
        let trays = named.map(|name| Layout::named(name).unwrap().tray()).into_iter();
        let mut solver = Solver::new(Klotski::new(LAYOUTS[0].tray(), Metric::Block));
        for tray in trays.chain(others.map(|text| text.parse().unwrap())) {
            for puzzle in Metric::ALL.map(|metric| Klotski::new(tray, metric)) {
                let analysis =
                    search(&mut solver, puzzle, Limits { lines: 3, ..Limits::default() });
                assert!(analysis.solved && !analysis.lines.is_empty());
                let best = search(&mut Solver::new(puzzle), puzzle, Limits::default()).lines;
                let lengths = [best[0].plies, analysis.lines[0].plies];
                assert_eq!(lengths, [plain_distance(puzzle); 2], "{puzzle:?}");
                for Line { moves, plies, .. } in [best, analysis.lines].concat() {
                    assert_eq!(plies, plain_distance(puzzle.after(moves[0])).map(|rest| rest + 1));
                    let end = moves.iter().fold(puzzle, |now, &step| now.play(step).unwrap());
                    assert_eq!(end.tray.is_solved().then_some(moves.len() as u32), plies);
                }
            }
        }
    }

    #[test]
    fn a_search_that_is_out_of_time_claims_nothing_and_the_next_goes_on_with_its_work() {
        let puzzle = Klotski::new(LAYOUTS[0].tray(), Metric::Block);
        let limits = Limits { deadline: Some(Instant::now()), ..Limits::default() };
        let mut solver = Solver::new(puzzle);
        let first = search(&mut solver, puzzle, limits);
        assert_eq!((first.solved, first.lines[0].verdict()), (false, None));
        let mut later = (0..100).map(|_| search(&mut solver, puzzle, limits));
        assert_eq!(later.find(|analysis| analysis.solved).unwrap().lines[0].plies, Some(81));
    }

    #[test]
    fn each_level_needs_fewer_moves_than_the_one_below() {
        const GAMES: usize = 10;
        let moves = |level| {
            let solver = Solver::new(Klotski::new(LAYOUTS[0].tray(), Metric::Block));
            let mut engine =
                Engine::new(solver, Settings { level, seed: Some(1), ..Settings::default() });
            let game = |_| {
                engine.restart();
                while engine.generate_for(None, Stop::NEVER).unwrap().is_some() {}
                engine.record().moves().len()
            };
            (0..GAMES).map(game).sum::<usize>()
        };
        let totals: Vec<usize> = (1..=10).map(moves).collect();
        assert!(totals.is_sorted_by(|lower, higher| lower > higher), "{totals:?}");
        assert_eq!(totals[9], 81 * GAMES);
    }
}
