//! Komi and rules, by name or as KataGo's JSON object.

use common::go::read_komi;
use common::protocol::{Args, Command, Failure, Reply};

use super::Outcome;
use crate::engine::Engine;
use crate::rules;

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
            let rules = engine.game().rules.with_fields([(&field[..], &value[..])]);
            rules.map(|rules| engine.set_rules(rules)).map_err(Failure::new)
        },
    },
    Command {
        usage: "kata-get-rules",
        summary: "the rules, as a JSON object",
        run: |engine, args, reply| {
            args.end().map(|()| reply.line(rules::to_json(engine.game().rules)))
        },
    },
];

fn set_rules(engine: &mut Engine, args: Args<'_>, _: &mut Reply<'_>) -> Outcome {
    let text = args.rest();
    if text.is_empty() {
        return Err(Failure::syntax("missing rules"));
    }
    rules::changed(engine.game().rules, text)
        .map(|rules| engine.set_rules(rules))
        .map_err(Failure::new)
}
