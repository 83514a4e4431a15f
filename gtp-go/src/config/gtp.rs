//! A GTP engine as a config file describes it.

use common::go::{Counting, Game, Rules, Size, Tax, Terms};

use super::kinds::Real;
use super::{Config, ConfigError, Count, Flag, PLAY, Params, SEARCH};
use crate::engine::{Engine, Preferences, Settings};
use crate::net::Network;

/// The keys that set one field of the rules, with that field's name in a rules object.
const RULE_KEYS: [(&str, &str); 7] = [
    ("koRule", "ko"),
    ("scoringRule", "scoring"),
    ("taxRule", "tax"),
    ("multiStoneSuicideLegal", "suicide"),
    ("hasButton", "hasButton"),
    ("whiteHandicapBonus", "whiteHandicapBonus"),
    ("friendlyPassOk", "friendlyPassOk"),
];

impl Config {
    /// An engine with KataGo's defaults for GTP, and the keys that it obeys, which are taken out.
    /// The limits and the seed in `settings` go before the config's, and its threads are the most.
    pub fn engine(&mut self, network: Network, settings: Settings) -> Result<Engine, ConfigError> {
        let most_threads = settings.threads;
        let preferences = Preferences {
            analysis_noise: Preferences::KATAGO_NOISE,
            analysis_ignores_history: true,
            ..Preferences::default()
        };
        // KataGo takes any move that a GUI has allowed.
        let mut params = Params { settings: Settings { lenient: true, ..settings }, preferences };
        for param in PLAY {
            self.take_with(param.name, |text| (param.set)(&mut params, text))?;
        }
        self.take_params(SEARCH, &mut params)?;
        let Params { mut settings, mut preferences } = params;
        settings.threads = settings.threads.min(most_threads);

        let komi = |config: &mut Config, key| config.take(key, Real(-400.0, 400.0));
        preferences.forced_komi = komi(self, "ignoreGTPAndForceKomi")?.map(f64::from);
        let (rules, usual_komi) = self.take_rules(settings.rules)?;
        let komi = komi(self, "defaultKomi")?.map(f64::from).or(usual_komi);
        let size = self.take_size()?;

        let mut engine =
            Engine::with_preferences(network, Settings { rules, ..settings }, preferences);
        engine.start(Game::new(size, rules, komi.unwrap_or(engine.game().komi)));
        engine.chat = self.take("ogsChatToStderr", Flag)?.unwrap_or(false);
        Ok(engine)
    }

    /// The rules, and if they are given by name, their usual komi.
    fn take_rules(&mut self, default: Rules) -> Result<(Rules, Option<f64>), ConfigError> {
        let named = self.take_with("rules", Terms::from_name)?;
        let mut rules = named.map_or(default, |terms| terms.rules);
        for (key, field) in RULE_KEYS {
            let changed = self.take_with(key, |text| rules.with_fields([(field, text)]))?;
            rules = changed.unwrap_or(rules);
            if field == "scoring" && changed.is_some() && rules.counting == Counting::Territory {
                rules.tax = Tax::Seki; // unless `taxRule` follows
            }
        }
        rules.friendly_pass |= rules.counting == Counting::Territory;
        Ok((rules, named.map(|terms| terms.komi)))
    }

    fn take_size(&mut self) -> Result<Size, ConfigError> {
        let mut lines = |key| self.take(key, Count(2, Size::MAX.side()));
        let side = lines("defaultBoardSize")?.unwrap_or(Size::MAX.side());
        let (width, height) = (lines("defaultBoardXSize")?, lines("defaultBoardYSize")?);
        Ok(Size::rectangle(width.unwrap_or(side), height.unwrap_or(side))
            .expect("both are in range"))
    }
}
