//! Changing options while the engine runs, in the form of GoGui's settings dialog.

use std::time::Duration;

use common::Seconds;
use common::go::Rules;
use common::protocol::{Args, Command, Failure, Reply};

use super::Outcome;
use crate::engine::Engine;

pub const COMMANDS: &[Command<Engine>] = &[Command {
    usage: "boyi-param [KEY VALUE]",
    summary: "lists the settings, or changes one; a move_time or visits of 0 is none",
    run: |engine, mut args, reply| match args.word() {
        Some(key) => set(engine, key, args),
        None => {
            list(engine, reply);
            Ok(())
        }
    },
}];

fn list(engine: &mut Engine, reply: &mut Reply<'_>) {
    let rules = engine.game().rules;
    let settings = engine.settings();
    let names = Rules::NAMED.map(|(name, _)| name).join("/");
    let unnamed = if rules.name().is_none() { format!("/{rules}") } else { String::new() };
    reply.line(format_args!("[list/1/2/3/4/5/6/7/8/9/10] level {}", settings.level));
    reply.line(format_args!("[list/{names}{unnamed}] rules {rules}"));
    reply.line(format_args!(
        "[string] move_time {}",
        settings.move_time.unwrap_or_default().as_secs_f64()
    ));
    reply.line(format_args!("[string] visits {}", settings.visits.unwrap_or_default()));
    reply.line(format_args!("[string] lag {}", settings.lag.as_secs_f64()));
    for (key, on) in [
        ("ponder", settings.ponder),
        ("resign", settings.resign),
        ("capture_dead", settings.capture_dead),
        ("lenient", settings.lenient),
        ("live_graphics", settings.live_graphics == Some(true)),
    ] {
        reply.line(format_args!("[bool] {key} {}", u8::from(on)));
    }
}

fn set(engine: &mut Engine, key: &str, value: Args<'_>) -> Outcome {
    let time = || value.last(key).map(|Seconds(time)| time);
    let flag = || match value.last::<String>(key)?.as_str() {
        "1" | "true" => Ok(true),
        "0" | "false" => Ok(false),
        other => Err(Failure::syntax(format!("bad {key} {other:.40}: expected 0 or 1"))),
    };
    let settings = engine.settings();
    match key {
        "level" => settings.level = value.last(key)?,
        "rules" => engine.set_rules(value.last(key)?),
        "move_time" => settings.move_time = Some(time()?).filter(|&time| time > Duration::ZERO),
        "visits" => settings.visits = Some(value.last(key)?).filter(|&visits| visits > 0),
        "lag" => settings.lag = time()?,
        "ponder" => settings.ponder = flag()?,
        "resign" => settings.resign = flag()?,
        "capture_dead" => settings.capture_dead = flag()?,
        "lenient" => settings.lenient = flag()?,
        "live_graphics" => settings.live_graphics = Some(flag()?),
        _ => return Err(Failure::new(format!("unknown setting {key:.40}"))),
    }
    Ok(())
}
