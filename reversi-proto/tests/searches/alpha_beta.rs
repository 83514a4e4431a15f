//! The shared search against plain minimax.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::num::NonZeroUsize;
use std::sync::atomic::AtomicU64;
use std::time::Instant;

use common::games::jungle::Jungle;
use common::model::{Playable, Record, Stop};
use common::reversi::Position;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use reversi_proto::alpha_beta::{AlphaBeta, Heuristics, MoveFor, PROVEN, Rated, UNIT};
use reversi_proto::folk::jungle::Weights;
use reversi_proto::player::{Analysis, Limits, Verdict};

use crate::random_game;

/// Reversi with arbitrary evaluations, ratings and "captures", and nothing reduced or pruned.
struct Arbitrary;

fn scramble(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

impl Heuristics for Arbitrary {
    type Game = Position;

    fn evaluate(&self, position: &Position) -> i32 {
        (scramble(position) % 601) as i32 - 300
    }

    fn key(position: &Position) -> u64 {
        scramble(position)
    }

    fn code(mv: MoveFor<Self>) -> u16 {
        scramble(mv.to_string()) as u16
    }

    fn list_moves(&self, position: &Position, _: u32, list: &mut Rated<Self>) {
        position.successors(|mv, next| list.push((mv, self.evaluate(&next) % 7)));
    }

    fn list_captures(&self, position: &Position, list: &mut Rated<Self>) {
        self.list_moves(position, 0, list);
        list.retain(|&(mv, _)| Self::code(mv).is_multiple_of(13));
    }

    fn reduction(_: u32, _: usize, _: i32) -> u32 {
        0
    }
}

/// 1, 0 or -1 for the side to move, if the game is over.
fn result<G: Playable>(position: &G) -> Option<i32> {
    let sign = |winner| if winner == position.seat_to_move() { 1 } else { -1 };
    position.standing().map(|standing| standing.winner().map_or(0, sign))
}

fn minimax(position: &Position, depth: u32) -> i32 {
    if let Some(result) = result(position) {
        return result * PROVEN as i32 * UNIT;
    }
    let mut list = Vec::new();
    match depth {
        0 => Arbitrary.list_captures(position, &mut list),
        _ => Arbitrary.list_moves(position, depth, &mut list),
    }
    let scores = list.iter().map(|&(mv, _)| -minimax(&position.after(mv), depth.saturating_sub(1)));
    scores.chain((depth == 0).then(|| Arbitrary.evaluate(position))).max().unwrap()
}

/// Whether the side to move can force a win within `depth` moves, or else whether it must lose.
fn forces<G: Playable>(position: &G, depth: u32, wins: bool) -> bool {
    let follows = |&mv: &G::Move| forces(&position.after(mv), depth - 1, !wins);
    match result(position) {
        Some(result) => result == if wins { 1 } else { -1 },
        None if depth == 0 => false,
        None if wins => position.moves().iter().any(follows),
        None => position.moves().iter().all(follows),
    }
}

fn search<H: Heuristics>(
    heuristics: H,
    threads: usize,
    record: &Record<H::Game>,
    limits: Limits,
) -> Analysis<H::Game> {
    let mut search =
        AlphaBeta::new(heuristics, NonZeroUsize::new(threads).unwrap(), 1 << 14).unwrap();
    search.search(record, limits, Stop::NEVER, &mut |_| {})
}

fn to_depth(depth: u32) -> Limits {
    Limits { depth: Some(depth), ..Limits::default() }
}

#[test]
fn every_line_has_its_minimax_score() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for (moves, depth) in [(3, 5), (6, 5), (12, 4), (20, 3), (30, 1), (40, 3), (53, 5), (55, 5)] {
        let record = random_game(Position::default(), moves, &mut rng);
        let score = |mv| -minimax(&record.position().after(mv), depth - 1);
        let mut scores: Vec<i32> = record.position().moves().into_iter().map(score).collect();
        scores.sort_by_key(|&score| -score);
        for (lines, margin) in [(1, 0.0), (3, 0.0), (99, 0.0), (1, 1.0)] {
            let found = search(Arbitrary, 1, &record, Limits { lines, margin, ..to_depth(depth) });
            let reach = if scores[0].abs() > 300 { 0 } else { margin as i32 * UNIT };
            let count =
                lines.min(scores.len()).max(scores.partition_point(|&s| s > scores[0] - reach));
            let found_scores =
                found.lines.iter().map(|line| (line.score * UNIT as f32).round() as i32);
            assert_eq!(found_scores.collect::<Vec<_>>(), scores[..count], "{}", record.position());
            assert_eq!(score(found.lines[0].moves[0]), scores[0]);
            let mut followed = record.clone();
            found.lines[0].moves.iter().for_each(|&mv| followed.push(mv).unwrap());
        }
    }
}

#[test]
fn threads_prove_what_minimax_does() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for _ in 0..12 {
        let record = random_game(Position::default(), 52, &mut rng);
        let best = search(Arbitrary, 3, &record, to_depth(20)).lines.remove(0);
        let value = minimax(record.position(), 20);
        assert_eq!((best.score * UNIT as f32) as i32, value, "{}", record.position());
        assert_eq!(-minimax(&record.position().after(best.moves[0]), 20), value);
    }
}

#[test]
fn pruning_invents_no_result_and_misses_no_short_one() {
    let (mut rng, mut proofs) = (Xoshiro256PlusPlus::seed_from_u64(3), [0, 0]);
    let start: Jungle = "7/1c3d1/2W1L2/3R3/7/3r3/2p1t2/1C3D1/7 black 0".parse().unwrap();
    for moves in (0..400).map(|game| game % 20) {
        let record = random_game(start, moves, &mut rng);
        let position = record.position();
        let Some(best) = search(Weights::TUNED, 1, &record, to_depth(4)).lines.pop() else {
            continue;
        };
        match best.verdict() {
            Some(Verdict::Win) => {
                assert!((0..=8).step_by(2).any(|depth| forces(
                    &position.after(best.moves[0]),
                    depth,
                    false
                )));
                proofs[0] += 1;
            }
            Some(Verdict::Loss) => {
                assert!(
                    (2..=10).step_by(2).any(|depth| forces(position, depth, false)),
                    "{position}"
                );
                proofs[1] += 1;
            }
            _ => assert!(!forces(position, 3, true) && !forces(position, 4, false), "{position}"),
        }
    }
    assert!(proofs.iter().all(|&count| count >= 10), "{proofs:?}");
}

#[test]
fn a_side_that_is_behind_takes_a_third_repetition() {
    let start = "l5t/1d3c1/r1p1w1e/7/7/7/7/7/C6 white 0".parse::<Jungle>().unwrap();
    let mut record = Record::new(start);
    for mv in "a9-a8 a1-a2 a8-a9 a2-a1 a9-a8 a1-a2 a8-a9".split(' ') {
        record.push(mv.parse().unwrap()).unwrap();
    }
    let best = search(Weights::TUNED, 1, &record, to_depth(5)).lines.remove(0);
    assert_eq!((best.moves[0].to_string(), best.verdict()), ("a2-a1".into(), Some(Verdict::Draw)));
}

#[test]
fn a_proof_is_forgotten_when_too_few_quiet_moves_are_left_for_it() {
    let mut search = AlphaBeta::new(Weights::TUNED, NonZeroUsize::MIN, 1 << 16).unwrap();
    for (count, wins) in [(0, true), (193, true), (194, false)] {
        let record = Record::new(format!("7/7/7/7/3L3/c6/7/7/7 black {count}").parse().unwrap());
        let best = search.search(&record, to_depth(12), Stop::NEVER, &mut |_| {}).lines.remove(0);
        assert_eq!(best.verdict() == Some(Verdict::Win), wins, "at {count}");
    }
}

#[test]
fn a_search_that_is_stopped_at_once_still_has_a_move() {
    let (record, fired) = (Record::new(Jungle::default()), AtomicU64::new(1));
    let late = Limits { deadline: Some(Instant::now()), ..Limits::default() };
    for (limits, stop) in [(late, Stop::NEVER), (Limits::default(), Stop::once_above(&fired, 0))] {
        let mut search = AlphaBeta::new(Weights::TUNED, NonZeroUsize::MIN, 1 << 14).unwrap();
        assert_eq!(search.search(&record, limits, stop, &mut |_| {}).lines[0].depth, 1);
    }
}
