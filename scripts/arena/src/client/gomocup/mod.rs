//! Gomocup's protocol, which is Piskvork's. A point is `x,y`: its column and its row, from 0.

mod reply;

use std::collections::VecDeque;
use std::fmt::Display;
use std::time::Duration;

use common::clock::{Clock, TimeControl};
use common::games::gomoku::{Move, Phase, Point, Position};
use common::model::{self, Playable, Table};

use self::reply::{Pair, Reply};
use super::clocks::safe_time;
use super::process::{Heard, Process};
use super::{Engine, Fault, Request, expected_line, is_move};

/// The protocol has no way to leave it to the engine. This is what our own take by default.
const MOVE_TIME_WITHOUT_CLOCK: Duration = Duration::from_secs(2);
/// As `time_left`, this means no limit.
const UNLIMITED_MILLISECONDS: u128 = i32::MAX as u128;
/// Gomocup's own limit.
const MEMORY_BYTES: usize = 350 << 20;
const PING_WAIT: Duration = Duration::from_secs(1);
const PINGS: usize = 10;

/// A stone, and whether it is of the colour that is to be played.
type Stone = (Point, bool);

pub struct Gomocup {
    process: Process,
    /// An empty board with the game's rule and size.
    start: Position,
    answers_about: bool,
    /// Whether it has refused a `SWAP2BOARD`, as Rapfi does unless the stones are given as in `BOARD`.
    wants_owners: bool,
    /// The stones on the engine's own board, if that is certain.
    known: Option<Vec<Stone>>,
    /// The rest of an answer in Swap2, each move with the number of those before it.
    planned: VecDeque<(usize, Move)>,
}

impl Gomocup {
    pub fn new(process: Process, start: Position) -> Gomocup {
        Gomocup {
            process,
            start,
            answers_about: false,
            wants_owners: false,
            known: None,
            planned: VecDeque::new(),
        }
    }

    /// Sends a command and waits for a reply that `accept` takes. Some engines complain of an `INFO`
    /// and then carry on, so a refusal counts only if nothing follows it.
    fn ask<T>(
        &mut self,
        command: &str,
        clock: Option<Duration>,
        (example, is_misshapen): (&str, &dyn Fn(&str) -> bool),
        mut accept: impl FnMut(Reply) -> Option<T>,
    ) -> Result<T, Fault> {
        self.process.send(command);
        let mut refusal = None;
        let answer = self.process.listen(clock, expected_line(example), |line| {
            let reply = reply::parse(line);
            self.answers_about |= reply == Some(Reply::About);
            if reply == Some(Reply::Refusal) {
                refusal = Some(line.to_owned());
            }
            match reply {
                Some(Reply::Remark) => Heard::Remark,
                Some(reply) if let Some(answer) = accept(reply.clone()) => Heard::Reply(answer),
                Some(Reply::About | Reply::Ok) => Heard::Remark,
                Some(_) => Heard::Misshapen,
                None if line.is_empty() => Heard::Remark,
                None if is_misshapen(line) => Heard::Misshapen,
                None => Heard::Noise,
            }
        });
        match (answer, refusal) {
            (Err(Fault::Misshapen { command, .. }), Some(line)) => {
                Err(Fault::Refused(command, line))
            }
            (answer, _) => answer,
        }
    }

    /// Some engines drop a command that comes just after their move. Once they have answered another,
    /// they are listening again.
    fn ping(&mut self) -> Result<(), Fault> {
        for _ in 0..if self.answers_about { PINGS } else { 0 } {
            let is_about = |reply| (reply == Reply::About).then_some(());
            match self.ask("ABOUT", Some(PING_WAIT), ("name=\"...\"", &|_| false), is_about) {
                Err(Fault::OutOfTime | Fault::Misshapen { .. } | Fault::Refused(..)) => {}
                answered => return answered,
            }
        }
        Ok(())
    }

    fn clear(&mut self) -> Result<(), Fault> {
        (self.known, self.planned) = (Some(Vec::new()), VecDeque::new());
        let command = format!("START {}", self.start.size().columns());
        self.ask(&command, None, ("OK", &|_| false), |reply| (reply == Reply::Ok).then_some(()))
    }

    fn tell(&mut self, key: &str, value: impl Display) {
        self.process.send(&format!("INFO {key} {value}"));
    }

    /// The protocol knows a time for the game and one for a move. In overtime only the second holds.
    fn tell_clock(&mut self, Request { control, clock, .. }: Request) {
        let turn = safe_time(control, clock).unwrap_or(MOVE_TIME_WITHOUT_CLOCK);
        let turn = turn.as_millis().min(UNLIMITED_MILLISECONDS - 1);
        let (game, left) = match clock.reading() {
            Some((_, 0)) => {
                let whole = safe_time(control, Clock::new(control));
                (whole.unwrap_or_default().as_millis().clamp(turn, UNLIMITED_MILLISECONDS), turn)
            }
            _ => (0, UNLIMITED_MILLISECONDS),
        };
        self.tell("timeout_match", game);
        self.tell("timeout_turn", turn);
        self.tell("time_left", left);
    }

    /// An ordinary move, and the time that it took.
    fn place(
        &mut self,
        table: &dyn Table,
        mut stones: Vec<Stone>,
        clock: Option<Duration>,
    ) -> Result<(Move, Duration), Fault> {
        let command = match (self.known.take(), stones.split_last()) {
            (Some(known), None) if known.is_empty() => "BEGIN".to_owned(),
            (Some(known), Some((&(last, false), before))) if known == before => {
                format!("TURN {}", written(last))
            }
            _ => listing("BOARD", &stones, true),
        };
        let is_misshapen = |line: &str| is_move(table, line.trim_start_matches('='));
        let accept = |reply| match reply {
            Reply::Points(pairs) if pairs.len() == 1 => Some((pairs[0], true)),
            Reply::Suggestion(pair) => Some((pair, false)),
            _ => None,
        };
        let (pair, is_made) = self.ask(&command, clock, ("7,7", &is_misshapen), accept)?;
        let (point, taken) = (self.point(pair)?, self.process.waited());
        if !is_made {
            self.ask(&format!("PLAY {}", written(point)), None, ("7,7", &is_misshapen), accept)?;
        }
        stones.push((point, true));
        self.known = Some(stones);
        Ok((Move::Place(point), taken))
    }

    /// The moves that make up one decision in Swap2.
    fn decide(&mut self, stones: &[Stone], clock: Option<Duration>) -> Result<Vec<Move>, Fault> {
        self.known = None;
        // Whoever chooses has the white stones after three, and the black ones after five.
        let accept = |reply| match (stones.len(), reply) {
            (0, Reply::Points(pairs)) if pairs.len() == 3 => Some((None, pairs)),
            (3, Reply::Swap) => Some((Some(Move::Swap), Vec::new())),
            (3, Reply::Points(pairs)) if pairs.len() == 1 => Some((Some(Move::Keep), pairs)),
            (3, Reply::Points(pairs)) if pairs.len() == 2 => Some((Some(Move::Add), pairs)),
            (5, Reply::Swap) => Some((Some(Move::Keep), Vec::new())),
            (5, Reply::Points(pairs)) if pairs.len() == 1 => Some((Some(Move::Swap), pairs)),
            _ => None,
        };
        let example = if stones.is_empty() { "7,7 8,7 9,9" } else { "SWAP" };
        let (choice, pairs) = loop {
            let command = listing("SWAP2BOARD", stones, self.wants_owners);
            match self.ask(&command, clock, (example, &|_| false), accept) {
                Err(Fault::Refused(..)) if !self.wants_owners => self.wants_owners = true,
                answer => break answer?,
            }
        };
        let places = pairs.into_iter().map(|pair| self.point(pair).map(Move::Place));
        choice.map(Ok).into_iter().chain(places).collect()
    }

    fn point(&self, (x, y): Pair) -> Result<Point, Fault> {
        let cell = usize::try_from(x).ok().zip(usize::try_from(y).ok());
        cell.and_then(|(column, row)| self.start.size().point(column, row)).ok_or_else(|| {
            let point = format!("{x},{y}");
            let why = model::WORDS.say("off-board").with("point", &point);
            Fault::Illegal(point, why)
        })
    }
}

fn written(point: Point) -> String {
    let (x, y) = point.cell();
    format!("{x},{y}")
}

/// A command with a line for each stone.
fn listing(name: &str, stones: &[Stone], with_owners: bool) -> String {
    let line = |&(point, is_own): &Stone| match with_owners {
        true => format!("{},{}\n", written(point), if is_own { 1 } else { 2 }),
        false => format!("{}\n", written(point)),
    };
    format!("{name}\n{}DONE", stones.iter().map(line).collect::<String>())
}

/// The stones in the order of play, which engines need for Renju. Those of a set position come first,
/// with the colours in turn.
fn stones_in_order(position: &Position, table: &dyn Table) -> Vec<Stone> {
    let played: Vec<Point> = table.moves().iter().filter_map(|mv| mv.text.parse().ok()).collect();
    let mut by_age = Vec::new();
    for (color, is_own) in
        [(position.next_stone(), true), (position.next_stone().opponent(), false)]
    {
        let mut points: Vec<Point> = position.board().stones(color).collect();
        points.sort_by_cached_key(|point| played.iter().position(|other| other == point));
        by_age
            .extend(points.into_iter().rev().enumerate().map(|(age, point)| (age, is_own, point)));
    }
    by_age.sort();
    by_age.into_iter().rev().map(|(_, is_own, point)| (point, is_own)).collect()
}

impl Engine for Gomocup {
    fn greet(&mut self, _: &dyn Table) -> Result<(), Fault> {
        // Not all answer this, so it is not waited for.
        self.process.send("ABOUT");
        self.clear()
    }

    fn new_game(&mut self, _: &dyn Table, control: TimeControl) -> Result<(), Fault> {
        self.ping()?;
        self.clear()?;
        self.tell("rule", self.start.rule().code());
        self.tell("max_memory", MEMORY_BYTES);
        if let TimeControl::Fischer { increment, .. } = control {
            self.tell("time_increment", increment.as_millis());
        }
        Ok(())
    }

    fn generate(
        &mut self,
        table: &dyn Table,
        request: Request,
    ) -> Result<(String, Duration), Fault> {
        let made = table.moves().len();
        match self.planned.pop_front() {
            Some((before, mv)) if before == made => return Ok((mv.to_string(), Duration::ZERO)),
            _ => self.planned.clear(),
        }
        let position = self.start.read_position(&table.position());
        let position = position.expect("the table is of this game, and reads what it writes");
        let stones = stones_in_order(&position, table);
        self.ping()?;
        self.tell_clock(request);
        // An opening that stops within one of Swap2's turns is finished by ordinary moves.
        let opens = position.phase() == Phase::Opening && stones.is_empty();
        if !opens && position.choices().is_empty() {
            let (mv, taken) = self.place(table, stones, request.time_limit())?;
            return Ok((mv.to_string(), taken));
        }
        self.planned = (made..).zip(self.decide(&stones, request.time_limit())?).collect();
        let (_, first) = self.planned.pop_front().expect("a decision has a move");
        Ok((first.to_string(), self.process.waited()))
    }
}
