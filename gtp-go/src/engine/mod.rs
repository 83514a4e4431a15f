//! A player: the game, the clocks and the search. It holds no protocol text.

mod budget;
mod catch_up;
mod choice;
mod judge;
mod level;
mod oversight;
mod preferences;
mod resign;
mod settings;
mod status;
mod verdict;

use std::sync::Arc;
use std::time::Duration;
use std::{fmt, thread};

use common::clock::Clock;
use common::go::{Board, Game, IllegalMove, Move, Rules, Size};
use common::protocol::{Stop, Timed};
use common::{ByColor, Color};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use self::budget::Budget;
use self::choice::Choice;
use self::judge::Judge;
pub use self::level::{Level, LevelError};
pub(crate) use self::preferences::Preferences;
pub use self::settings::{Manner, Settings};
pub use self::verdict::Verdict;
use crate::net::{Description, Evaluator, Features, Network, Passes, Prediction, Runner, Symmetry};
use crate::problem::{self, Allowance, NoProblem, Solution};
use crate::search::{Ban, Candidate, Findings, Limits, MoveSet, Search, Tuning, Watch};

/// The komi until a command or a record gives one.
pub const DEFAULT_KOMI: f64 = 7.5;
/// The multiplications a second that a thread is taken to make, until it has been timed.
const ASSUMED_SPEED: f64 = 50e9;
/// A network that costs more than this for each point gets the built-in one as a stand-in.
/// That one costs about 1,300,000.
const SLOW_NETWORK: usize = 2_000_000;
const STAND_IN_MEMORY: usize = 16 << 20;

/// What is asked of a move, besides that it be good.
#[derive(Clone, Copy, Debug, Default)]
pub struct Request<'a> {
    /// Capture every dead stone before passing, and do not resign.
    pub clean_up: bool,
    /// Moves to stay away from.
    pub bans: &'a [Ban],
}

/// What the engine does with its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// A legal move.
    Move(Move),
    /// It gives up.
    Resign,
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Decision::Move(mv) => mv.fmt(f),
            Decision::Resign => f.write_str("resign"),
        }
    }
}

/// How one side's last decisions found the game.
#[derive(Clone, Copy, Default)]
struct Mood {
    win_rate: f32,
    /// How many of them in a row were made in a lost position, if they were made here.
    hopeless: Option<u32>,
}

/// What the engine thought of its last decision.
pub(crate) struct Thought {
    pub visits: u32,
    pub outlook: Candidate,
    /// The move, and what should follow.
    pub line: Vec<Move>,
}

/// A Go engine.
pub struct Engine {
    settings: Settings,
    preferences: Preferences,
    network: Arc<Network>,
    search: Search,
    /// Moves when the clock leaves no time for a slow network.
    stand_in: Option<Search>,
    judge: Judge,
    rng: Xoshiro256PlusPlus,
    game: Game,
    clocks: ByColor<Clock>,
    moods: ByColor<Mood>,
    /// The engine has moved and the opponent has not answered.
    waiting: bool,
    /// The move that the engine has just chosen without making it.
    proposed: Option<(Color, Move)>,
    thought: Option<Thought>,
    /// Whether each move's win rate goes to standard error, for gtp2ogs to post in the chat.
    pub chat: bool,
    /// How it presents itself to a GUI.
    pub manner: Manner,
}

impl Engine {
    /// An engine with an empty 19x19 board.
    pub fn new(network: Network, settings: Settings) -> Engine {
        Engine::with_preferences(network, settings, Preferences::default())
    }

    pub(crate) fn with_preferences(
        network: Network,
        settings: Settings,
        preferences: Preferences,
    ) -> Engine {
        let network = Arc::new(network);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(settings.seed.unwrap_or_else(rand::random));
        let mut search = preferences.search(&network, &settings);
        search.seed = rng.random();
        let stand_in = (network.cost() > SLOW_NETWORK).then(|| {
            let small = Arc::new(Network::new(Description::built_in()));
            Search::new([Runner::new(Arc::clone(&small))], &small.encoder(), STAND_IN_MEMORY)
        });
        Engine {
            stand_in,
            judge: Judge::new(&network),
            game: Game::new(Size::MAX, settings.rules, DEFAULT_KOMI),
            settings,
            preferences,
            network,
            search,
            rng,
            clocks: ByColor::default(),
            moods: ByColor::default(),
            waiting: false,
            proposed: None,
            thought: None,
            chat: false,
            manner: Manner::default(),
        }
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The options. A change holds from the next move, but the threads, the memory and the seed
    /// are fixed at the start, and the rules then belong to the game.
    pub fn settings(&mut self) -> &mut Settings {
        &mut self.settings
    }

    /// Replaces the game and refills the clocks.
    pub fn start(&mut self, game: Game) {
        self.game = game;
        self.set_komi(self.game.komi);
        Color::BOTH.into_iter().for_each(|color| self.clocks[color].refill());
        (self.moods, self.waiting) = (ByColor::default(), false);
    }

    /// Starts from this board with Black to move. Komi, rules and time control stay.
    pub fn start_from(&mut self, board: Board) {
        self.start(Game::from_position(board, Color::Black, self.game.rules, self.game.komi));
    }

    /// Changes the komi of this game and later ones.
    pub fn set_komi(&mut self, komi: f64) {
        self.game.komi = self.preferences.forced_komi.unwrap_or(komi);
    }

    /// Changes the rules of this game and later ones. Moves already made stand.
    pub fn set_rules(&mut self, rules: Rules) {
        self.game.rules = rules;
    }

    /// Gives the turn to `color` without a move.
    pub fn set_to_move(&mut self, color: Color) {
        self.game.set_to_move(color);
    }

    /// Makes moves that someone else chose: all of them, or if one is illegal, none.
    pub fn play(&mut self, moves: &[(Color, Move)]) -> Result<(), IllegalMove> {
        for (made, &(color, mv)) in moves.iter().enumerate() {
            let outcome = match self.game.play(color, mv) {
                Err(_) if self.settings.lenient => self.game.play_leniently(color, mv),
                outcome => outcome,
            };
            outcome.inspect_err(|_| (0..made).for_each(|_| _ = self.game.undo()))?;
        }
        self.waiting = self.proposed.take().is_some_and(|proposed| moves == [proposed]);
        Ok(())
    }

    /// Takes back the last move and returns it, if there is one.
    pub fn undo(&mut self) -> Option<(Color, Move)> {
        let undone = self.game.undo()?;
        (self.moods, self.waiting) = (ByColor::default(), false);
        Some(undone)
    }

    /// Chooses a move for `color` and makes it, or resigns. `watch` also sees the search's end.
    pub fn generate(
        &mut self,
        color: Color,
        Request { clean_up, bans }: Request<'_>,
        stop: Stop<'_>,
        watch: &mut Watch<'_>,
    ) -> Decision {
        let budget =
            self.budget(&self.clocks[color], &self.settings).after(self.moods[color].win_rate);
        let game = &self.to_search(color, clean_up);
        let may_resign = self.settings.resign && self.settings.level.may_resign() && !clean_up;
        let earlier = self.moods[color].hopeless.unwrap_or_else(|| {
            let worth_it = may_resign && budget.affords(2 * resign::PATIENCE);
            if worth_it { resign::recall(game, |game| self.glance(game)) } else { 0 }
        });
        let search =
            self.stand_in.as_mut().filter(|_| budget.is_hurried()).unwrap_or(&mut self.search);
        search.prepare(bans, Tuning { whole_policy: watch.is_on(), ..self.preferences.tuning });
        let offered = MoveSet::all(game).unbanned(bans, color, 0);
        let (judge, chance) = (&mut self.judge, Some((&mut self.rng, self.settings.level)));
        let best = Choice { search, judge, game, offered, budget, chance, stop, watch }.make();
        self.thought = search.findings().map(|findings| {
            watch.show(findings);
            let line = findings.line(best.mv).into_iter().map(|(mv, _)| mv).collect();
            Thought { visits: findings.visits(), outlook: best, line }
        });

        let Candidate { mv, visits, win_rate, lead, .. } = best;
        log::info!("{color} {mv}: {visits} visits, win rate {win_rate:.3}, lead {lead:.1}");
        self.clocks[color].spend(budget.start.elapsed() + self.settings.lag);

        let hopeless = if resign::hopeless(game, &best) { earlier + 1 } else { 0 };
        self.moods[color] = Mood { win_rate, hopeless: Some(hopeless) };
        // A game that has come as far as a pass is counted.
        if may_resign && mv != Move::Pass && hopeless >= resign::PATIENCE {
            return Decision::Resign;
        }
        self.game.play(color, mv).expect("the search offers legal moves only");
        // A slow network could not stop pondering in time.
        self.waiting = self.game.passes() < 2 && !budget.is_hurried();
        Decision::Move(mv)
    }

    /// As [`Engine::generate`], but the move is not made. If it is then played, pondering begins.
    /// With `is_cancellable`, a stop gives no decision, and the clock is not charged.
    pub(crate) fn propose(
        &mut self,
        color: Color,
        request: Request<'_>,
        (stop, is_cancellable): (Stop<'_>, bool),
        watch: &mut Watch<'_>,
    ) -> Option<Decision> {
        let (clocks, moods) = (self.clocks, self.moods);
        let decision = self.generate(color, request, stop, watch);
        self.proposed = None;
        if let Decision::Move(mv) = decision {
            self.game.undo();
            self.proposed = self.waiting.then_some((color, mv));
        }
        // Asking twice about one position must not count as two hopeless moves.
        (self.waiting, self.moods[color].hopeless) = (false, None);
        if is_cancellable && stop.requested() {
            (self.clocks, self.moods, self.proposed) = (clocks, moods, None);
            return None;
        }
        Some(decision)
    }

    /// What the engine thought of its last decision.
    pub(crate) fn thought(&self) -> Option<&Thought> {
        self.thought.as_ref()
    }

    /// The move that `color` would make, found without chance or memory, and not made.
    pub fn suggest(&mut self, color: Color, stop: Stop<'_>) -> Move {
        let budget = self.budget(&self.clocks[color], &self.settings);
        let game = &self.to_search(color, false);
        self.search.prepare(&[], self.preferences.tuning);
        self.search.forget();
        let seed = std::mem::take(&mut self.search.seed);
        let (search, judge, watch) = (&mut self.search, &mut self.judge, &mut Watch::none());
        let offered = MoveSet::all(game);
        let best =
            Choice { search, judge, game, offered, budget, chance: None, stop, watch }.make();
        self.search.seed = seed;
        best.mv
    }

    /// Searches with `color` to move until `stop`. With the memory full it only goes on reporting.
    pub fn analyse(
        &mut self,
        color: Color,
        bans: &[Ban],
        stop: Stop<'_>,
        watch: &mut Watch<'_>,
    ) -> Findings<'_> {
        let game = self.to_search(color, false);
        self.search.prepare(bans, self.preferences.for_analysis());
        let findings =
            self.search.run_watched(&game, MoveSet::all(&game), Limits::default(), stop, watch);
        while !stop.requested() {
            thread::sleep(Duration::from_millis(2));
            watch.show_if_due(findings);
        }
        findings
    }

    /// Searches the position at full strength, for as long as a move without a clock may take.
    pub fn study(&mut self, stop: Stop<'_>, watch: &mut Watch<'_>) -> Findings<'_> {
        let game = self.to_search(self.game.to_move(), false);
        let settings = Settings { level: Level::FULL, ..self.settings };
        let limits =
            Limits { thrifty: false, ..self.budget(&Clock::default(), &settings).share(1.0) };
        self.search.prepare(&[], self.preferences.tuning);
        self.search.run_watched(&game, MoveSet::all(&game), limits, stop, watch)
    }

    /// Thinks about the opponent's move until `stop`, if pondering is on and one is due.
    pub fn ponder(&mut self, stop: Stop<'_>) {
        if self.settings.ponder && self.settings.level == Level::FULL && self.waiting {
            let game = self.to_search(self.game.to_move(), false);
            self.search.prepare(&[], self.preferences.tuning.favouring(game.to_move().opponent()));
            self.search.run(
                &game,
                choice::useful_moves(&game),
                self.preferences.for_pondering(),
                stop,
            );
        }
    }

    /// Ponders no more until the engine has moved again.
    pub fn rest(&mut self) {
        self.waiting = false;
    }

    /// Judges the position as final. Asking again gives the same verdict.
    pub fn verdict(&mut self) -> Verdict {
        self.judge.verdict(&self.game)
    }

    /// Solves the problem on the board for `color`, in as long as a move without a clock may take.
    pub fn solve(&self, color: Color, stop: Stop<'_>) -> Result<Solution, NoProblem> {
        let settings = Settings { level: Level::FULL, ..self.settings };
        let Budget { time, visits, .. } = self.budget(&Clock::default(), &settings);
        let allowance = Allowance { time, visits, memory: settings.memory, stop };
        problem::solve(&self.network, &self.to_search(color, false), allowance)
    }

    /// The network's own opinion with `color` to move, and the features that it was given.
    pub fn raw(&self, color: Color, symmetries: &[Symmetry]) -> (Features, Vec<Prediction>) {
        let mut game = self.game.clone();
        game.set_to_move(color);
        let features = self.network.encoder().encode(&game, Passes::AsPlayed);
        let mut runner = Runner::new(Arc::clone(&self.network));
        let predictions = symmetries.iter().map(|&s| runner.evaluate_under(s, &features)).collect();
        (features, predictions)
    }

    /// Drops the search tree and the cached evaluations.
    pub fn forget(&mut self) {
        self.search.forget();
    }

    /// The network's first impression. It leaves the search's tree alone.
    fn glance(&self, game: &Game) -> Prediction {
        let features = self.network.encoder().encode(game, Passes::Resumed);
        Runner::new(Arc::clone(&self.network)).evaluate(&features)
    }

    fn budget(&self, clock: &Clock, settings: &Settings) -> Budget {
        let size = self.game.size();
        let assumed =
            Duration::from_secs_f64((self.network.cost() * size.area()) as f64 / ASSUMED_SPEED);
        let settings = &Settings { visits: self.preferences.visits(settings), ..*settings };
        Budget::new(&self.game, clock, settings, self.search.pace(size).unwrap_or(assumed))
    }

    fn to_search(&self, color: Color, clean_up: bool) -> Game {
        let mut game = self.game.clone();
        game.set_to_move(color);
        game.rules.friendly_pass &= !(clean_up || self.settings.capture_dead);
        game
    }
}

impl Timed for Engine {
    fn clocks(&mut self) -> &mut ByColor<Clock> {
        &mut self.clocks
    }
}

#[cfg(test)]
mod tests {
    use common::clock::TimeControl;

    use super::*;

    /// Some controllers never send `time_left`.
    #[test]
    fn a_move_and_its_lag_are_charged_to_the_mover_alone() {
        let (hour, lag) = (Duration::from_hours(1), Duration::from_mins(10));
        let settings = Settings { visits: Some(2), lag, ..Settings::default() };
        let mut engine = Engine::new(Network::new(Description::built_in()), settings);
        engine.clocks = ByColor::from_fn(|_| Clock::new(TimeControl::Absolute(hour)));
        engine.generate(Color::White, Request::default(), Stop::NEVER, &mut Watch::none());
        assert!(engine.clocks[Color::White].allowance().unwrap() < hour - lag);
        assert_eq!(engine.clocks[Color::Black].allowance(), Some(hour));
    }
}
