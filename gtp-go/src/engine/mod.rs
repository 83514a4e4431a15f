//! A player: the game, the clocks and the search. It holds no protocol text.

mod choice;
mod resign;
mod settings;
mod verdict;

use std::sync::Arc;
use std::time::Instant;

use common::clock::Clock;
use common::go::{Board, Game, IllegalMove, Move, Rules, Size};
use common::protocol::{Stop, Timed};
use common::{ByColor, Color};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use self::choice::Budget;
pub use self::settings::Settings;
pub use self::verdict::Verdict;
use crate::net::{Evaluator, Features, Network, Passes, Prediction, Runner, Symmetry};
use crate::search::{Candidate, Limits, MoveSet, Search};

const DEFAULT_KOMI: f64 = 7.5;
/// The multiplications that a verdict may cost, about half a second's worth. It is not a time,
/// so that a position always gets the same verdict.
const VERDICT_COST: f64 = 25e9;
const VERDICT_VISITS: (u32, u32) = (4, 500);

/// What the engine does with its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// A legal move.
    Move(Move),
    /// It gives up.
    Resign,
}

/// A Go engine.
pub struct Engine {
    settings: Settings,
    network: Arc<Network>,
    search: Search,
    rng: Xoshiro256PlusPlus,
    game: Game,
    clocks: ByColor<Clock>,
    /// How many of each side's last decisions were made in a lost position.
    hopeless: ByColor<u32>,
    /// The engine has moved and the opponent has not answered.
    waiting: bool,
    /// The last board that was judged.
    judged: Option<(Game, Verdict)>,
}

impl Engine {
    /// An engine with an empty 19x19 board.
    pub fn new(network: Network, settings: Settings) -> Engine {
        let network = Arc::new(network);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(settings.seed.unwrap_or_else(rand::random));
        let runners = (0..settings.threads.get()).map(|_| Runner::new(Arc::clone(&network)));
        let mut search = Search::new(runners, &network.encoder(), settings.memory);
        search.seed = rng.random();
        Engine {
            game: Game::new(Size::MAX, settings.rules, DEFAULT_KOMI),
            settings,
            network,
            search,
            rng,
            clocks: ByColor::default(),
            hopeless: ByColor::default(),
            waiting: false,
            judged: None,
        }
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Replaces the game and refills the clocks.
    pub fn start(&mut self, game: Game) {
        self.game = game;
        Color::BOTH.into_iter().for_each(|color| self.clocks[color].refill());
        (self.hopeless, self.waiting) = (ByColor::default(), false);
    }

    /// Starts from this board with Black to move. Komi, rules and time control stay.
    pub fn start_from(&mut self, board: Board) {
        self.start(Game::from_position(board, Color::Black, self.game.rules, self.game.komi));
    }

    /// Changes the komi of this game and later ones.
    pub fn set_komi(&mut self, komi: f64) {
        self.game.komi = komi;
    }

    /// Changes the rules of this game and later ones. Moves already made stand.
    pub fn set_rules(&mut self, rules: Rules) {
        self.game.rules = rules;
    }

    /// Makes a move that someone else chose.
    pub fn play(&mut self, color: Color, mv: Move) -> Result<(), IllegalMove> {
        match self.game.play(color, mv) {
            Err(IllegalMove::Ko(_) | IllegalMove::Superko(_)) if self.settings.lenient => {
                self.game.play_leniently(color, mv)
            }
            outcome => outcome,
        }
        .map(|()| self.waiting = false)
    }

    /// Takes back the last move and returns it, if there is one.
    pub fn undo(&mut self) -> Option<(Color, Move)> {
        let undone = self.game.undo()?;
        (self.hopeless, self.waiting) = (ByColor::default(), false);
        Some(undone)
    }

    /// Chooses a move for `color` and makes it, or resigns.
    ///
    /// With `clean_up` it captures every dead stone before it passes, and does not resign.
    pub fn generate(&mut self, color: Color, clean_up: bool, stop: Stop<'_>) -> Decision {
        let budget = self.budget(color);
        let game = self.to_search(color, clean_up);
        let best = choice::choose(&mut self.search, &game, budget, Some(&mut self.rng), stop);
        let Candidate { mv, visits, win_rate, lead, .. } = best;
        log::info!("{color} {mv}: {visits} visits, win rate {win_rate:.3}, lead {lead:.1}");
        self.clocks[color].spend(budget.start.elapsed());

        self.hopeless[color] =
            if resign::hopeless(&game, &best) { self.hopeless[color] + 1 } else { 0 };
        // A game that has come as far as a pass is counted.
        let may_resign = self.settings.resign && !clean_up && mv != Move::Pass;
        if may_resign && self.hopeless[color] >= resign::PATIENCE {
            return Decision::Resign;
        }
        self.game.play(color, mv).expect("the search offers legal moves only");
        self.waiting = self.game.passes() < 2;
        Decision::Move(mv)
    }

    /// The move that `color` would make, found without chance or memory, and not made.
    pub fn suggest(&mut self, color: Color, stop: Stop<'_>) -> Move {
        let (budget, game) = (self.budget(color), self.to_search(color, false));
        self.afresh(|search| {
            choice::choose(search, &game, budget, None::<&mut Xoshiro256PlusPlus>, stop).mv
        })
    }

    /// Thinks about the opponent's move until `stop`, if pondering is on and one is due.
    pub fn ponder(&mut self, stop: Stop<'_>) {
        if self.settings.ponder && self.waiting {
            let game = self.to_search(self.game.to_move(), false);
            self.search.run(&game, choice::useful_moves(&game), Limits::default(), stop);
        }
    }

    /// Judges the position as final. The same game always gets the same verdict.
    pub fn verdict(&mut self) -> Verdict {
        if let Some((_, verdict)) = self.judged.as_ref().filter(|(game, _)| *game == self.game) {
            return *verdict;
        }
        let mut game = self.game.clone();
        game.rules.friendly_pass = true;
        let affordable =
            (VERDICT_COST / self.network.cost() as f64 / game.size().area() as f64) as u32;
        let visits = Some(affordable.clamp(VERDICT_VISITS.0, VERDICT_VISITS.1));
        let limits = Limits { visits, deadline: None, one_thread: true };
        let ownership = self.afresh(|search| {
            search.run(&game, MoveSet::all(&game), limits, Stop::NEVER).ownership()
        });
        self.judged.insert((self.game.clone(), Verdict::new(&game, &ownership))).1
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

    fn to_search(&self, color: Color, clean_up: bool) -> Game {
        let mut game = self.game.clone();
        game.set_to_move(color);
        game.rules.friendly_pass &= !(clean_up || self.settings.capture_dead);
        game
    }

    fn budget(&self, color: Color) -> Budget {
        // Games end with about a third of the board empty, but can run on well past that.
        let size = self.game.size();
        let to_fill = self.game.board().empties().len().saturating_sub(size.area() / 3);
        let by_clock = self.clocks[color].budget((to_fill / 2 + size.side() + 5) as u32);
        let Settings { move_time, visits, .. } = self.settings;
        let time = by_clock.into_iter().chain(move_time).min();
        let time = time.or(visits.is_none().then_some(Settings::DEFAULT_MOVE_TIME));
        Budget { start: Instant::now(), time, visits }
    }

    /// Runs `work` on a search that earlier commands and the seed have had no effect on.
    fn afresh<T>(&mut self, work: impl FnOnce(&mut Search) -> T) -> T {
        self.search.forget();
        let seed = std::mem::take(&mut self.search.seed);
        let result = work(&mut self.search);
        self.search.seed = seed;
        result
    }
}

impl Timed for Engine {
    fn clocks(&mut self) -> &mut ByColor<Clock> {
        &mut self.clocks
    }
}
