//! What `INFO` lines set, and the time and memory that follow from it.

use std::time::{Duration, Instant};

use boyi_engine::engine::DEFAULT_MOVE_TIME;
use common::games::gomoku::Rule;

/// What a move costs beyond its search: pipes, and Windows's coarse clock.
const LAG: Duration = Duration::from_millis(25);
/// This part of a move's limit is kept back as well.
const SAFETY_PART: u32 = 50;
/// The end of a game's time is kept for the moves that are made at once, each of which is allowed
/// this much, with one [`LAG`] for every few.
const QUICK_MOVE: Duration = Duration::from_millis(4);
/// A hard move may take this many usual shares of the clock, but only that part of all that is left.
const HARD_MOVE_SHARES: u32 = 3;
/// `time_left` for a game without a limit.
const ENDLESS: i64 = i32::MAX as i64;
/// No limit of time is taken to be longer than this.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);
/// The memory that the program needs besides its table, and what each thread adds.
const PROGRAM_BYTES: usize = 18 << 20;
const THREAD_BYTES: usize = 2 << 20;
/// Where a manager has allowed the memory, moves this long get a table this large.
const LONG_MOVE: Duration = Duration::from_secs(3);
const LARGE_TABLE_BYTES: usize = 256 << 20;
/// The largest table is 2 to this power of kilobytes.
pub const TABLE_POWER: u32 = 25;

/// The values of the keys. They last from game to game.
#[derive(Debug, Default)]
pub struct Info {
    pub rule: Rule,
    pub turn_time: Option<Duration>,
    match_time: Option<Duration>,
    increment: Duration,
    /// As the manager last said, less what was used since.
    time_left: Option<Duration>,
    /// Whether the manager has said it since the last move.
    is_time_fresh: bool,
    memory: Option<usize>,
    table_bytes: Option<usize>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub threads: usize,
    pub ponders: bool,
    pub detail: i64,
    /// The keys whose last value was refused, with the reasons.
    refused: Vec<(String, String)>,
}

/// Yixin-Board's 2 is Renju. Gomocup's continuous games, which it stood for, are not played.
fn rule(code: i64) -> Option<Rule> {
    let listed = Rule::ALL.into_iter().find(|rule| i64::from(rule.code()) == code);
    listed.or([2, 5].contains(&code).then_some(Rule::Renju))
}

impl Info {
    /// The values that the command line gave.
    pub fn new(rule: Rule, turn_time: Option<Duration>, threads: usize) -> Info {
        Info { rule, turn_time, threads, ..Info::default() }
    }

    /// Sets a key. One that is unknown is ignored, and a bad value is kept for [`Info::refusal`].
    pub fn set(&mut self, key: &str, value: Option<i64>) {
        let key = key.to_ascii_lowercase();
        self.refused.retain(|(refused, _)| *refused != key);
        if let Err(why) = self.apply(&key, value) {
            self.refused.push((key, why.to_owned()));
        }
    }

    fn apply(&mut self, key: &str, value: Option<i64>) -> Result<(), &'static str> {
        let number = || value.ok_or("is not a whole number");
        let count = || number().and_then(|n| u64::try_from(n).map_err(|_| "is negative"));
        let time = || count().map(|ms| Duration::from_millis(ms).min(LONGEST));
        let limit = || number().map(|n| u64::try_from(n).ok().filter(|&n| n > 0));
        let bytes = |n: u64| usize::try_from(n).unwrap_or(usize::MAX);
        match key {
            "rule" => self.rule = rule(number()?).ok_or("must be 0, 1, 2, 4, 8 or 9")?,
            "timeout_turn" => self.turn_time = Some(time()?),
            "timeout_match" => {
                self.match_time = Some(time()?).filter(|time| !time.is_zero());
                self.refill();
            }
            "time_increment" => self.increment = time()?,
            "time_left" => {
                self.time_left = (number()? < ENDLESS).then(|| time().unwrap_or_default());
                self.is_time_fresh = true;
            }
            "max_memory" => match limit()?.map(bytes) {
                Some(..PROGRAM_BYTES) => return Err("is less than the 18 MB that are needed"),
                memory => self.memory = memory,
            },
            "hash_size" => {
                self.table_bytes = limit()?.map(|kb| bytes(kb.min(1 << TABLE_POWER) << 10))
            }
            "max_depth" => self.depth = limit()?.map(|depth| depth.try_into().unwrap_or(u32::MAX)),
            "max_node" => self.nodes = limit()?,
            "thread_num" => self.threads = bytes(count()?).clamp(1, crate::launch::MOST_THREADS),
            "pondering" => self.ponders = number()? != 0,
            "show_detail" => self.detail = number()?,
            _ => {}
        }
        Ok(())
    }

    /// Reports, once, the values that were refused.
    pub fn refusal(&mut self) -> Result<(), String> {
        let all: Vec<_> = self.refused.drain(..).map(|(key, why)| format!("{key} {why}")).collect();
        if all.is_empty() { Ok(()) } else { Err(format!("INFO {}", all.join("; "))) }
    }

    /// Fills the clock for a new game, unless the manager has just given its own reading.
    pub fn refill(&mut self) {
        if !self.is_time_fresh {
            self.time_left = self.match_time;
        }
    }

    /// Charges a move to the clock.
    pub fn spend(&mut self, start: Instant) {
        let spent = |left: Duration| left.saturating_sub(start.elapsed()) + self.increment;
        (self.time_left, self.is_time_fresh) = (self.time_left.map(spent), false);
    }

    /// The usual time for a move, and if the clock keeps what is saved, the most for a hard one.
    /// The clock is shared between `usual_moves`, but must last for `most_moves`.
    pub fn times(&self, usual_moves: u32, most_moves: u32) -> (Option<Duration>, Option<Duration>) {
        let safe = |limit: Duration| limit - (LAG + limit / SAFETY_PART).min(limit / 2);
        let turn = self.turn_time.map(safe);
        let Some(left) = self.time_left else {
            let is_unlimited = self.depth.is_none() && self.nodes.is_none();
            return (turn.or(is_unlimited.then_some(DEFAULT_MOVE_TIME)), None);
        };
        let spare =
            left.saturating_sub(QUICK_MOVE.saturating_sub(self.increment) * most_moves + 2 * LAG);
        let usual = spare / usual_moves.max(1) + self.increment;
        let most =
            (usual * HARD_MOVE_SHARES).min(spare / HARD_MOVE_SHARES + self.increment).min(spare);
        let most = turn.map_or(most, |turn| turn.min(most));
        (Some(usual.min(most)), (most > usual).then_some(most))
    }

    /// The threads and the table's bytes that fit in the memory. `usual_bytes` is the command line's.
    pub fn resources(&self, usual_bytes: usize) -> (usize, usize) {
        let spare = self.memory.map_or(usize::MAX, |memory| memory - PROGRAM_BYTES);
        let threads = self.threads.min(1 + spare / (2 * THREAD_BYTES));
        let is_long = self.memory.is_some() && self.turn_time >= Some(LONG_MOVE);
        let usual = if is_long { usual_bytes.max(LARGE_TABLE_BYTES) } else { usual_bytes };
        (threads, self.table_bytes.unwrap_or(usual).min(spare - (threads - 1) * THREAD_BYTES))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn info(pairs: &[(&str, i64)]) -> Info {
        let mut info = Info::new(Rule::Freestyle, None, 1);
        pairs.iter().for_each(|&(key, value)| info.set(key, Some(value)));
        info
    }

    fn longest(info: &Info, moves: u32) -> Duration {
        let (usual, hard) = info.times(moves.min(18), moves);
        hard.or(usual).unwrap()
    }

    #[test]
    fn zero_means_at_once_for_a_move_but_no_limit_for_a_game() {
        assert_eq!(longest(&info(&[("timeout_turn", 0)]), 100), Duration::ZERO);
        assert_eq!(
            longest(&info(&[("timeout_turn", 900), ("time_left", -5)]), 100),
            Duration::ZERO
        );
        let endless = [("timeout_turn", 1000), ("timeout_match", 0), ("time_left", ENDLESS)];
        assert_eq!(longest(&info(&endless), 100), Duration::from_millis(955));
    }

    #[test]
    fn a_game_of_hard_moves_that_fills_the_board_stays_within_both_limits() {
        for (turn, game) in [(100, 1000), (5000, 120_000), (300_000, 1_000_000), (i64::MAX, 900)] {
            let (mut info, mut left) = (info(&[("timeout_turn", turn)]), game);
            for moves in (1..=200).rev() {
                info.set("time_left", Some(left));
                let used = longest(&info, moves).as_millis() as i64 + 3;
                assert!(used < turn.min(left), "{used} ms of {turn} and {left}");
                left -= used;
            }
        }
    }

    #[test]
    fn the_table_and_the_threads_fit_in_the_memory() {
        for memory in [PROGRAM_BYTES, 20 << 20, 350 << 20] {
            let keys = [("max_memory", memory as i64), ("hash_size", 1 << 40), ("thread_num", 64)];
            let (threads, table) = info(&keys).resources(64 << 20);
            assert_eq!(PROGRAM_BYTES + (threads - 1) * THREAD_BYTES + table, memory);
        }
    }

    #[test]
    fn a_move_gets_its_share_and_the_increment_and_a_hard_one_up_to_three_times_that() {
        let ms = |count| Some(Duration::from_millis(count));
        let mut info = info(&[("time_left", 60_050), ("time_increment", 1000)]);
        assert_eq!(info.times(20, 100), (ms(4000), ms(12_000)));
        assert_eq!(info.times(4, 100), (ms(16_000), ms(21_000)));
        info.set("timeout_turn", Some(1000));
        assert_eq!(info.times(20, 100), (ms(955), None));
    }

    #[test]
    fn a_move_is_charged_to_the_clock_and_earns_the_increment() {
        let mut info = info(&[("timeout_match", 600_000), ("time_increment", 300_000)]);
        info.spend(Instant::now() - Duration::from_secs(1));
        assert!((800..899).contains(&info.time_left.unwrap().as_secs()));
        info.refill();
        assert_eq!(info.time_left, Some(Duration::from_secs(600)));
    }

    #[test]
    fn the_default_time_holds_only_without_any_other_limit() {
        let usual = |pairs| info(pairs).times(20, 100).0;
        assert_eq!(usual(&[("max_node", 0), ("time_left", ENDLESS)]), Some(DEFAULT_MOVE_TIME));
        assert_eq!([usual(&[("max_node", 50)]), usual(&[("max_depth", 5)])], [None; 2]);
    }

    #[test]
    fn a_good_value_withdraws_the_refusal_of_its_own_key_alone() {
        let mut info = info(&[("rule", 3), ("timeout_turn", -1), ("rule", 1)]);
        assert_eq!(info.refusal(), Err("INFO timeout_turn is negative".to_owned()));
    }

    #[test]
    fn the_table_grows_only_for_long_moves_within_a_stated_memory() {
        let resources = |turn, memory| {
            let keys = [("timeout_turn", turn), ("max_memory", memory), ("thread_num", 3)];
            info(&keys).resources(64 << 20)
        };
        assert_eq!(resources(5000, 350 << 20), (3, LARGE_TABLE_BYTES));
        assert_eq!([resources(1000, 350 << 20), resources(5000, 0)], [(3, 64 << 20); 2]);
        assert_eq!(resources(5000, 22 << 20), (2, 2 << 20));
    }
}
