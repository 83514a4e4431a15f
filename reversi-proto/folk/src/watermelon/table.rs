//! Perfect play from the solver's table.
//!
//! The table knows nothing of the draws by repetition and by quiet moves. Where one of those might
//! come before the end that the table promises, a search through the table's wins settles it.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use boyi_engine::alpha_beta::PROVEN;
use boyi_engine::player::{Alarm, Analysis, Certainty, Limits, Line};
use boyi_engine::retrograde::Value;
use boyi_engine::tablebase::{Format, Tablebase, Unusable};
use common::games::watermelon::Watermelon;
use common::grid::Step;
use common::model::{Playable, Record, Seat, quiet};

use super::solver::{Index, value};

/// The file that holds what [`solve`](super::solve) returns.
pub const FORMAT: Format = Format { game: Watermelon::NAME, version: 1 };

/// The search gives up after this many positions. The table's result is then only likely.
const MOST_POSITIONS: usize = 20_000;
const LIKELY: f32 = PROVEN / 2.0;

/// A move, where it leads, and its value for the side that makes it.
type Choice = (Step, Watermelon, Value);

/// An open table.
pub struct Table {
    file: Tablebase,
    index: Index,
    most_pieces: usize,
}

impl Table {
    /// Opens a file of the [`FORMAT`].
    pub fn open(path: &Path) -> Result<Table, Unusable> {
        let (file, index) = (FORMAT.open(path)?, Index::new());
        let fitting = index.lengths.iter().find(|&&(_, length)| length as u64 == file.positions());
        let &(most_pieces, _) = fitting.ok_or(Unusable::Length)?;
        Ok(Table { file, index, most_pieces })
    }

    /// Whether it holds this position, and so all that can follow.
    pub fn covers(&self, position: &Watermelon) -> bool {
        position.pieces().iter().all(|side| side.count_ones() as usize <= self.most_pieces)
    }

    /// The value of a position that it covers, if there were no draws by repetition or by quiet moves.
    pub fn value(&mut self, position: &Watermelon) -> io::Result<Value> {
        if position.is_lost() {
            return Ok(Value::Loss(0));
        }
        let [own, other] = position.pieces();
        let number = self.index.numbers(own, other).next().expect("some symmetry fits");
        self.file.get(number as u64).map(value)
    }

    /// The moves, best first.
    fn choices(&mut self, position: &Watermelon) -> io::Result<Vec<Choice>> {
        let mut choices = Vec::new();
        for step in position.moves() {
            let next = position.after(step);
            choices.push((step, next, self.value(&next)?.before()));
        }
        choices.sort_by_key(|&(_, _, value)| std::cmp::Reverse(value));
        Ok(choices)
    }

    /// The move, and both sides' best from there to the end of a decided game.
    fn variation(&mut self, (step, mut position, value): Choice) -> io::Result<Vec<Step>> {
        let mut moves = vec![step];
        while Some(moves.len() as u32) < value.plies()
            && let Some(&(step, next, _)) = self.choices(&position)?.first()
        {
            moves.push(step);
            position = next;
        }
        Ok(moves)
    }

    /// Wins by the shortest way and loses by the longest. Drawing moves keep their order in
    /// `promising`, and one that ends the game comes last.
    pub(super) fn analyse(
        &mut self,
        record: &Record<Watermelon>,
        promising: &[Step],
        limits: Limits,
        alarm: Alarm<'_>,
    ) -> io::Result<Analysis<Watermelon>> {
        let position = record.position();
        let choices =
            if record.standing().is_some() { Vec::new() } else { self.choices(position)? };
        let (mut draws, mut ranked) = (Draws::new(self, record, alarm)?, Vec::new());
        for choice @ (step, next, value) in choices {
            let (sign, length) = match value {
                Value::Win(plies) => (1, i64::from(plies)),
                Value::Loss(plies) => (-1, -i64::from(plies)),
                Value::Draw => (0, 0),
            };
            let holds = if sign == 0 { Some(false) } else { draws.holds(self, choice)? };
            let is_exact = sign != 0 && draws.is_out_of_reach(choice);
            let place = promising.iter().take_while(|&&better| better != step).count();
            let (rank, score) = match holds {
                Some(true) => ((-2 * sign, length), PROVEN * sign as f32),
                None => ((-sign, length), LIKELY * sign as f32),
                Some(false) if draws.is_drawn(&next) => ((0, i64::MAX), 0.0),
                Some(false) => ((0, place as i64), 0.0),
            };
            let moves = if is_exact { self.variation(choice)? } else { vec![step] };
            let certainty = if holds.is_some() { Certainty::Proven } else { Certainty::Estimate };
            let plies = value.plies().filter(|_| is_exact);
            ranked.push((rank, Line { moves, score, depth: plies.unwrap_or(1), certainty, plies }));
        }
        let analysis = Analysis::from_ranked(ranked, limits, true);
        let solved = analysis.lines.first().is_some_and(|best| best.verdict().is_some());
        Ok(Analysis { solved, ..analysis })
    }
}

/// The draws that lie in wait in one game.
struct Draws<'a> {
    /// The positions that would be third repetitions, with the table's values.
    repetitions: Vec<(Watermelon, Value)>,
    /// Whether the table's result holds, for the positions that have been searched.
    searched: HashMap<Watermelon, bool>,
    alarm: Alarm<'a>,
}

/// Who wins a decided position.
fn winner(position: &Watermelon, value: Value) -> Seat {
    if value > Value::Draw { position.seat_to_move() } else { position.seat_to_move().next(2) }
}

impl<'a> Draws<'a> {
    fn new(
        table: &mut Table,
        record: &Record<Watermelon>,
        alarm: Alarm<'a>,
    ) -> io::Result<Draws<'a>> {
        let repetitions = record.about_to_draw(record.position().quiet_moves().into()).into_iter();
        let repetitions = repetitions.map(|position| Ok((*position, table.value(position)?)));
        Ok(Draws {
            repetitions: repetitions.collect::<io::Result<_>>()?,
            searched: HashMap::new(),
            alarm,
        })
    }

    fn is_drawn(&self, position: &Watermelon) -> bool {
        position.quiet_moves() == quiet::LIMIT
            || self.repetitions.iter().any(|(old, _)| position.repeats(old))
    }

    /// Whether the shortest win after a decided move surely meets no draw. It repeats nothing itself,
    /// and passes only through positions that are won sooner. After a capture, no win is too long.
    fn is_out_of_reach(&self, (_, next, value): Choice) -> bool {
        let (plies, loser) = (value.plies().unwrap_or(0), winner(&next, value));
        let is_in_the_way = |&(ref old, old_value): &(Watermelon, Value)| {
            old_value.plies().is_some_and(|sooner| sooner < plies)
                && winner(old, old_value) != loser
        };
        let is_in_time = u32::from(next.quiet_moves()) + plies - 1 <= quiet::LIMIT.into();
        next.quiet_moves() == 0 || (is_in_time && !self.repetitions.iter().any(is_in_the_way))
    }

    /// Whether a move that the table calls won or lost is so, and not drawn, if that can be found out.
    fn holds(
        &mut self,
        table: &mut Table,
        choice @ (_, next, value): Choice,
    ) -> io::Result<Option<bool>> {
        if self.is_drawn(&next) || self.is_out_of_reach(choice) {
            return Ok(Some(!self.is_drawn(&next)));
        } else if let Some(&holds) = self.searched.get(&next) {
            return Ok(Some(holds));
        } else if self.searched.len() >= MOST_POSITIONS || self.alarm.has_rung() {
            return Ok(None);
        }
        // The winner needs one reply that holds, and the loser one that does not.
        let winner_replies = value < Value::Draw;
        let mut holds = !winner_replies;
        for reply in table.choices(&next)? {
            if holds == winner_replies || (winner_replies && reply.2 <= Value::Draw) {
                break;
            }
            let Some(result) = self.holds(table, reply)? else { return Ok(None) };
            holds = result;
        }
        self.searched.insert(next, holds);
        Ok(Some(holds))
    }
}
