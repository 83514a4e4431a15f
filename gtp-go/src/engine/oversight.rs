//! How the low levels err: as people do, by overlooking moves.
//!
//! A level goes through the moves from the network's favourite downwards, and plays the first that
//! it notices. Only their order comes from the network, not how sure it is, so a stronger network
//! changes a level little.

use common::go::{Game, Move, Point, Points};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::catch_up::{edge, lone_edge};
use crate::search::Candidate;

/// Moves further down the network's order are ones that nobody would think of.
const CONSIDERED: usize = 24;
/// No other move than the best is played on a point whose owner is this clear.
const CLEARLY_OWNED: f32 = 0.9;

/// How many glances a move gets, where an ordinary one gets one. Beginners look near the last
/// move, see stones in atari and like to give it, and think of the first line last.
const NEAR_LAST_MOVE: f32 = 3.0;
const CAPTURE_OR_ESCAPE: f32 = 6.0;
const ATARI: f32 = 2.0;
const FIRST_LINE: f32 = 0.2;

/// The move of a player whose glance notices a move with the chance `attention`.
///
/// `candidates` starts with the best move. `ownership` is in reading order.
pub fn choose(
    game: &Game,
    candidates: &[Candidate],
    ownership: &[f32],
    attention: f32,
    rng: &mut Xoshiro256PlusPlus,
) -> Move {
    let (best, lone, eye) = (candidates[0], lone_edge(game), Eye::new(game));
    let is_natural =
        |point| ownership[game.size().index(point)].abs() < CLEARLY_OWNED && !lone.contains(point);
    let mut others = candidates[1..].to_vec();
    others.sort_by(|a, b| b.prior.total_cmp(&a.prior));
    others.truncate(CONSIDERED);
    others.retain(|other| other.mv.point().is_some_and(is_natural));

    let mut all_missed = 1.0;
    let chances = [best].into_iter().chain(others).map(|Candidate { mv, .. }| {
        let missed = (1.0 - attention).powf(mv.point().map_or(1.0, |point| eye.glances(point)));
        let chance = all_missed * (1.0 - missed);
        all_missed *= missed;
        (mv, chance)
    });
    let chances: Vec<(Move, f32)> = chances.collect();
    chances.choose_weighted(rng, |&(_, chance)| chance).map_or(best.mv, |&(mv, _)| mv)
}

/// What draws a beginner's eye in one position: sets of points, each with its factor.
struct Eye([(Points, f32); 4]);

impl Eye {
    fn new(game: &Game) -> Eye {
        let (us, board) = (game.to_move(), game.board());
        let liberties = |color, count| -> Points {
            let all = board.chains(color).map(|chain| chain.liberties);
            all.filter(|liberties| liberties.len() == count).collect()
        };
        let last: Points = game.moves().last().and_then(|(_, mv)| mv.point()).into_iter().collect();
        let beside = last.adjacent() & Points::all(game.size());
        Eye([
            (beside | beside.adjacent(), NEAR_LAST_MOVE),
            (liberties(us, 1) | liberties(us.opponent(), 1), CAPTURE_OR_ESCAPE),
            (liberties(us.opponent(), 2), ATARI),
            (edge(game), FIRST_LINE),
        ])
    }

    fn glances(&self, point: Point) -> f32 {
        self.0.iter().filter(|(set, _)| set.contains(point)).map(|(_, factor)| factor).product()
    }
}

#[cfg(test)]
mod tests {
    use common::Color;
    use common::go::{Rules, Size};
    use rand::SeedableRng;

    use super::*;

    /// How often each of `order` is played in 2,000 tries, when each prior is `decay` of the last.
    fn counts(game: &Game, order: &[&str], decay: f32, attention: f32) -> Vec<usize> {
        let candidate = |(rank, name): (usize, &&str)| Candidate {
            mv: name.parse().unwrap(),
            prior: decay.powi(rank as i32),
            visits: 0,
            win_rate: 0.5,
            lead: 0.0,
            score: 0.0,
            score_deviation: 0.0,
            utility: 0.0,
            doubt: 0.0,
            weight: 0.0,
        };
        let candidates: Vec<_> = order.iter().enumerate().map(candidate).collect();
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let played: Vec<Move> =
            (0..2000).map(|_| choose(game, &candidates, &[0.0; 81], attention, &mut rng)).collect();
        candidates.iter().map(|c| played.iter().filter(|&&mv| mv == c.mv).count()).collect()
    }

    fn after(moves: &str) -> Game {
        let mut game = Game::new(Size::new(9).unwrap(), Rules::CHINESE, 7.5);
        for (name, color) in moves.split(' ').zip(Color::Black.by_turns()) {
            game.play(color, name.parse().unwrap()).unwrap();
        }
        game
    }

    #[test]
    fn a_surer_network_gives_the_same_mistakes() {
        let (game, order) = (after("C3"), ["G7", "G3", "C7", "E7"]);
        let counts = |decay| counts(&game, &order, decay, 0.3);
        assert_eq!(counts(0.9), counts(0.001));
        assert!(counts(0.9).is_sorted_by(|a, b| a > b) && counts(0.9)[3] > 0);
    }

    #[test]
    fn a_beginner_answers_the_last_move_and_never_plays_alone_on_the_edge() {
        let played = counts(&after("C3"), &["G7", "J9", "J5", "D4"], 0.5, 0.05);
        assert!(played[3] > 2 * played[0] && played[1] + played[2] == 0, "{played:?}");
    }

    #[test]
    fn a_beginner_prefers_a_capture_to_a_larger_move() {
        let played = counts(&after("C3 D3 E3 G7 D4 G3"), &["C7", "D2"], 0.5, 0.05);
        assert!(played[1] > 3 * played[0], "{played:?}");
    }
}
