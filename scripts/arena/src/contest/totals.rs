//! A match's running totals, so that it can be judged after every game however long it is.

use std::collections::BTreeMap;

use common::model::Seat;

use super::game::{Forfeit, GameResult, Side, round_of};
use super::statistics::{self, Sprt, Unit};

/// The games of one opening, and each engine's results in them.
#[derive(Default)]
struct Round {
    games: usize,
    wins: [usize; Seat::MOST],
    half_points: [usize; Seat::MOST],
}

/// One engine's results.
#[derive(Clone, Default)]
pub struct Tally {
    /// The games in which it was first alone.
    pub wins: usize,
    /// How often it had each place, shared or not.
    pub places: [usize; Seat::MOST],
    pub seconds: f64,
}

impl Tally {
    /// Its wins, its shared first places, and the rest.
    pub fn counts(&self) -> [usize; 3] {
        [self.wins, self.places[0] - self.wins, self.places[1..].iter().sum()]
    }
}

pub struct Totals {
    pub sprt: Option<Sprt>,
    pub games: usize,
    /// A's, B's and so on.
    pub tallies: Vec<Tally>,
    /// With the games' numbers.
    pub forfeits: Vec<(u32, Forfeit)>,
    /// By the match's number and the round's.
    rounds: BTreeMap<(usize, u32), Round>,
    /// How many whole rounds gave A each number of half points.
    whole_rounds: Vec<usize>,
}

impl Totals {
    pub fn new(seats: usize, sprt: Option<Sprt>) -> Totals {
        Totals {
            sprt,
            games: 0,
            tallies: vec![Tally::default(); seats],
            forfeits: Vec::new(),
            rounds: BTreeMap::new(),
            whole_rounds: vec![0; 2 * seats * (seats - 1) + 1],
        }
    }

    pub fn seats(&self) -> usize {
        self.tallies.len()
    }

    /// Games are of one round only if they have the same `match_number`.
    pub fn add(&mut self, match_number: usize, game: &GameResult) {
        let seats = self.seats();
        let round = self.rounds.entry((match_number, round_of(game.number, seats))).or_default();
        for (engine, tally) in self.tallies.iter_mut().enumerate() {
            let wins = usize::from(game.winner() == Some(Side::ALL[engine]));
            tally.wins += wins;
            tally.places[game.places[engine] - 1] += 1;
            tally.seconds += game.seconds[engine];
            round.wins[engine] += wins;
            round.half_points[engine] += game.half_points(engine);
        }
        round.games += 1;
        if round.games == seats {
            self.whole_rounds[round.half_points[0]] += 1;
        }
        self.games += 1;
        self.forfeits.extend(game.forfeit.clone().map(|forfeit| (game.number, forfeit)));
    }

    /// The share of the games that an engine won, then the ends of its 95% interval.
    pub fn win_rate(&self, engine: usize) -> [f64; 3] {
        self.share(|round| round.wins[engine] as f64)
    }

    /// The share of its opponents that it finished ahead of, with half for a tie, and the interval.
    pub fn score(&self, engine: usize) -> [f64; 3] {
        self.share(|round| round.half_points[engine] as f64 / (2 * (self.seats() - 1)) as f64)
    }

    /// Its mean place and the interval. Two that share the first place both count as 1½ here.
    pub fn mean_place(&self, engine: usize) -> [f64; 3] {
        let ([score, low, high], seats) = (self.score(engine), self.seats() as f64);
        [score, high, low].map(|score| seats - score * (seats - 1.0))
    }

    fn share(&self, points: impl Fn(&Round) -> f64) -> [f64; 3] {
        let unit = |round: &Round| Unit { points: points(round), games: round.games as u32 };
        statistics::share(&self.rounds.values().map(unit).collect::<Vec<_>>())
    }

    /// The test's log-likelihood ratio, and the hypothesis that it accepts, if any.
    pub fn verdict(&self) -> Option<(f64, Option<&'static str>)> {
        let ratio = self.sprt?.ratio(&self.whole_rounds);
        let favoured = if ratio > 0.0 { "H1" } else { "H0" };
        Some((ratio, (ratio.abs() >= Sprt::bound()).then_some(favoured)))
    }

    pub fn is_decided(&self) -> bool {
        self.verdict().is_some_and(|(_, accepted)| accepted.is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::game::seating;

    #[test]
    fn shared_places_are_no_wins_and_count_as_their_mean() {
        let mut totals = Totals::new(3, None);
        for (number, places) in (1..).zip([[1, 2, 3], [1, 1, 3], [2, 1, 2], [1, 3, 2]]) {
            let game = GameResult {
                number,
                seating: seating(number, 3),
                places: places.into(),
                result: String::new(),
                forfeit: None,
                moves: 0,
                seconds: vec![0.0; 3],
            };
            totals.add(0, &game);
        }
        let counts: Vec<_> = totals.tallies.iter().map(Tally::counts).collect();
        assert_eq!(counts, [[2, 1, 1], [1, 1, 2], [0, 0, 4]]);
        assert_eq!([0, 1, 2].map(|engine| totals.win_rate(engine)[0]), [0.5, 0.25, 0.0]);
        assert_eq!([0, 1, 2].map(|engine| totals.mean_place(engine)[0]), [1.5, 1.875, 2.625]);
        let [mean, low, high] = totals.mean_place(1);
        assert!(1.0 < low && low < mean && mean < high && high < 3.0);
        assert_eq!(totals.whole_rounds.iter().position(|&count| count == 1), Some(8));
    }
}
