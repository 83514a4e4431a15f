//! Komi and rules, by name or as KataGo's JSON object.

use common::go::{Compensation, Counting, KoRule, Rules, Tax, read_komi, word_for};
use common::protocol::{Args, Command, Failure, Reply};
use serde_json::{Map, Value, json};

use super::Outcome;
use crate::engine::Engine;

const FLAG: &[(&str, bool)] = &[("true", true), ("false", false)];

pub const COMMANDS: &[Command<Engine>] = &[
    Command {
        usage: "komi POINTS",
        summary: "sets White's compensation; Fox's 375 and 750 both mean 7.5",
        run: |engine, args, _| {
            let text: String = args.last("komi")?;
            let bad = || Failure::syntax(format!("bad komi {text:.40}: expected a finite number"));
            read_komi(&text).map(|komi| engine.set_komi(komi)).ok_or_else(bad)
        },
    },
    Command {
        usage: "get_komi",
        summary: "the komi",
        run: |engine, args, reply| args.end().map(|()| reply.line(engine.game().komi)),
    },
    Command {
        usage: "kata-set-rules NAME|JSON",
        summary: "sets the rules; fields left out of the JSON object stay as they are",
        run: set_rules,
    },
    Command { usage: "kgs-rules NAME", summary: "sets the rules", run: set_rules },
    Command {
        usage: "kata-set-rule FIELD VALUE",
        summary: "sets one field of the rules, such as ko SIMPLE",
        run: |engine, mut args, _| {
            let (field, value): (String, String) = (args.required("field")?, args.last("value")?);
            set_fields(engine, [(field, value)])
        },
    },
    Command { usage: "kata-get-rules", summary: "the rules, as a JSON object", run: get_rules },
];

fn set_rules(engine: &mut Engine, args: Args<'_>, _: &mut Reply<'_>) -> Outcome {
    let text = args.rest();
    if text.is_empty() {
        return Err(Failure::syntax("missing rules"));
    } else if !text.starts_with('{') {
        return text.parse().map(|rules| engine.set_rules(rules)).map_err(Failure::new);
    }
    let object: Map<String, Value> = serde_json::from_str(text).map_err(Failure::syntax)?;
    let as_text = |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    set_fields(engine, object.into_iter().map(|(field, value)| (field, as_text(value))))
}

fn set_fields(engine: &mut Engine, fields: impl IntoIterator<Item = (String, String)>) -> Outcome {
    let mut rules: Rules = engine.game().rules;
    for (field, value) in fields {
        let given = (field.as_str(), value.as_str());
        match given.0 {
            "ko" => rules.ko = read(KoRule::NAMES, given)?,
            "scoring" => rules.counting = read(Counting::NAMES, given)?,
            "tax" => rules.tax = read(Tax::NAMES, given)?,
            "suicide" => rules.suicide = read(FLAG, given)?,
            "whiteHandicapBonus" => rules.compensation = read(Compensation::NAMES, given)?,
            "friendlyPassOk" => rules.friendly_pass = read(FLAG, given)?,
            "hasButton" => rules.button = read(FLAG, given)?,
            _ => return Err(Failure::new(format!("unknown field of the rules: {field:.40}"))),
        }
    }
    if rules.button && rules.counting == Counting::Territory {
        return Err(Failure::new("a button needs area scoring"));
    }
    engine.set_rules(rules);
    Ok(())
}

fn get_rules(engine: &mut Engine, args: Args<'_>, reply: &mut Reply<'_>) -> Outcome {
    args.end()?;
    let rules = engine.game().rules;
    reply.line(json!({
        "ko": word_for(KoRule::NAMES, rules.ko),
        "scoring": word_for(Counting::NAMES, rules.counting),
        "tax": word_for(Tax::NAMES, rules.tax),
        "suicide": rules.suicide,
        "whiteHandicapBonus": word_for(Compensation::NAMES, rules.compensation),
        "friendlyPassOk": rules.friendly_pass,
        "hasButton": rules.button,
    }));
    Ok(())
}

fn read<T: Copy>(names: &[(&str, T)], (field, value): (&str, &str)) -> Result<T, Failure> {
    let found = names.iter().find(|(name, _)| name.eq_ignore_ascii_case(value));
    found.map(|&(_, meaning)| meaning).ok_or_else(|| {
        let known: Vec<&str> = names.iter().map(|&(name, _)| name).collect();
        Failure::new(format!("{field} cannot be {value:.40}, only {}", known.join(", ")))
    })
}
