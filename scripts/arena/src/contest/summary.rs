//! A match's result, for people and for programs.

use std::collections::BTreeMap;

use anyhow::Result;
use common::protocol::print;
use serde_json::json;

use super::folder::{GameResult, Side, Terms};
use super::statistics::{self, ELO_LIMIT, Sprt, Unit};

/// Forfeits that are printed; the folder has them all.
const LISTED_FORFEITS: usize = 10;

/// Running totals, so that a match can be summed up after every game however long it is.
#[derive(Default)]
pub struct Summary {
    sprt: Option<Sprt>,
    /// A's wins, draws and losses.
    counts: [usize; 3],
    /// How many pairs gave A from 0 to 4 half points.
    pairs: [usize; 5],
    /// A's half points in the games whose partner is missing, by match and pair.
    unpaired: BTreeMap<(usize, u32), usize>,
    forfeits: Vec<String>,
    seconds: [f64; 2],
}

impl Summary {
    pub fn new(sprt: Option<Sprt>) -> Summary {
        Summary { sprt, ..Summary::default() }
    }

    /// Games are paired only if they have the same `match_number`.
    pub fn add(&mut self, match_number: usize, game: &GameResult) {
        let (half_points, loser) = match game.winner {
            Some(Side::A) => (2, Side::B),
            None => (1, Side::A),
            Some(Side::B) => (0, Side::A),
        };
        self.counts[2 - half_points] += 1;
        let pair = (match_number, game.number.div_ceil(2));
        match self.unpaired.remove(&pair) {
            Some(partner) => self.pairs[partner + half_points] += 1,
            None => drop(self.unpaired.insert(pair, half_points)),
        }
        let described = |cause| format!("Game {}: {loser:?} {cause}", game.number);
        self.forfeits.extend(game.forfeit.as_ref().map(described));
        self.seconds.iter_mut().zip(game.seconds).for_each(|(sum, seconds)| *sum += seconds);
    }

    pub fn tally(&self) -> String {
        let [wins, draws, losses] = self.counts;
        format!("+{wins} ={draws} -{losses}")
    }

    /// The test's log-likelihood ratio, and the hypothesis that it accepts, if any.
    fn verdict(&self) -> Option<(f64, Option<&'static str>)> {
        let ratio = self.sprt?.ratio(self.pairs);
        Some((
            ratio,
            (ratio.abs() >= Sprt::bound()).then_some(if ratio > 0.0 { "H1" } else { "H0" }),
        ))
    }

    pub fn is_decided(&self) -> bool {
        self.verdict().is_some_and(|(_, accepted)| accepted.is_some())
    }

    fn units(&self) -> Vec<Unit> {
        let unit = |half_points: usize, games| Unit { points: half_points as f64 / 2.0, games };
        let pairs = (0..5).flat_map(|i| std::iter::repeat_n(unit(i, 2), self.pairs[i]));
        pairs.chain(self.unpaired.values().map(|&half_points| unit(half_points, 1))).collect()
    }

    pub fn print(&self, terms: &Terms, as_json: bool) -> Result<()> {
        let (Summary { counts: [wins, draws, losses], forfeits, seconds, .. }, games) =
            (self, self.counts.iter().sum::<usize>());
        let [elo, low, high] = statistics::elo(&self.units());
        let shown = |elo: f64| {
            if elo.abs() >= ELO_LIMIT {
                format!("{:+}", elo * f64::INFINITY)
            } else {
                format!("{elo:+.0}")
            }
        };
        let percent = (100 * wins + 50 * draws) as f64 / games.max(1) as f64;

        let mut lines =
            vec![format!("A: {}", terms.engines[0]), format!("B: {}", terms.engines[1])];
        lines.extend(forfeits.iter().take(LISTED_FORFEITS).cloned());
        let [time_a, time_b] = seconds.map(|sum| sum / games.max(1) as f64);
        lines.push(format!("A took {time_a:.3} s a game for its moves, and B {time_b:.3} s"));
        lines.push(format!(
            "{games} games of {}: A won {wins}, drew {draws} and lost {losses}; {} forfeited",
            terms.choice.game,
            forfeits.len()
        ));
        lines.push(format!(
            "A scored {percent:.1}%: Elo {}, 95% interval {} to {}",
            shown(elo),
            shown(low),
            shown(high)
        ));
        if let Some((Sprt { elo0, elo1 }, (ratio, accepted))) = self.sprt.zip(self.verdict()) {
            let verdict = accepted
                .map_or("undecided".to_owned(), |hypothesis| format!("{hypothesis} accepted"));
            lines.push(format!("SPRT of H0 {elo0} against H1 {elo1}: {verdict}, ratio {ratio:.2} with bounds ±{:.2}", Sprt::bound()));
        }
        // What an engine wrote must not reach the terminal as control codes.
        let mut text: String =
            lines.iter().map(|line| common::text::printable(line) + "\n").collect();
        if as_json {
            let object = json!({
                "games": games, "wins": wins, "draws": draws, "losses": losses, "forfeits": forfeits.len(),
                "elo": elo, "elo_low": low, "elo_high": high, "seconds": seconds,
                "sprt": self.verdict().map(|(ratio, accepted)| json!({ "llr": ratio, "accepted": accepted })),
            });
            text += &format!("{object}\n");
        }
        Ok(print(text)?)
    }
}
