//! The requests that search, and what is shown meanwhile.

use std::io::Write;
use std::num::NonZeroUsize;
use std::time::Instant;

use boyi_engine::player::{Analysis, Limits, Line, Verdict};
use boyi_engine::strategy::Strategy;
use common::games::gomoku::{Point, Position};
use common::model::{Record, Stop};

use super::Brain;
use super::game::{Game, written};
use crate::{Gomoku, PROVEN};

/// Scores are shown, and asked for, in hundredths.
const SCORE_SCALE: f32 = 100.0;
/// Against an opening that is this even, Swap2's second player adds stones of its own.
const EVEN_OPENING: f32 = 0.15;

/// What Swap2 decided.
pub enum Swap2 {
    TakesBlack,
    Places(Vec<Point>),
}

fn first_point(line: &Line<Position>) -> Option<Point> {
    line.moves[0].point()
}

/// The live display's lines for this much `detail`.
fn display(analysis: &Analysis<Position>, detail: i64) -> Vec<String> {
    let mut shown = Vec::new();
    for (rank, line) in analysis.lines.iter().enumerate() {
        let points: Vec<_> = line.moves.iter().filter_map(|mv| mv.point()).map(written).collect();
        let (depth, moves, value) =
            (line.depth, points.join(" "), (line.score * SCORE_SCALE) as i32);
        let score = match line.verdict() {
            Some(Verdict::Win) => format!("+M{}", PROVEN - line.score),
            Some(Verdict::Loss) => format!("-M{}", PROVEN + line.score),
            _ => value.to_string(),
        };
        if rank == 0 && detail & 1 != 0 {
            let live = [format!("BEST {}", points[0]), format!("VAL {value}")];
            shown.extend(live.map(|text| format!("MESSAGE REALTIME {text}")));
        }
        if detail & 2 != 0 {
            let block = [
                format!("PV {rank}"),
                format!("NUMPV {}", analysis.lines.len()),
                format!("DEPTH {depth}"),
                format!("EVAL {score}"),
                format!("WINRATE {:.3}", 1.0 / (1.0 + (-line.score).exp())),
                format!("BESTLINE {moves}"),
                "PV DONE".to_owned(),
            ];
            shown.extend(block.map(|text| format!("INFO {text}")));
        }
        let (rank, nodes) = (rank + 1, analysis.nodes);
        shown.push(format!("MESSAGE {rank}. depth {depth} score {score} nodes {nodes} pv {moves}"));
    }
    shown
}

impl<W: Write> Brain<W> {
    /// Brings the player into line with the `INFO` values, and gives the limits of a search that
    /// may take one of `parts` parts of the move's time.
    fn prepare(&mut self, position: &Position, parts: u32) -> Result<Limits, String> {
        self.info.refusal()?;
        let ((threads, bytes), player) =
            (self.info.resources(self.usual_bytes), self.engine.player());
        if bytes != player.table_bytes() {
            player.replace_table(bytes).map_err(|cause| cause.to_string())?;
        }
        player.threads = NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MIN);
        player.most_nodes = self.info.nodes;
        let most_moves = position.board().empties().count() as u32 / 2 + 1;
        let (usual, hard) = self.info.times(Gomoku::moves_to_budget(position), most_moves);
        let [deadline, overtime] = [usual, hard].map(|time| Some(self.asked + time? / parts));
        Ok(Limits { deadline, overtime, depth: self.info.depth, ..Limits::default() })
    }

    /// The game as a record, if it is not over.
    fn ongoing(&self, game: &Game) -> Option<Record<Position>> {
        game.record(self.info.rule).filter(|record| record.standing().is_none())
    }

    /// The best `lines` lines, which are shown as they improve if anybody wants that.
    fn analyse(
        &mut self,
        record: &Record<Position>,
        limits: Limits,
        stop: Stop<'_>,
    ) -> Vec<Line<Position>> {
        let (detail, out) = (self.info.detail, &mut self.out);
        let mut show = |analysis: &Analysis<Position>| {
            if detail > 0 || limits.lines > 1 {
                display(analysis, detail).iter().for_each(|line| out.say(line));
            }
        };
        self.engine.analyse(Some(record), limits, stop, &mut show).lines
    }

    /// The move in `game`. Even one that is over gets an empty point, while there is any.
    pub(super) fn choose(
        &mut self,
        game: &Game,
        lines: usize,
        stop: Stop<'_>,
    ) -> Result<Point, String> {
        self.info.refusal()?;
        let any_point =
            || game.board().empties().next().ok_or_else(|| "the board is full".to_owned());
        let Some(record) = self.ongoing(game) else { return any_point() };
        let mut limits = Limits { lines, ..self.prepare(record.position(), 1)? };
        let line = if self.engine.settings.level < Gomoku::LEVELS.len() && lines == 1 {
            self.engine.start(record);
            self.engine.settings.depth = limits.depth;
            self.engine.settings.move_time = limits.deadline.map(|end| end - Instant::now());
            self.engine.choose_for(None, true, stop).ok().flatten()
        } else {
            if lines == 1 && Gomoku::is_forced(record.position()) {
                limits.depth = Some(1);
            }
            self.analyse(&record, limits, stop).into_iter().next()
        };
        line.as_ref().and_then(first_point).map_or_else(any_point, Ok)
    }

    /// One stone, or two, that bring the score nearest to `target`, in one of `parts` of the time.
    pub(super) fn balance(
        &mut self,
        game: &Game,
        (is_pair, target): (bool, i32),
        parts: u32,
        stop: Stop<'_>,
    ) -> Result<Vec<Point>, String> {
        let record = self.ongoing(game).ok_or("the game is over")?;
        let (limits, target) =
            (self.prepare(record.position(), parts)?, target as f32 / SCORE_SCALE);
        let found = self.engine.player().balance(record.position(), is_pair, target, limits, stop);
        Ok(found.ok_or("no move keeps the game going")?.0)
    }

    /// The next step of Swap2, after none, three or five stones.
    pub(super) fn swap2(&mut self, game: &Game, stop: Stop<'_>) -> Result<Swap2, String> {
        let record = self.ongoing(game).filter(|_| [0, 3, 5].contains(&game.stone_count()));
        let record = record.ok_or("Swap2 needs 0, 3 or 5 stones")?;
        if game.stone_count() == 0 {
            let (mut game, mut points) = (game.clone(), Vec::new());
            for _ in 0..2 {
                let fitting = Gomoku::opening_points(&game.board());
                points.push(fitting[self.engine.new_seed() as usize % fitting.len()]);
                game.place(points[points.len() - 1].cell())?;
            }
            points.extend(self.balance(&game, (false, 0), 1, stop)?);
            return Ok(Swap2::Places(points));
        }
        let may_add = game.stone_count() == 3;
        let limits =
            Limits { overtime: None, ..self.prepare(record.position(), 1 + u32::from(may_add))? };
        let white =
            self.analyse(&record, limits, stop).into_iter().next().ok_or("there is no move")?;
        Ok(match white.score {
            score if may_add && score.abs() < EVEN_OPENING => {
                Swap2::Places(self.balance(game, (true, 0), 1, stop)?)
            }
            ..0.0 => Swap2::TakesBlack,
            _ => Swap2::Places(first_point(&white).into_iter().collect()),
        })
    }

    /// Thinks about the opponent's move until `stop`.
    pub(super) fn ponder(&mut self, stop: Stop<'_>) {
        let record = self.game.as_ref().and_then(|game| self.ongoing(game));
        if record.is_some() && self.engine.settings.level >= Gomoku::LEVELS.len() {
            let depth = self.info.depth.map(|depth| depth.saturating_add(1));
            self.engine.analyse(
                record.as_ref(),
                Limits { depth, ..Limits::default() },
                stop,
                &mut |_| {},
            );
        }
    }
}
