//! The Reversi search against plain twins: the rules' own code, and searches that prune nothing.

use std::time::Instant;

use common::game::{Game, Record};
use common::model::Stop;
use common::reversi::{Board, Position, squares};
use fearless_simd::Level;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use reversi_proto::player::{Analysis, Certainty, Limits, Player};
use reversi_proto::reversi::kernels::{Kernels, vectorised, widest};
use reversi_proto::reversi::network::{Inputs, Network};
use reversi_proto::reversi::patterns::Patterns;
use reversi_proto::reversi::{Errors, Goal, Reversi, Weights, WeightsError};

fn player(threads: usize, bytes: usize) -> Reversi {
    Reversi::new(Weights::built_in(), threads.try_into().unwrap(), bytes).unwrap()
}

fn tables_alone() -> Weights {
    Weights::new(&Weights::built_in().errors(), Weights::built_in().discs())
}

/// A position of a random game, which is not over.
fn position(empties: u32, seed: u64) -> Position {
    let (mut rng, mut position) = (Xoshiro256PlusPlus::seed_from_u64(seed), Position::default());
    while position.board().empties().count_ones() > empties || position.outcome().is_some() {
        let next = position.moves().choose(&mut rng).map(|&mv| position.play(mv).unwrap());
        position = next.unwrap_or_default();
    }
    position
}

fn search(player: &mut Reversi, position: Position, limits: Limits) -> Analysis<Position> {
    player.search(&Record::new(position), limits, Stop::NEVER, &mut |_| {})
}

/// Textbook alpha-beta.
fn plain_solve(position: &Position, mut alpha: i32, beta: i32) -> i32 {
    if position.outcome().is_some() {
        return position.board().final_margin();
    }
    position.successors(|_, next| {
        if alpha < beta {
            alpha = alpha.max(-plain_solve(&next, -beta, -alpha));
        }
    });
    alpha
}

#[test]
fn vector_moves_and_flips_equal_the_rules() {
    vectorised().map_or_else(|| eprintln!("this CPU has no AVX2"), compare_with_the_rules);
    widest().map_or_else(|| eprintln!("this CPU has no AVX-512"), compare_with_the_rules);
}

fn compare_with_the_rules(kernels: impl Kernels) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..200_000 {
        let [a, b, c, d]: [u64; 4] = rng.random();
        let board = Board { own: (a | b) & c & d, other: (a | b) & !(c & d) };
        assert_eq!(kernels.moves(board), board.moves());
        assert!(
            squares(board.empties()).all(|s| kernels.flips(board, s) == board.flips(s)),
            "{board:?}"
        );
    }
}

#[test]
fn the_network_gives_the_same_on_every_set_of_instructions() {
    let (weights, best) = (Weights::built_in(), Level::new());
    let levels = [
        Some(best),
        Some(Level::baseline()),
        #[cfg(target_arch = "x86_64")]
        best.as_avx2().map(Level::Avx2),
    ];
    // Random bytes make every sum saturate, as those of a damaged file might.
    let (mut wild, mut rng) = (Network::default(), Xoshiro256PlusPlus::seed_from_u64(1));
    rng.fill(bytemuck::cast_slice_mut::<_, u8>(&mut wild.rows[..]));
    rng.fill(bytemuck::bytes_of_mut(&mut *wild.head));
    for network in [weights.network().unwrap(), &wild] {
        let mut corrections = std::collections::HashSet::new();
        for seed in 0..300 {
            let (inputs, _) = Inputs::read(position(1 + seed as u32 % 60, seed).board(), &weights);
            let plain = network.correction(None, &inputs);
            assert_eq!(
                levels.map(|level| network.correction(level, &inputs)),
                levels.map(|_| plain)
            );
            corrections.insert(plain);
        }
        assert!(corrections.len() > 50);
    }
}

#[test]
fn the_portable_search_visits_the_same_positions() {
    for (empties, depth) in [(45, Some(8)), (17, None)] {
        let (position, limits) = (position(empties, 1), Limits { depth, ..Limits::default() });
        let portable = search(&mut player(1, 1 << 20).portable(), position, limits);
        assert_eq!(search(&mut player(1, 1 << 20), position, limits), portable);
    }
}

/// Only a change that is meant to alter the search or its weights may alter these node counts.
#[test]
fn the_signature_is_pinned() {
    let nodes = |(empties, depth)| -> u64 {
        let (mut player, limits) = (player(1, 1 << 22), Limits { depth, ..Limits::default() });
        (1..=4).map(|seed| search(&mut player, position(empties, seed), limits).nodes).sum()
    };
    assert_eq!([(40, Some(11)), (18, None)].map(nodes), [150_175, 4_822_164]);
}

#[test]
fn updated_patterns_equal_fresh_ones() {
    for seed in 0..300 {
        let board = position(1 + seed as u32 % 60, seed).board();
        assert_eq!(Patterns::new(board).passed(), Patterns::new(board.passed()));
        for square in squares(board.moves()) {
            let flips = board.flips(square);
            assert_eq!(
                Patterns::new(board).after(square, flips),
                Patterns::new(board.after(square, flips))
            );
        }
    }
}

#[test]
fn the_evaluation_is_the_same_from_every_side_of_the_board() {
    let transpose =
        |bits: u64| squares(bits).map(|s| 1 << (s.index() % 8 * 8 + s.index() / 8)).sum();
    let mut player = player(1, 1 << 10);
    for seed in 0..100 {
        let mut board = position(5 + seed as u32 % 50, seed).board();
        let score = player.plain_score(board, 0);
        for turn in [u64::swap_bytes, transpose].iter().cycle().take(7) {
            board = Board { own: turn(board.own), other: turn(board.other) };
            assert_eq!(player.plain_score(board, 0), score);
        }
    }
}

#[test]
fn the_evaluation_predicts_solved_endgames() {
    let mut player = player(1, 1 << 20);
    let (mut errors, mut margins) = (0.0, 0.0);
    for position in (0..200).map(|seed| position(12, seed)) {
        let guess = player.plain_score(position.board(), 0);
        let margin = search(&mut player, position, Limits::default()).lines[0].score;
        (errors, margins) = (errors + (guess - margin).powi(2), margins + margin.powi(2));
    }
    assert!(errors < margins / 5.0, "it leaves {} of the variance", errors / margins);
}

#[test]
fn the_network_predicts_them_better_than_the_tables_alone() {
    let mut tables = Reversi::new(tables_alone(), 1.try_into().unwrap(), 1 << 10).unwrap();
    let (mut player, mut errors) = (player(1, 1 << 20), [0.0; 2]);
    for board in (0..1000).map(|seed| position(10, seed).board()) {
        let margin = player.plain_score(board, 64);
        errors[0] += (player.plain_score(board, 0) - margin).powi(2);
        errors[1] += (tables.plain_score(board, 0) - margin).powi(2);
    }
    assert!(errors[0] < 0.8 * errors[1], "{errors:?}");
}

#[test]
fn a_search_that_skips_nothing_equals_minimax() {
    fn minimax(player: &mut Reversi, position: &Position, depth: u32) -> f32 {
        if depth == 0 || position.outcome().is_some() {
            return player.plain_score(position.board(), 0);
        }
        let (mut best, placed) = (f32::MIN, u32::from(position.board().moves() != 0));
        position.successors(|_, next| best = best.max(-minimax(player, &next, depth - placed)));
        best
    }
    for seed in 0..30 {
        let (mut player, position) = (player(1, 1 << 16), position(10 + seed as u32, seed));
        assert_eq!(player.plain_score(position.board(), 4), minimax(&mut player, &position, 4));
    }
}

#[test]
fn every_move_of_an_endgame_gets_its_true_score() {
    // One table for all, and a tiny one, so that stale and replaced entries are tested too.
    let mut player = player(1, 1 << 12);
    for seed in 0..390 {
        let position = position(1 + seed as u32 % 13, seed);
        let analysis = search(&mut player, position, Limits { lines: 64, ..Limits::default() });
        assert!(analysis.solved && analysis.lines.is_sorted_by(|a, b| a.score >= b.score));
        assert_eq!(analysis.lines.len() as u64, position.move_count());
        for line in analysis.lines {
            let expected = -plain_solve(&position.play(line.moves[0]).unwrap(), -65, 65);
            assert_eq!(
                (line.score, line.certainty),
                (expected as f32, Certainty::Proven),
                "{position}"
            );
        }
    }
}

#[test]
fn solving_for_the_outcome_finds_it_and_a_move_that_keeps_it() {
    let (mut player, goal) = (player(1, 1 << 16), Goal::default().outcome_only());
    let mut outcomes = std::collections::HashSet::new();
    for position in (0..300).map(|seed| position(1 + seed as u32 % 13, seed)) {
        let analysis = player.solve(&position, goal, Limits::default(), Stop::NEVER);
        let (best, expected) = (&analysis.lines[0], plain_solve(&position, -1, 1).signum());
        let kept = -plain_solve(&position.play(best.moves[0]).unwrap(), -1, 1).signum();
        assert_eq!((analysis.solved, best.score as i32, kept), (true, 2 * expected, expected));
        outcomes.insert(expected);
    }
    assert_eq!(outcomes.len(), 3);
}

#[test]
fn threads_and_selective_searches_do_not_change_a_proof() {
    let mut players = [player(1, 1 << 22), player(2, 1 << 22), player(4, 1 << 14)];
    for position in (0..12).map(|seed| position(17 + seed as u32 % 3, seed)) {
        let expected = player(1, 1 << 22).plain_score(position.board(), 64);
        for player in &mut players {
            let best = search(player, position, Limits::default()).lines.remove(0);
            let reply = player.plain_score(position.play(best.moves[0]).unwrap().board(), 64);
            assert_eq!((best.score, -reply), (expected, expected), "{position}");
            best.moves.iter().fold(position, |position, &mv| position.play(mv).unwrap());
        }
    }
}

#[test]
fn only_the_last_answer_of_a_solve_is_called_proven() {
    let mut answers = Vec::new();
    let mut note = |analysis: &Analysis<Position>| {
        answers.push((analysis.lines[0].certainty, analysis.solved))
    };
    player(1, 1 << 22).search(
        &Record::new(position(19, 1)),
        Limits::default(),
        Stop::NEVER,
        &mut note,
    );
    assert_eq!(answers.pop(), Some((Certainty::Proven, true)));
    assert!(answers.iter().all(|&(certainty, solved)| certainty != Certainty::Proven && !solved));
    assert!(matches!(answers[..], [(Certainty::Estimate, _), .., (Certainty::Probable(_), _)]));
}

#[test]
fn a_deadline_in_the_past_still_gives_a_move() {
    let limits = Limits { deadline: Some(Instant::now()), ..Limits::default() };
    let analysis = search(&mut player(2, 1 << 16), position(24, 1), limits);
    assert_eq!((analysis.lines[0].depth, analysis.solved), (1, false));
}

#[test]
fn a_margin_brings_the_near_equal_moves() {
    let lines = |limits| search(&mut player(1, 1 << 20), position(14, 3), limits).lines;
    let all = lines(Limits { lines: 64, ..Limits::default() });
    let near = lines(Limits { margin: 11.0, ..Limits::default() });
    assert_eq!(near.len(), all.iter().filter(|line| line.score > all[0].score - 11.0).count());
}

#[test]
fn weights_round_trip_and_other_files_are_refused() {
    for (weights, other_version) in [(tables_alone(), 3), (Weights::built_in(), 2)] {
        let mut bytes = weights.as_bytes().to_vec();
        assert!(Weights::from_bytes(&bytes) == Ok(weights));
        assert_eq!(
            Weights::from_bytes(&bytes[..bytes.len() - 1]).err(),
            Some(WeightsError::Length)
        );
        bytes[8] = other_version;
        assert_eq!(Weights::from_bytes(&bytes).err(), Some(WeightsError::Length));
        bytes[8] = 4;
        assert_eq!(Weights::from_bytes(&bytes).err(), Some(WeightsError::Version(4)));
    }
    assert!(tables_alone().as_bytes().len() <= 8_000_000);
    assert_eq!(Weights::from_bytes(b"BOYI").err(), Some(WeightsError::Unrecognised));
}

#[test]
fn weights_are_put_together_again_from_their_parts() {
    let whole = Weights::built_in();
    assert!(tables_alone().with_network(whole.network().unwrap()) == whole);
    let changed = whole.with_errors(&Errors::default());
    assert!(changed.errors() == Errors::default() && changed.with_errors(&whole.errors()) == whole);
}
