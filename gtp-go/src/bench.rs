//! The search's speed, and a signature of its behaviour.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::{Duration, Instant};

use common::go::{Game, Rules, Size};
use common::model::Stop;
use fearless_simd::Level;

use crate::engine::Settings;
use crate::net::{Description, Encoder, Evaluator, Network, Runner, Stub};
use crate::search::{Limits, MoveSet, Search};

/// The positions that are searched, spread over the first two thirds of a game.
const POSITIONS: usize = 5;
const MEMORY: usize = Settings::DEFAULT_MEGABYTES << 20;

/// What a benchmark measured.
#[derive(Clone, Copy, Debug)]
pub struct Report {
    visits: u64,
    evaluations: u64,
    elapsed: Duration,
    /// The part of the threads' time that was spent outside the network.
    overhead: f64,
    signature: u32,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let per_second = |count: u64| count as f64 / self.elapsed.as_secs_f64();
        writeln!(f, "evaluations/s {:.2}", per_second(self.evaluations))?;
        writeln!(f, "visits/s {:.2}", per_second(self.visits))?;
        writeln!(f, "overhead {:.1}%", 100.0 * self.overhead)?;
        write!(f, "signature {:08x}", self.signature)
    }
}

/// The CPU's best vector instructions, or with `at_most_avx2`, those that most x86 CPUs have.
pub fn level(at_most_avx2: bool) -> Level {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let avx2 = Level::new().as_avx2().map(Level::Avx2);
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let avx2 = None;
    avx2.filter(|_| at_most_avx2).unwrap_or_else(Level::new)
}

/// Searches positions of one game from nothing, for about `time` in all.
pub fn run(
    network: Network,
    level: Level,
    size: Size,
    threads: NonZeroUsize,
    time: Duration,
) -> Report {
    let network = Arc::new(network);
    let runners = (0..threads.get()).map(|_| Runner::with_level(Arc::clone(&network), level));
    let mut search = Search::new(runners, &network.encoder(), MEMORY);
    let built_in = Runner::new(Arc::new(Network::new(Description::built_in())));

    let (mut visits, mut elapsed) = (0, Duration::ZERO);
    for game in positions(built_in, size, 1) {
        search.forget();
        let start = Instant::now();
        let limits =
            Limits { deadline: Some(start + time / POSITIONS as u32), ..Limits::default() };
        visits += u64::from(search.run(&game, MoveSet::all(&game), limits, Stop::NEVER).visits());
        elapsed += start.elapsed();
    }
    let overhead = 1.0 - search.network_time().div_duration_f64(elapsed) / threads.get() as f64;
    Report { visits, evaluations: search.evaluations(), elapsed, overhead, signature: signature() }
}

/// Sums up a game that the search plays with a stand-in network. A change that is meant to leave
/// the search's behaviour alone leaves this alone.
fn signature() -> u32 {
    let size = Size::new(9).expect("9 is a board size");
    let last = positions(Stub, size, 100).pop().expect("there are positions");
    last.board().key() as u32
}

fn positions(evaluator: impl Evaluator + 'static, size: Size, visits: u32) -> Vec<Game> {
    let mut search = Search::new([evaluator], &Encoder::new(false), MEMORY);
    let mut game = Game::new(size, Rules::CHINESE, 7.5);
    let limits = Limits { visits: Some(visits), ..Limits::default() };
    let play_on = |_| {
        for _ in 0..size.area() * 2 / 3 / POSITIONS {
            let all = MoveSet::all(&game);
            let mv = search.run(&game, all, limits, Stop::NEVER).candidates(all)[0].mv;
            game.play(game.to_move(), mv).expect("the search offers legal moves only");
        }
        game.clone()
    };
    (0..POSITIONS).map(play_on).collect()
}
