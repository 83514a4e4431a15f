//! A match's result, for people and for programs.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::Result;
use serde_json::json;

use super::folder::{GameResult, Side, Terms};
use super::statistics::{self, ELO_LIMIT, Sprt, Unit};

/// Forfeits that are printed; the folder has them all.
const LISTED_FORFEITS: usize = 10;

pub struct Summary<'a> {
    games: Vec<&'a GameResult>,
    units: Vec<Unit>,
    sprt: Option<Sprt>,
}

impl<'a> Summary<'a> {
    /// Games are paired within each of the matches.
    pub fn new(
        matches: impl IntoIterator<Item = &'a [GameResult]>,
        sprt: Option<Sprt>,
    ) -> Summary<'a> {
        let (mut games, mut pairs) = (Vec::new(), BTreeMap::new());
        for (index, results) in matches.into_iter().enumerate() {
            for game in results {
                let unit = pairs
                    .entry((index, game.number.div_ceil(2)))
                    .or_insert(Unit { points: 0.0, games: 0 });
                unit.points += game.winner.map_or(0.5, |winner| f64::from(winner == Side::A));
                unit.games += 1;
                games.push(game);
            }
        }
        Summary { games, units: pairs.into_values().collect(), sprt }
    }

    /// A's wins, draws and losses.
    fn counts(&self) -> [usize; 3] {
        [Some(Side::A), None, Some(Side::B)]
            .map(|winner| self.games.iter().filter(|game| game.winner == winner).count())
    }

    pub fn tally(&self) -> String {
        let [wins, draws, losses] = self.counts();
        format!("+{wins} ={draws} -{losses}")
    }

    /// The test's log-likelihood ratio, and the hypothesis that it accepts, if any.
    fn verdict(&self) -> Option<(f64, Option<&'static str>)> {
        let ratio = self.sprt?.ratio(&self.units);
        Some((
            ratio,
            (ratio.abs() >= Sprt::bound()).then_some(if ratio > 0.0 { "H1" } else { "H0" }),
        ))
    }

    pub fn is_decided(&self) -> bool {
        self.verdict().is_some_and(|(_, accepted)| accepted.is_some())
    }

    pub fn print(&self, terms: &Terms, as_json: bool) -> Result<()> {
        let ([wins, draws, losses], games) = (self.counts(), self.games.len());
        let forfeits: Vec<_> =
            self.games.iter().filter_map(|game| Some((game, game.forfeit.as_ref()?))).collect();
        let [elo, low, high] = statistics::elo(&self.units);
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
        lines.extend(forfeits.iter().take(LISTED_FORFEITS).map(|(game, cause)| {
            let loser = if game.winner == Some(Side::A) { Side::B } else { Side::A };
            format!("Game {}: {loser:?} {cause}", game.number)
        }));
        lines.push(format!(
            "{games} games of {}: A won {wins}, drew {draws} and lost {losses}; {} forfeited",
            terms.variant.game.name(),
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
            lines.iter().map(|line| line.replace(char::is_control, " ") + "\n").collect();
        if as_json {
            let object = json!({
                "games": games, "wins": wins, "draws": draws, "losses": losses, "forfeits": forfeits.len(),
                "elo": elo, "elo_low": low, "elo_high": high,
                "sprt": self.verdict().map(|(ratio, accepted)| json!({ "llr": ratio, "accepted": accepted })),
            });
            text += &format!("{object}\n");
        }
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}
