//! The Gomoku player, as the engine and the protocols see it.

use std::num::NonZeroUsize;

use boyi_engine::commands::Hosted;
use boyi_engine::engine::Engine;
use boyi_engine::player::{
    Alarm, Analysis, Certainty, Limits, Line, OutOfMemory, Stopped, Strength,
};
use boyi_engine::strategy::Strategy;
use common::Color;
use common::games::gomoku::{Board, Move, Phase, Point, Position};
use common::model::{Playable, Record, Stop};
use common::protocol::{Command, Failure, Reply};

use crate::eval::{UNIT, Weights};
use crate::points::distance;
use crate::search::Searcher;
use crate::search::table::Table;
use crate::search::threats::Threats;
use crate::state::State;

/// How deep the search for even moves goes if nothing stops it.
const BALANCE_DEPTH: u32 = 20;
/// Swap2's first stone is this far from the edge, where an even position is easy to find.
const FIRST_STONE_MARGIN: usize = 2;

/// A Gomoku player. Its scores are the natural logarithm of the odds of winning; a proven result
/// is [`PROVEN`](crate::PROVEN) either way, less the most plies that it takes.
pub struct Gomoku {
    /// The search threads.
    pub threads: NonZeroUsize,
    /// The most positions that a search's main thread visits.
    pub most_nodes: Option<u64>,
    /// Points that it plays only if no other is left.
    pub barred: Vec<Point>,
    start: Position,
    weights: Weights,
    table: Table,
}

impl Gomoku {
    /// A player on one thread, with a table of about `table_bytes`. Its games begin at `start`, but
    /// it searches positions of any rule and size.
    pub fn new(
        start: Position,
        weights: Weights,
        table_bytes: usize,
    ) -> Result<Gomoku, OutOfMemory> {
        let (threads, table) = (NonZeroUsize::MIN, Table::new(table_bytes)?);
        Ok(Gomoku { threads, most_nodes: None, barred: Vec::new(), start, weights, table })
    }

    /// The size of its table.
    pub fn table_bytes(&self) -> usize {
        self.table.bytes
    }

    /// Forgets all that it has searched, and takes a table of about this size.
    pub fn replace_table(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        Table::new(bytes).map(|table| self.table = table)
    }

    /// The mover's forced win by these threats, up to the five and against the longest defence, or
    /// `None` if there is no such win. By fours alone it is a shortest one. The search gives up
    /// when the alarm rings, or after [`Gomoku::most_nodes`].
    pub fn forced_win(
        &mut self,
        position: &Position,
        threats: Threats,
        alarm: Alarm<'_>,
    ) -> Result<Option<Vec<Point>>, Stopped> {
        let mut line = Vec::new();
        if position.standing().is_none() {
            self.searcher(position, &[], alarm).winning_line(threats, &mut line)?;
        }
        Ok(Some(line).filter(|line| !line.is_empty()))
    }

    /// The next stone, or the next two, that bring the score for the next stone's colour nearest to
    /// `target`, with that score.
    pub fn balance(
        &mut self,
        position: &Position,
        is_pair: bool,
        target: f32,
        limits: Limits,
        stop: Stop<'_>,
    ) -> Option<(Vec<Point>, f32)> {
        let mut searcher = self.searcher(position, &[], Alarm { deadline: limits.deadline, stop });
        let depth = limits.depth.unwrap_or(BALANCE_DEPTH);
        let (points, score) = searcher.balance(is_pair, (target * UNIT as f32) as i32, depth)?;
        Some((points, score as f32 / UNIT as f32))
    }

    /// A searcher at the position after `recent`, which are played on `position`.
    fn searcher<'a>(
        &'a mut self,
        position: &Position,
        recent: &[Point],
        alarm: Alarm<'a>,
    ) -> Searcher<'a> {
        self.table.grow_older();
        let mut state = State::new(position, &self.weights);
        recent.iter().for_each(|&point| state.play(point));
        let mut searcher = Searcher::new(state, &self.table, alarm);
        searcher.most_nodes = self.most_nodes.unwrap_or(u64::MAX);
        searcher
    }

    /// Where the first or the second stone of a Swap2 opening may go. There is always some point.
    pub(crate) fn opening_points(board: &Board) -> Vec<Point> {
        let (size, first) = (board.size(), board.stones(Color::Black).next());
        let is_fit = |&point: &Point| match first {
            Some(first) => distance(first, point).0 <= 2,
            None => {
                let (x, y) = point.cell();
                x.min(y).min(size.columns() - 1 - x).min(size.rows() - 1 - y) == FIRST_STONE_MARGIN
            }
        };
        board.empties().filter(is_fit).collect()
    }

    /// The stones of a Swap2 opening. The first two are any of several, and the rest even it out.
    fn open(&mut self, position: &Position, limits: Limits, stop: Stop<'_>) -> Vec<Line<Position>> {
        let (points, score) = match position.stone_count() {
            0 | 1 => (Gomoku::opening_points(position.board()), 0.0),
            stones => {
                let even = self.balance(position, stones == 3, 0.0, limits, stop);
                even.map_or((Vec::new(), 0.0), |(points, score)| (points[..1].to_vec(), score))
            }
        };
        // The opponent will take the better side.
        points.into_iter().map(|point| estimate(Move::Place(point), -score.abs(), 1)).collect()
    }

    /// Swap2's choices, from the best line for White. Adding stones can at best even the game.
    fn choose(position: &Position, white: &Line<Position>) -> Vec<Line<Position>> {
        let keeping = if position.phase() == Phase::Opening { white.score } else { -white.score };
        let line = |&choice: &Move| match choice {
            Move::Add => estimate(choice, 0.0, white.depth),
            _ => Line {
                moves: [choice].into_iter().chain(white.moves.iter().copied()).collect(),
                score: if choice == Move::Keep { keeping } else { -keeping },
                plies: None,
                ..*white
            },
        };
        let mut lines: Vec<_> = position.choices().iter().map(line).collect();
        lines.sort_by(|a, b| b.score.total_cmp(&a.score));
        lines
    }
}

fn estimate(mv: Move, score: f32, depth: u32) -> Line<Position> {
    Line { moves: vec![mv], score, depth, certainty: Certainty::Estimate, plies: None }
}

impl Strategy for Gomoku {
    type Game = Position;

    const LEVELS: [Strength; 10] = [
        Strength { depth: Some(1), noise: 3.0 },
        Strength { depth: Some(1), noise: 1.5 },
        Strength { depth: Some(2), noise: 1.5 },
        Strength { depth: Some(2), noise: 0.7 },
        Strength { depth: Some(3), noise: 0.5 },
        Strength { depth: Some(4), noise: 0.3 },
        Strength { depth: Some(6), noise: 0.2 },
        Strength { depth: Some(8), noise: 0.1 },
        Strength { depth: Some(12), noise: 0.0 },
        Strength { depth: None, noise: 0.0 },
    ];

    fn start(&self) -> Position {
        self.start.clone()
    }

    fn search(
        &mut self,
        record: &Record<Position>,
        limits: Limits,
        stop: Stop<'_>,
        report: &mut dyn FnMut(&Analysis<Position>),
    ) -> Analysis<Position> {
        let position = record.position();
        let wanted = |mut lines: Vec<Line<Position>>, nodes| {
            lines.truncate(if limits.margin > 0.0 { usize::MAX } else { limits.lines.max(1) });
            let solved = lines.first().is_some_and(|line| line.certainty == Certainty::Proven);
            Analysis { lines, solved, nodes }
        };
        if position.standing().is_some() {
            return wanted(Vec::new(), 0);
        } else if !position.choices().is_empty() {
            let (kept, one) = (
                Record::new(position.after(Move::Keep)),
                Limits { lines: 1, margin: 0.0, ..limits },
            );
            let white = self.search(&kept, one, stop, &mut |_| {});
            return wanted(Gomoku::choose(position, &white.lines[0]), white.nodes);
        } else if position.phase() != Phase::Settled {
            return wanted(self.open(position, limits, stop), 0);
        }

        // The order of moves depends on the last two.
        let moves: Vec<Move> = record.moves().collect();
        let mut recent: Vec<Point> =
            moves.iter().rev().take(2).map_while(|mv| mv.point()).collect();
        recent.reverse();
        let before = record.positions().nth(moves.len() - recent.len()).unwrap_or(position);
        let (threads, barred) = (self.threads.get(), self.barred.clone());
        let alarm = Alarm { deadline: limits.overtime.or(limits.deadline), stop };
        self.searcher(before, &recent, alarm).analyse(limits, &barred, threads, report)
    }

    /// Most games are decided early, but a drawn one fills the board.
    fn moves_to_budget(position: &Position) -> u32 {
        (position.board().empties().count() as u32 / 2 + 1).min(18)
    }

    fn variety(position: &Position) -> f32 {
        if position.stone_count() < 3 { 0.1 } else { 0.0 }
    }

    /// A four that has one answer or none.
    fn is_forced(position: &Position) -> bool {
        let (board, enemy) = (position.board(), position.next_stone().opponent());
        let is_caro = position.rule().wins(enemy, 5, false) != position.rule().wins(enemy, 5, true);
        !is_caro && board.empties().any(|point| board.wins(position.rule(), point, enemy))
    }
}

impl Hosted for Gomoku {
    const COMMANDS: &'static [Command<Engine<Gomoku>>] = &[
        crate::files::LOAD,
        crate::files::SAVE,
        Command {
            usage: "forbidden",
            summary: "the points that Renju forbids Black",
            run: |engine, args, reply| {
                let forbidden = args.end().map(|()| engine.record().position().forbidden())?;
                reply.words(forbidden.into_iter().map(|(point, _)| point));
                Ok(())
            },
        },
        Command {
            usage: "vcf",
            summary: "a shortest win by continuous fours, or none",
            run: |engine, args, reply| {
                args.end().and_then(|()| show_win(engine, Threats::Fours, reply))
            },
        },
        Command {
            usage: "vct",
            summary: "a win by continuous fours and threes, or none",
            run: |engine, args, reply| {
                args.end().and_then(|()| show_win(engine, Threats::Threes, reply))
            },
        },
    ];
}

fn show_win(
    engine: &mut Engine<Gomoku>,
    threats: Threats,
    reply: &mut Reply<'_>,
) -> Result<(), Failure> {
    let (position, stop) = (engine.record().position().clone(), reply.stop_on_interrupt());
    let alarm = Alarm { deadline: engine.limits(&position).deadline, stop };
    match engine.player().forced_win(&position, threats, alarm) {
        Ok(Some(line)) => reply.words(line),
        Ok(None) => reply.line("none"),
        Err(Stopped) if stop.requested() => return Err(Failure::new("not solved: interrupted")),
        Err(Stopped) => return Err(Failure::new("not solved: out of time")),
    }
    Ok(())
}
