//! The search by itself, with a stand-in for the network.

use std::time::Instant;

use common::Color::{Black, White};
use common::go::{Board, Game, Move, Point, Points, Rules, Size};
use common::protocol::Stop;
use gtp_go::net::{Encoder, Evaluator, Features, Prediction, Stub};
use gtp_go::search::{Ban, Candidate, Limits, MoveSet, Search};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

fn search(threads: usize, bytes: usize) -> Search {
    Search::new((0..threads).map(|_| Stub), &Encoder::new(false), bytes)
}

fn visits(count: u32) -> Limits {
    Limits { visits: Some(count), ..Limits::default() }
}

fn empty(side: usize, rules: Rules) -> Game {
    Game::new(Size::new(side).unwrap(), rules, 0.5)
}

fn run(search: &mut Search, game: &Game, count: u32) -> Vec<Candidate> {
    let all = MoveSet::all(game);
    search.run(game, all, visits(count), Stop::NEVER).candidates(all)
}

#[test]
fn one_thread_gives_the_same_answer_every_time() {
    let game = empty(9, Rules::CHINESE);
    assert_eq!(run(&mut search(1, 1 << 24), &game, 500), run(&mut search(1, 1 << 24), &game, 500));
}

fn digest(so_far: u64, number: u32) -> u64 {
    (so_far ^ u64::from(number)).wrapping_mul(0x100_0000_01b3)
}

/// Unlike [`Stub`], it has an opinion on everything, and does not rest on the standard library's
/// hash, which a new compiler may change. It is blind to the last moves, so that it makes no
/// difference whether an evaluation comes from the cache.
struct Opinionated;

impl Evaluator for Opinionated {
    fn evaluate(&mut self, features: &Features) -> Prediction {
        const HISTORY_PLANES: u32 = 0b11111 << 9 | 0b11 << 15;
        let komi_and_rules = features.global[5..12].iter().map(|x| (x * 64.0) as i32 as u32);
        let planes = features.spatial.iter().map(|bits| bits & !HISTORY_PLANES);
        let seed = planes.chain(komi_and_rules).fold(0, digest);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (area, win, lead) =
            (features.size.area(), rng.random_range(0.3..0.7), rng.random_range(-5.0..5.0));
        Prediction {
            policy_logits: (0..area).map(|_| rng.random_range(-4.0..4.0)).collect(),
            ownership: (0..area).map(|_| rng.random_range(-1.0..1.0)).collect(),
            win,
            loss: 1.0 - win,
            lead,
            score_mean: lead,
            score_deviation: 10.0,
            uncertainty: Some([20.0, rng.random_range(0.05..0.3), rng.random_range(1.0..4.0)]),
            ..Prediction::default()
        }
    }
}

/// Only a change that is meant to alter the search or the features may alter these numbers.
#[test]
fn the_signature_is_pinned() {
    let signature = |(side, rules, moves)| {
        let mut search = Search::new([Opinionated], &Encoder::new(false), 1 << 26);
        let (mut game, mut signature) = (empty(side, rules), 0);
        for _ in 0..moves {
            let candidates = run(&mut search, &game, 150);
            signature = candidates.iter().map(|c| c.visits).fold(signature, digest);
            game.play(game.to_move(), candidates[0].mv).unwrap();
        }
        signature ^ game.board().key()
    };
    let games = [(5, Rules::TROMP_TAYLOR, 40), (9, Rules::JAPANESE, 30), (19, Rules::CHINESE, 6)];
    assert_eq!(
        games.map(signature),
        [110056686049757767, 11105941157539678454, 8043378404290155189]
    );
}

#[test]
fn any_number_of_threads_makes_exactly_the_visits_asked_for() {
    for (threads, side) in [(1, 9), (2, 9), (8, 9), (8, 2)] {
        let candidates =
            run(&mut search(threads, 1 << 24), &empty(side, Rules::TROMP_TAYLOR), 1000);
        assert_eq!(candidates.iter().map(|candidate| candidate.visits).sum::<u32>(), 999);
        assert_eq!(candidates.len(), side * side + 1);
    }
}

#[test]
fn it_passes_to_end_a_won_game_and_not_a_lost_one() {
    let board = Board::from_diagram("..XO. ..XO. ..XO. ..XO. ..XO.").unwrap();
    for (komi, passes) in [(4.5, true), (5.5, false)] {
        let mut game = Game::from_position(board, White, Rules::TROMP_TAYLOR, komi);
        game.play(White, Move::Pass).unwrap();
        let best = run(&mut search(1, 1 << 24), &game, 2000)[0];
        assert_eq!(best.mv == Move::Pass, passes);
        assert_eq!((best.win_rate, best.lead) == (1.0, 0.5), passes);
    }
}

#[test]
fn the_tree_is_kept_after_moves_and_dropped_when_the_game_changes() {
    let (mut search, mut game) = (search(1, 1 << 24), empty(5, Rules::CHINESE));
    let best = run(&mut search, &game, 3000)[0];
    game.play(Black, best.mv).unwrap();
    let mut kept =
        |game: &Game| search.run(game, MoveSet::all(game), visits(1), Stop::NEVER).visits();
    assert!(best.visits > 100);
    assert_eq!(kept(&game), best.visits);
    game.komi = 7.5;
    assert_eq!(kept(&game), 1);
}

#[test]
fn the_cache_spares_evaluations_until_it_is_cleared() {
    let (mut search, game) = (search(1, 1 << 28), empty(9, Rules::CHINESE));
    let mut cost = |forget: bool| {
        run(&mut search, &empty(3, Rules::CHINESE), 1);
        if forget {
            search.forget();
        }
        let before = search.evaluations();
        run(&mut search, &game, 200);
        search.evaluations() - before
    };
    let (first, again, cleared) = (cost(false), cost(false), cost(true));
    assert!(first > 150 && again < 10, "{first} evaluations, then {again}");
    assert_eq!(cleared, first);
}

#[test]
fn a_search_without_limits_ends_when_its_memory_is_full() {
    let (mut search, game) = (search(2, 2 << 20), empty(19, Rules::CHINESE));
    let findings = search.run(&game, MoveSet::all(&game), Limits::default(), Stop::NEVER);
    assert!((1 << 20..2 << 20).contains(&findings.bytes()));
}

#[test]
fn a_deadline_in_the_past_still_gives_a_move() {
    let (mut search, game) = (search(2, 1 << 24), empty(9, Rules::CHINESE));
    let limits = Limits { deadline: Some(Instant::now()), ..Limits::default() };
    let findings = search.run(&game, MoveSet::all(&game), limits, Stop::NEVER);
    let candidates = findings.candidates(MoveSet::all(&game));
    assert_eq!(findings.visits(), 1);
    assert!(candidates.iter().all(|candidate| candidate.prior <= candidates[0].prior));
}

#[test]
fn only_the_moves_allowed_get_visits() {
    let (mut search, game) = (search(2, 1 << 24), empty(9, Rules::CHINESE));
    let pass = MoveSet { points: Points::NONE, pass: true };
    let best = search.run(&game, pass, visits(50), Stop::NEVER).candidates(MoveSet::all(&game))[0];
    assert_eq!((best.mv, best.visits), (Move::Pass, 49));
}

#[test]
fn a_ban_holds_for_its_side_down_to_its_depth() {
    let (mut search, game) = (search(1, 1 << 26), empty(9, Rules::CHINESE));
    let all = MoveSet::all(&game);
    let corner: Points =
        ["A1", "A2", "B1", "B2"].map(|p| p.parse::<Point>().unwrap()).into_iter().collect();
    let moves = all.without(MoveSet { points: corner, pass: false });
    search
        .set_bans(&[Ban { color: Black, moves, depth: 3 }, Ban { color: White, moves, depth: 2 }]);
    let findings = search.run(&game, all, visits(3000), Stop::NEVER);
    let inside = |&(mv, _): &(Move, u32)| mv.point().is_some_and(|point| corner.contains(point));
    for candidate in findings.candidates(all).iter().filter(|candidate| candidate.visits > 0) {
        assert!(findings.line(candidate.mv).iter().take(3).all(inside));
    }
    assert!(!findings.line(findings.candidates(all)[0].mv).iter().all(inside));
}

#[test]
fn of_moves_that_are_the_same_by_symmetry_one_is_searched() {
    let (mut search, mut game) = (search(1, 1 << 26), empty(3, Rules::CHINESE));
    let searched = |candidates: Vec<Candidate>| candidates.iter().filter(|c| c.visits > 0).count();
    assert_eq!(searched(run(&mut search, &game, 3000)), 4);
    let twins = search.findings().unwrap().twins("A1".parse().unwrap());
    assert_eq!(twins.len(), 4);
    game.play(Black, "A1".parse().unwrap()).unwrap();
    search.forget();
    assert_eq!(searched(run(&mut search, &game, 3000)), 6);
}

#[test]
fn candidates_are_exactly_the_legal_moves_through_games_full_of_kos() {
    for (side, (_, rules)) in (2..=4).flat_map(|side| Rules::NAMED.map(|rules| (side, rules))) {
        let (mut search, mut game) = (search(2, 1 << 20), empty(side, rules));
        for _ in 0..100 {
            let candidates = run(&mut search, &game, 40);
            let moves = game.size().points().map(Move::Play).chain([Move::Pass]);
            let legal = moves.filter(|&mv| game.check(game.to_move(), mv).is_ok()).count();
            assert_eq!(candidates.len(), legal);
            assert!(candidates.iter().all(|c| game.check(game.to_move(), c.mv).is_ok()));
            let stone = candidates.iter().find(|candidate| candidate.mv != Move::Pass);
            game.play(game.to_move(), stone.map_or(Move::Pass, |candidate| candidate.mv)).unwrap();
        }
    }
}
