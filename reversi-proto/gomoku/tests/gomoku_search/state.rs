//! What is kept up to date, against what is worked out afresh.

use std::array::from_fn;
use std::collections::BTreeMap;

use boyi_gomoku::Weights;
use boyi_gomoku::eval::{self, CHANNELS, Context, POOL_SCALE, SQUARE_SCALE, Side, UNIT, WIDTH};
use boyi_gomoku::lines::{Kind, Lines};
use boyi_gomoku::shapes::threat::FIVE;
use boyi_gomoku::state::State;
use common::Color;
use common::games::gomoku::{Move, Point, Position, Rule, Size};
use common::model::Playable;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::{rng, scattered};

#[test]
fn moves_and_take_backs_leave_what_a_fresh_state_has() {
    let (mut rng, weights) = (rng(1), Weights::built_in());
    for rule in Rule::ALL.into_iter().cycle().take(20) {
        let size = Size::new(rng.random_range(5..=22), rng.random_range(5..=22)).unwrap();
        let mut positions = vec![scattered(Position::new(rule, size), 12, &mut rng)];
        let mut state = State::new(&positions[0], &weights);
        for _ in 0..300 {
            let position = positions.last().unwrap();
            match position.moves().choose(&mut rng) {
                Some(&mv) if positions.len() == 1 || rng.random_bool(0.7) => {
                    state.play(mv.point().unwrap());
                    positions.push(position.after(mv));
                }
                _ => {
                    state.undo();
                    positions.pop();
                }
            }
            // The network's sums are lazy, so they must be left behind at times.
            if rng.random_bool(0.3) {
                compare(&mut state, positions.last().unwrap(), &weights);
            }
        }
    }
}

fn compare(state: &mut State, position: &Position, weights: &Weights) {
    let (mut fresh, board) = (State::new(position, weights), position.board());
    assert_eq!((state.key(), state.evaluate()), (fresh.key(), fresh.evaluate()), "{position}");
    for color in Color::BOTH {
        let mut all = 0;
        for point in board.empties() {
            let threats = state.threats_at(point, color);
            assert_eq!(state.kinds_at(point), fresh.kinds_at(point));
            assert_eq!(threats, fresh.threats_at(point, color));
            assert_eq!(state.is_forbidden(point), position.foul(point).is_some(), "{position}");
            if position.winner().is_none() {
                assert_eq!(threats & FIVE != 0, board.wins(position.rule(), point, color));
            }
            all |= threats;
        }
        assert_eq!(state.threats(color), all);
    }
}

/// The value and the moves' ratings in floating point, from every point anew.
fn plain_network(state: &State, weights: &Weights, moves: &[Point]) -> (f32, Vec<f32>) {
    let (rule, mover, context) = (state.rule(), state.mover(), Context::of(state));
    let side = |color| &weights.sides()[Weights::side(rule, color)];
    let kind =
        |point, way: usize| &Lines::of(rule).kinds()[usize::from(state.kinds_at(point)[way])];
    let both = |half: fn(&Side, &Kind, Color) -> [f32; CHANNELS], kind| -> [f32; WIDTH] {
        bytemuck::cast([mover, mover.opponent()].map(|color| half(side(color), kind, color)))
    };
    let channels = |point| -> [f32; WIDTH] {
        let lines = [0, 1, 2, 3].map(|way| both(Side::line, kind(point, way)));
        from_fn(|n| lines.iter().map(|line| line[n]).sum::<f32>().max(0.0))
    };
    let line = |point: Point, way: usize| {
        let (x, y) = point.cell();
        (way, [x, y, x + Size::MOST - y, x + y][way])
    };
    let (mut pool, mut sums) = ([0.0; WIDTH], BTreeMap::new());
    for point in state.board().empties() {
        let channels = channels(point);
        eval::add(&mut pool, POOL_SCALE, &channels);
        for way in 0..4 {
            let gate = both(Side::gate, kind(point, way));
            let sum = sums.entry(line(point, way)).or_insert([0.0; WIDTH]);
            eval::add(sum, 1.0, &from_fn(|n| channels[n] * gate[n]));
        }
    }
    let squares = from_fn(|n| sums.values().map(|sum| SQUARE_SCALE * sum[n] * sum[n]).sum());
    let product = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let (side, hidden) = (side(mover), side(mover).hidden(&[pool, squares], &context));
    let rating = |&point: &Point| {
        let placing = context.distances(point).into_iter().zip(&side.distances);
        let interest = |way| eval::turned(side.interest(kind(point, way), mover), mover);
        product(&channels(point), &side.taste(&hidden))
            + (0..4).map(|way| product(&interest(way), &sums[&line(point, way)])).sum::<f32>()
            + placing.map(|(n, row)| row[n]).sum::<f32>()
    };
    (product(&hidden, &side.value), moves.iter().map(rating).collect())
}

#[test]
fn the_quantised_network_agrees_with_a_plain_one() {
    let (mut rng, weights) = (rng(2), Weights::built_in());
    for rule in Rule::ALL.into_iter().cycle().take(60) {
        let side = rng.random_range(9..=22);
        let start = Position::new(rule, Size::square(side).unwrap());
        let position = scattered(start, rng.random_range(1..side * side / 4), &mut rng);
        let (mut state, mut ratings) = (State::new(&position, &weights), Vec::new());
        let moves: Vec<_> = position.moves().into_iter().filter_map(Move::point).collect();
        state.rate(&moves, &mut ratings);
        let (value, plain_ratings) = plain_network(&state, &weights, &moves);
        let most = (eval::MOST / UNIT) as f32;
        let pairs = ratings.into_iter().zip(plain_ratings);
        for (fast, plain) in pairs.chain([(state.evaluate(), value.clamp(-most, most))]) {
            let fast = fast as f32 / UNIT as f32;
            assert!((fast - plain).abs() < 0.1, "{fast}, {plain}: {position}");
        }
    }
}

#[test]
fn weights_survive_their_file_and_a_damaged_one_is_refused() {
    let bytes = Weights::built_in().to_bytes();
    assert!(Weights::from_bytes(&bytes).unwrap().to_bytes() == bytes);
    for damaged in [&bytes[1..], &bytes[..bytes.len() - 2], &[bytes.as_slice(), b"\n"].concat()] {
        assert!(Weights::from_bytes(damaged).is_err());
    }
}
