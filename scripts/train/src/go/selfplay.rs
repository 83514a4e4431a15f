//! Varied games, played straight from a policy so that each of the teacher's evaluations is a sample.

use common::go::{Game, Move, Point, Rules, Size, handicap};
use gtp_go::net::{Encoder, Evaluator, Features, Passes, Prediction, Symmetry};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

const RULES: [Rules; 8] = [
    Rules::CHINESE,
    Rules::CHINESE,
    Rules::CHINESE,
    Rules::JAPANESE,
    Rules::JAPANESE,
    Rules::AGA,
    Rules::NEW_ZEALAND,
    Rules::TROMP_TAYLOR,
];
const HANDICAP_GAMES: f64 = 0.15;
/// In these games komi follows the lead, so that the winner stays in doubt and the value has
/// something to teach. The rest stay as lopsided as they get.
const REBALANCED_GAMES: f64 = 0.7;
const REBALANCE_CHANCE: f64 = 0.25;
/// In these games one side plays far worse, as many opponents will.
const UNEVEN_GAMES: f64 = 0.25;
/// In these the student chooses the moves, so that the teacher corrects its own mistakes.
const STUDENT_GAMES: f64 = 0.35;
/// A search looks at bad moves too, so the student must see what follows them.
const RANDOM_MOVE_CHANCE: f64 = 0.015;
const EARLY_PASS_CHANCE: f64 = 0.004;

/// Plays one game to its second pass and shows `record` every position.
pub fn play(
    size: Size,
    encoder: &mut Encoder,
    [teacher, student]: &mut [impl Evaluator; 2],
    rng: &mut impl Rng,
    mut record: impl FnMut(&Features, &Prediction),
) {
    let mut game = start(size, rng);
    let rebalanced = rng.random_bool(REBALANCED_GAMES);
    let student_plays = rng.random_bool(STUDENT_GAMES);
    let mut temperatures = [rng.random_range(0.6..1.1); 2];
    if rng.random_bool(UNEVEN_GAMES) {
        temperatures[rng.random_range(0..2)] = rng.random_range(1.2..1.8);
    }
    while game.passes() < 2 && game.move_count() < 2 * size.area() {
        let features = encoder.encode(&game, Passes::AsPlayed);
        let prediction = teacher.evaluate_under(Symmetry::from_bits(rng.random()), &features);
        record(&features, &prediction);

        let color = game.to_move();
        if rebalanced && rng.random_bool(REBALANCE_CHANCE) {
            let spread = 1.0 + prediction.score_deviation.min(15.0) * 0.6;
            let change = rng.random_range(-spread..spread) - prediction.lead * color.white_sign();
            let limit = size.area() as f64 / 3.0 + 10.0;
            game.komi =
                to_half_points(game.komi + f64::from(change)).clamp(-limit.floor(), limit.floor());
        }
        let opening = game.move_count() < size.side() / 2;
        let temperature: f32 = if opening { 1.5 } else { temperatures[color as usize] };
        let chooser = if student_plays { student.evaluate(&features) } else { prediction };
        let mv = choose(&chooser.policy(&features), temperature, rng);
        game.play(color, mv).expect("the policy holds legal moves only");
    }
}

fn start(size: Size, rng: &mut impl Rng) -> Game {
    let komi = match rng.random_range(0..4) {
        0 => to_half_points(rng.random_range(-8.0..16.0)),
        _ => [5.5, 6.5, 7.0, 7.5, 7.5][rng.random_range(0..5)],
    };
    let mut game = Game::new(size, RULES[rng.random_range(0..RULES.len())], komi);
    if size.side() >= 7 && rng.random_bool(HANDICAP_GAMES) {
        let count = rng.random_range(2..=(size.side() / 2).min(handicap::most_fixed(size)));
        let stones: Vec<Point> = match handicap::fixed(size, count) {
            Ok(stones) if rng.random_bool(0.7) => stones,
            _ => size.points().sample(rng, count),
        };
        // A free placement can only fail to be a handicap if it fills the board.
        game.place_handicap(&stones).expect("a few stones fit on an empty board");
        game.komi = 0.5;
    }
    game
}

fn choose(policy: &[(Move, f32)], temperature: f32, rng: &mut impl Rng) -> Move {
    let choice = if rng.random_bool(EARLY_PASS_CHANCE) {
        None
    } else if rng.random_bool(RANDOM_MOVE_CHANCE) {
        policy.choose(rng)
    } else {
        policy.choose_weighted(rng, |(_, chance)| chance.powf(1.0 / temperature)).ok()
    };
    choice.map_or(Move::Pass, |&(mv, _)| mv)
}

fn to_half_points(komi: f64) -> f64 {
    (komi * 2.0).round() / 2.0
}
