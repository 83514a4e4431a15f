//! A player of any game: the record, the clocks, the level and the search. It holds no protocol text.

use std::time::{Duration, Instant};

use common::clock::{Clock, DEFAULT_LAG};
use common::game::{Game, IllegalMove, Record};
use common::model::{Message, Playable, Seat, Stop, WORDS};
use common::protocol::Timed;
use common::{ByColor, Color};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::player::{Analysis, Limits, Line, Player, Strength};
use crate::strategy::{MoveIn, Strategy};

/// The time for a move when there is no other limit and no clock.
pub const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(2);

/// A hard move may take the time of nearly this many usual ones.
const HARD_MOVE_SHARES: u32 = 3;
/// However little time is left, a move gets this part of it, up to the lag that its budget sets aside:
/// a millisecond is far better than none.
const LEAST_PART: u32 = 30;

/// What a user can choose at launch.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The most time for one move.
    pub move_time: Option<Duration>,
    /// The most moves to look ahead.
    pub depth: Option<u32>,
    /// From 1 to 10; other values count as the nearest of those.
    pub level: usize,
    /// Fixes every random choice.
    pub seed: Option<u64>,
    /// Whether to think on the opponent's time.
    pub ponder: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { move_time: None, depth: None, level: 10, seed: None, ponder: false }
    }
}

/// A move of the game that `P` plays.
pub type MoveOf<P> = <<P as Player>::Game as Game>::Move;

/// An engine for the game that `P` plays.
pub struct Engine<P: Strategy> {
    /// The options, which a protocol may change between moves.
    pub settings: Settings,
    clocks: ByColor<Clock>,
    further_clocks: Vec<Clock>,
    player: P,
    record: Record<P::Game>,
    /// The record's length before each move that was asked for. One may have brought a silent pass
    /// with it, or been a pass after the end, and an undo must match the request.
    undo_to: Vec<usize>,
    rng: Xoshiro256PlusPlus,
    /// The seat that the engine last chose a move for.
    own_seat: Option<Seat>,
}

impl<P: Strategy> Engine<P> {
    /// An engine at the start of a game.
    pub fn new(player: P, settings: Settings) -> Engine<P> {
        let start = player.start();
        Engine {
            settings,
            clocks: ByColor::default(),
            further_clocks: vec![Clock::default(); start.seats().saturating_sub(2)],
            player,
            record: Record::new(start),
            undo_to: Vec::new(),
            rng: Xoshiro256PlusPlus::seed_from_u64(settings.seed.unwrap_or_else(rand::random)),
            own_seat: None,
        }
    }

    /// The game so far.
    pub fn record(&self) -> &Record<P::Game> {
        &self.record
    }

    /// Replaces the game and refills the clocks.
    pub fn start(&mut self, record: Record<P::Game>) {
        self.undo_to = (0..record.moves().len()).collect();
        (self.record, self.own_seat) = (record, None);
        Color::BOTH.into_iter().for_each(|color| self.clocks[color].refill());
        self.further_clocks.iter_mut().for_each(Clock::refill);
    }

    /// Starts a new game from the usual position.
    pub fn restart(&mut self) {
        self.start(Record::new(self.player.start()));
    }

    /// The search, for commands of a game's own.
    pub fn player(&mut self) -> &mut P {
        &mut self.player
    }

    /// Makes a move, as [`Record::play_for`] does.
    pub fn play_for(&mut self, seat: Option<Seat>, mv: MoveIn<P>) -> Result<(), Message> {
        let length = self.record.moves().len();
        self.record.play_for(seat, mv).map(|()| self.undo_to.push(length))
    }

    /// Takes back the last move, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.own_seat = None;
        self.undo_to.pop().map(|length| self.record.truncate(length)).is_some()
    }

    /// The move that the level would make for `seat`, or for the side to move. It is not made.
    ///
    /// `None` means that the game is over. Without `chance` the answer is the level's best.
    pub fn choose_for(
        &mut self,
        seat: Option<Seat>,
        chance: bool,
        stop: Stop<'_>,
    ) -> Result<Option<Line<P::Game>>, Message> {
        let mut record = self.record.clone();
        let to_move = record.position().seat_to_move();
        if record.standing().is_some() {
            return Ok(None);
        } else if seat.is_some_and(|seat| seat != to_move) && !record.pass_if_forced() {
            return Err(WORDS.say("not-their-turn").about("side", to_move.name()));
        }

        let position = record.position();
        let Strength { depth, noise } = self.strength();
        let noise = if chance { noise.max(P::variety(position) / 2.0) } else { 0.0 };
        let forced = P::is_forced(position).then_some(1);
        let depth = [self.settings.depth, depth, forced].into_iter().flatten().min();
        let overtime = self.overtime(position).map(|time| Instant::now() + time);
        let limits = Limits { depth, overtime, margin: 2.0 * noise, ..self.limits(position) };
        let known = if depth.is_none() { self.player.recall(position) } else { Vec::new() };
        let analysis = if known.is_empty() {
            self.player.search(&record, limits, stop, &mut |_| {})
        } else {
            Analysis { lines: known, solved: false, nodes: 0 }
        };
        self.own_seat = chance.then_some(position.seat_to_move());

        let misjudged =
            |line: Line<_>| (line.score + noise * self.rng.random_range(-1.0..1.0), line);
        let best = analysis.lines.into_iter().map(misjudged).min_by(|a, b| b.0.total_cmp(&a.0));
        Ok(best
            .map(|(_, line)| line)
            .inspect(|line| log::info!("{line:?}, {} nodes", analysis.nodes)))
    }

    /// Chooses a move as [`Engine::choose_for`] does, makes it, and charges the clock.
    ///
    /// Once the game is over the move is the silent pass, if the game has one.
    pub fn generate_for(
        &mut self,
        seat: Option<Seat>,
        stop: Stop<'_>,
    ) -> Result<Option<MoveIn<P>>, Message> {
        let (start, mover) =
            (Instant::now(), seat.unwrap_or(self.record.position().seat_to_move()));
        let chosen = self.choose_for(seat, true, stop)?.map(|line| line.moves[0]);
        self.clock(mover).spend(start.elapsed());
        chosen.or(P::Game::SILENT_PASS).map(|mv| self.play_for(seat, mv).map(|()| mv)).transpose()
    }

    /// The limits for one move here: the options and the clock, but not the level.
    pub fn limits(&self, position: &P::Game) -> Limits {
        let default = self.settings.depth.is_none().then_some(DEFAULT_MOVE_TIME);
        let deadline = self.time_allowed(position).or(default).map(|time| Instant::now() + time);
        Limits { deadline, depth: self.settings.depth, ..Limits::default() }
    }

    /// Searches `record`, or this game if there is none, at full strength.
    pub fn analyse(
        &mut self,
        record: Option<&Record<P::Game>>,
        limits: Limits,
        stop: Stop<'_>,
        report: &mut dyn FnMut(&Analysis<P::Game>),
    ) -> Analysis<P::Game> {
        self.player.search(record.unwrap_or(&self.record), limits, stop, report)
    }

    /// The best line, if it can be proven in the time allowed.
    ///
    /// With no time given, it waits for a proof that is within reach.
    pub fn solve(&mut self, stop: Stop<'_>) -> Option<Line<P::Game>> {
        let position = self.record.position();
        let default = (!P::is_solvable(position)).then_some(DEFAULT_MOVE_TIME);
        let deadline = self.time_allowed(position).or(default).map(|time| Instant::now() + time);
        let analysis =
            self.analyse(None, Limits { deadline, ..Limits::default() }, stop, &mut |_| {});
        analysis.lines.into_iter().next().filter(|_| analysis.solved)
    }

    /// Thinks about the opponent's move until `stop`, if pondering is on and one is due.
    ///
    /// A level that looks only so far ahead does not ponder, since it would then see further.
    pub fn ponder(&mut self, stop: Stop<'_>) {
        let waiting = self.own_seat.is_some_and(|own| own != self.record.position().seat_to_move());
        if self.settings.ponder && waiting && self.strength().depth.is_none() {
            let depth = self.settings.depth.map(|depth| depth + 1);
            self.analyse(None, Limits { depth, ..Limits::default() }, stop, &mut |_| {});
        }
    }

    /// A seed for some other random choice, which `--seed` fixes too.
    pub fn new_seed(&mut self) -> u64 {
        self.rng.random()
    }

    fn strength(&self) -> Strength {
        P::LEVELS[self.settings.level.clamp(1, P::LEVELS.len()) - 1]
    }

    fn movers_clock(&self, position: &P::Game) -> &Clock {
        let seat = position.seat_to_move();
        seat.color()
            .map_or_else(|| &self.further_clocks[seat.index() - 2], |side| &self.clocks[side])
    }

    fn time_allowed(&self, position: &P::Game) -> Option<Duration> {
        let clock = self.movers_clock(position);
        let budget = clock.budget(P::moves_to_budget(position)).zip(clock.reading());
        let by_clock =
            budget.map(|(budget, (left, _))| budget.max((left / LEAST_PART).min(DEFAULT_LAG)));
        by_clock.into_iter().chain(self.settings.move_time).min()
    }

    /// What a hard move may take, if the clock can spare more than its usual share.
    fn overtime(&self, position: &P::Game) -> Option<Duration> {
        let moves = P::moves_to_budget(position) / HARD_MOVE_SHARES + 2;
        let most = self.movers_clock(position).budget(moves)?;
        let most = self.settings.move_time.map_or(most, |limit| limit.min(most));
        Some(most).filter(|&most| Some(most) > self.time_allowed(position))
    }
}

impl<P: Player> Engine<P> {
    /// As [`Engine::play_for`], for a side.
    pub fn play(&mut self, color: Option<Color>, mv: MoveOf<P>) -> Result<(), IllegalMove> {
        Ok(self.play_for(color.map(Seat::from), mv)?)
    }

    /// As [`Engine::choose_for`], for a side.
    pub fn choose(
        &mut self,
        color: Option<Color>,
        chance: bool,
        stop: Stop<'_>,
    ) -> Result<Option<Line<P::Game>>, IllegalMove> {
        Ok(self.choose_for(color.map(Seat::from), chance, stop)?)
    }

    /// As [`Engine::generate_for`], for a side.
    pub fn generate(
        &mut self,
        color: Option<Color>,
        stop: Stop<'_>,
    ) -> Result<Option<MoveOf<P>>, IllegalMove> {
        Ok(self.generate_for(color.map(Seat::from), stop)?)
    }
}

impl<P: Strategy> Timed for Engine<P> {
    fn clocks(&mut self) -> &mut ByColor<Clock> {
        &mut self.clocks
    }

    fn further_clocks(&mut self) -> &mut [Clock] {
        &mut self.further_clocks
    }
}
