//! The one judgement of a finished position, which decides both the pass and the count.
//!
//! Four voices go into it. The network searches the bare position with each side to move, under
//! a komi that makes the game close, since it grows careless when the winner is clear. Play-outs
//! add a second opinion, above all on seki. The solver's proofs overrule both, as does certain life.

use std::sync::Arc;
use std::time::{Duration, Instant};

use common::go::{Board, Game, Points, Rules, playout};
use common::model::Stop;
use common::{ByColor, Color};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Verdict, status};
use crate::net::{Network, Runner, largest_komi};
use crate::search::{Limits, MoveSet, Search};
use crate::solver::Effort;

/// The multiplications that the searches may cost, a few tenths of a second's worth. It is not a
/// time, so that a position always gets the same verdict.
const COST: f64 = 40e9;
/// The least and the most visits with each side to move.
const VISITS: (u32, u32) = (1, 200);
/// The evaluations that find the even komi.
const KOMI_STEPS: u32 = 2;
const MEMORY: usize = 4 << 20;

const PLAYOUTS: usize = 128;
/// Fewer say too little.
const LEAST_PLAYOUTS: usize = 8;
/// Their part in a stone's ownership, outside seki. On open ground they are too wild to have any.
const PLAYOUT_SHARE: f32 = 1.0 / 3.0;
/// What holds in this part of the play-outs is taken to hold.
const STABLE: f32 = 0.7;

/// The positions that the solver may search, a few tenths of a second's worth.
const POSITIONS: u64 = 400_000;

pub struct Judge {
    search: Search,
    network_cost: usize,
    /// The last position judged, and whether suicide was allowed in it.
    known: Option<((Board, bool), Verdict)>,
    /// The moves that still save or kill a group there.
    urgent: ByColor<Points>,
}

impl Judge {
    pub fn new(network: &Arc<Network>) -> Judge {
        let search = Search::new([Runner::new(Arc::clone(network))], &network.encoder(), MEMORY);
        Judge { search, network_cost: network.cost(), known: None, urgent: ByColor::default() }
    }

    /// The verdict on the game's stones. It depends on nothing else, unless a pass has been
    /// decided on them in haste; then it is the verdict behind that pass.
    pub fn verdict(&mut self, game: &Game) -> Verdict {
        self.remembered(game, None, |judge, board| judge.search(game, board))
    }

    /// The same if it can be had by `deadline`, when an evaluation takes `pace`. If not, the
    /// `ownership` of the move's own search stands in for the network's voice.
    pub fn verdict_by(
        &mut self,
        game: &Game,
        deadline: Instant,
        pace: Duration,
        ownership: &[f32],
    ) -> Verdict {
        // Half as much again covers the play-outs and the machine's stalls.
        let needed = pace * 3 * (self.visits(game) + KOMI_STEPS);
        if Instant::now() + needed + Duration::from_millis(20) < deadline {
            return self.remembered(game, Some(deadline), |judge, board| judge.search(game, board));
        }
        self.remembered(game, Some(deadline), |_, _| ownership.to_vec())
    }

    /// The moves by which `color` can still save or kill a group, in the position last judged.
    pub fn urgent(&self, color: Color) -> Points {
        self.urgent[color]
    }

    /// `network` gives its ownership. The play-outs and the proofs end by `deadline`.
    fn remembered(
        &mut self,
        game: &Game,
        deadline: Option<Instant>,
        network: impl FnOnce(&mut Judge, Board) -> Vec<f32>,
    ) -> Verdict {
        let mut board = *game.board();
        board.lift_ko();
        let key = (board, game.rules.suicide);
        if let Some((_, verdict)) = self.known.filter(|&(known, _)| known == key) {
            return verdict;
        }
        let mut ownership = network(self, board);
        add_playouts(board, &mut ownership, deadline);
        let effort = Effort { deadline, ..Effort::positions(POSITIONS) };
        let proofs = status::read(&board, &ownership, Verdict::new(game, &ownership).dead, effort);
        self.urgent = proofs.urgent;
        self.known.insert((key, Verdict::proven(game, ownership, &proofs))).1
    }

    fn visits(&self, game: &Game) -> u32 {
        let affordable = COST / 2.0 / self.network_cost as f64 / game.size().area() as f64;
        (affordable as u32).clamp(VISITS.0, VISITS.1)
    }

    /// The network's ownership, with White positive.
    fn search(&mut self, game: &Game, board: Board) -> Vec<f32> {
        let (area, visits) = (board.size().area(), self.visits(game));
        // Under area counting it costs nothing to prove a point by playing it out.
        let rules = Rules { suicide: game.rules.suicide, ..Rules::CHINESE };
        let limits = |visits| Limits { visits: Some(visits), ..Limits::default() };
        let (mut ownership, mut komi) = (vec![0.0; area], 0.5);
        self.search.forget();
        for color in Color::BOTH {
            let mut game = Game::from_position(board, color, rules, komi);
            let all = MoveSet::all(&game);
            for _ in 0..KOMI_STEPS {
                let lead = self.search.run(&game, all, limits(1), Stop::NEVER).overall().lead;
                let most = largest_komi(game.size());
                game.komi =
                    (game.komi - f64::from(lead * color.white_sign())).clamp(-most, most).floor()
                        + 0.5;
            }
            let found = self.search.run(&game, all, limits(visits), Stop::NEVER).ownership(None);
            ownership.iter_mut().zip(found.means).for_each(|(sum, owner)| *sum += owner / 2.0);
            komi = game.komi;
        }
        ownership
    }
}

/// Blends the play-outs' opinion into `ownership`.
fn add_playouts(board: Board, ownership: &mut [f32], deadline: Option<Instant>) {
    let (size, mut rng) = (board.size(), Xoshiro256PlusPlus::seed_from_u64(0));
    let endings: Vec<ByColor<Points>> = (Color::BOTH.into_iter().cycle().take(PLAYOUTS))
        .take_while(|_| deadline.is_none_or(|deadline| Instant::now() < deadline))
        .map(|first| playout::play_out(board, first, &mut |bound| rng.random_range(0..bound)))
        .collect();
    if endings.len() < LEAST_PLAYOUTS {
        return;
    }
    let share = |color: Color, point| {
        endings.iter().filter(|areas| areas[color].contains(point)).count() as f32
            / endings.len() as f32
    };
    let unowned =
        |&point: &_| share(Color::Black, point) + share(Color::White, point) <= 1.0 - STABLE;
    let shared: Points = size.points().filter(unowned).collect();
    let beside_shared = |color| {
        let held: Points = size.points().filter(|&point| share(color, point) >= STABLE).collect();
        (shared.adjacent() & held).flood(held)
    };
    let seki = shared | Color::BOTH.into_iter().map(beside_shared).collect();
    for (point, owner) in size.points().zip(ownership) {
        let part = if seki.contains(point) {
            1.0
        } else {
            PLAYOUT_SHARE * f32::from(board.at(point).is_some())
        };
        *owner += part * (share(Color::White, point) - share(Color::Black, point) - *owner);
    }
}
