//! The tuning's effects, with a stand-in for the network that tells what it was shown.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use common::Color::{Black, White};
use common::go::{Game, Rules, Size};
use common::model::Stop;

use super::evaluation::Evaluation;
use super::tree::{Path, Tree};
use super::*;
use crate::net::{Features, Passes, Prediction, Stub};

/// The planes of the last five moves, and the values that hold the advantage.
const MOVE_PLANES: u32 = 0b11111 << 9;
const ADVANTAGE: std::ops::Range<usize> = 15..17;

struct Spy(Sender<Features>);

impl Evaluator for Spy {
    fn evaluate(&mut self, features: &Features) -> Prediction {
        self.0.send(features.clone()).unwrap();
        Stub.evaluate(features)
    }
}

fn spied() -> (Search, Receiver<Features>) {
    let (sender, shown) = channel();
    (Search::new([Spy(sender)], &Encoder::new(false), 1 << 26), shown)
}

fn game(moves: &[&str]) -> Game {
    let mut game = Game::new(Size::new(9).unwrap(), Rules::CHINESE, 7.5);
    moves.iter().for_each(|mv| game.play(game.to_move(), mv.parse().unwrap()).unwrap());
    game
}

fn run<'a>(search: &'a mut Search, game: &Game, tuning: Tuning, visits: u32) -> Findings<'a> {
    search.prepare(&[], tuning);
    let limits = Limits { visits: Some(visits), ..Limits::default() };
    search.run(game, MoveSet::all(game), limits, Stop::NEVER)
}

fn analysis(findings: Findings<'_>, game: &Game) -> Analysis {
    let wanted = Wanted {
        moves: MoveSet::all(game),
        least_moves: usize::MAX,
        most_moves: usize::MAX,
        line_length: None,
        view: None,
        root_owners: WantedOwners::default(),
        move_owners: WantedOwners::default(),
    };
    Analysis::new(findings, &wanted)
}

#[test]
fn the_advantage_changes_its_sign_with_the_side_to_move() {
    let ((mut search, shown), game) = (spied(), game(&["C3"]));
    for (stronger, advantage, at_root) in [
        (None, 2.0, 1.0),
        (Some(Black), 2.0, -1.0),
        (Some(White), 3.0, 1.5),
        (Some(White), 0.0, 0.0),
    ] {
        // Neither the tree nor the cache may answer for another advantage.
        run(&mut search, &game, Tuning { advantage, stronger, ..Tuning::default() }, 2);
        let told: Vec<Vec<f32>> = shown.try_iter().map(|f| f.global[ADVANTAGE].to_vec()).collect();
        let is_on = f32::from(advantage != 0.0);
        assert_eq!(told, [[is_on, at_root], [is_on, -at_root]]);
    }
}

#[test]
fn ignoring_history_shows_only_the_moves_below_the_root() {
    for (ignores_history, expected) in [(false, [3, 4]), (true, [0, 1])] {
        let (mut search, shown) = spied();
        let tuning = Tuning { ignores_history, ..Tuning::default() };
        run(&mut search, &game(&["C3", "G7", "G4"]), tuning, 2);
        let marked =
            |f: Features| f.spatial.iter().filter(|&&bits| bits & MOVE_PLANES != 0).count();
        assert_eq!(shown.try_iter().map(marked).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn every_move_has_its_own_prior_in_a_new_tree_and_in_a_kept_one() {
    let ((mut search, _shown), mut game) = (spied(), game(&[]));
    let plain = Tuning { turns_board: false, ..Tuning::default() };
    let mut kept = 1;
    for _ in 0..2 {
        let features = Encoder::new(false).encode(&game, Passes::Resumed);
        let policy = Stub.evaluate(&features).policy(&features);
        let found =
            analysis(run(&mut search, &game, Tuning { whole_policy: true, ..plain }, 1), &game);
        assert_eq!((found.moves.len(), found.root.visits), (policy.len(), kept));
        assert!(found.moves.iter().all(|info| policy.contains(&(info.mv, info.prior))));

        let best = run(&mut search, &game, plain, 2000).candidates(MoveSet::all(&game))[0];
        game.play(game.to_move(), best.mv).unwrap();
        kept = best.visits;
        assert!(kept > 10);
    }
}

#[test]
fn a_root_that_is_evaluated_anew_keeps_each_move_with_its_visits() {
    let ((mut search, _shown), game) = (spied(), game(&["C3", "G6"]));
    let visits = |tree: &Tree| {
        let mut all: Vec<_> =
            tree.visited(tree.root()).map(|(mv, _, child)| (mv.point(), child.visits)).collect();
        all.sort();
        all
    };
    let before = visits(run(&mut search, &game, Tuning::default(), 500).0);
    let averaged = Tuning { root_symmetries: 8, ..Tuning::default() };
    assert_eq!(visits(run(&mut search, &game, averaged, 1).0), before);
}

#[test]
fn noise_and_temperature_spread_the_visits() {
    let game = game(&["C3", "G6"]);
    let tried = |tuning| {
        let (mut search, _shown) = spied();
        let candidates = run(&mut search, &game, tuning, 200).candidates(MoveSet::all(&game));
        candidates.iter().filter(|candidate| candidate.visits > 0).count()
    };
    let plain = Tuning::default();
    assert!(tried(Tuning { root_noise: 1.0, ..plain }) > tried(plain) + 10);
    assert!(tried(Tuning { root_temperature: 0.05, ..plain }) < tried(plain));
}

#[test]
fn visits_that_a_move_did_not_earn_are_left_out_of_the_roots_results() {
    let game = game(&["C3"]);
    let features = Encoder::new(false).encode(&game, Passes::Resumed);
    let opinion = |win: f32| {
        let prediction = Prediction { win, loss: 1.0 - win, ..Stub.evaluate(&features) };
        Evaluation::predicted(&prediction, &features, White)
    };
    let mut tree = Tree::new(Arc::new(opinion(0.6)), game.size(), White, Tuning::default());
    let moves = tree.root().moves();
    let (likeliest, unlikely) = (moves[0].0, moves[moves.len() - 1].0);
    for (mv, win, visits) in [(likeliest, 0.6, 60), (unlikely, 0.55, 40)] {
        let root = MoveSet { points: mv.point().into_iter().collect(), pass: mv.point().is_none() };
        let mut path = Path::default();
        for _ in 0..visits {
            assert!(tree.descend(Scope { root, bans: &[] }, &mut path));
            tree.back_up(&path, Arc::new(opinion(win).ended()), None);
        }
    }
    assert!(Findings(&tree).overall().win_rate < 0.595);
    assert!((analysis(Findings(&tree), &game).root.win_rate - 0.6).abs() < 1e-4);
}
