//! KataGo's parameters, and the list of its networks.

use common::protocol::{Command, Failure};
use serde_json::{Map, Value};

use super::Outcome;
use crate::config::{self, NO_HUMAN_MODEL, PLAY, Param, Params, SEARCH, as_text};
use crate::engine::Engine;

/// GUIs ask for it to learn whether a network imitates people, so it is known, and always empty.
const HUMAN_PROFILE: Param = Param {
    name: "humanSLProfile",
    get: |_| "".into(),
    set: |_, text| if text.is_empty() { Ok(()) } else { Err(NO_HUMAN_MODEL.to_owned()) },
};

pub const COMMANDS: &[Command<Engine>] = &[
    Command {
        usage: "kata-list-params",
        summary: "the names of KataGo's parameters that have a meaning here",
        run: |_, args, reply| args.end().map(|()| reply.words(all().map(|param| param.name))),
    },
    Command {
        usage: "kata-get-param NAME",
        summary: "a parameter's value",
        run: |engine, args, reply| {
            let param = find(&args.last::<String>("parameter")?)?;
            reply.line(as_text(&(param.get)(&current(engine))));
            Ok(())
        },
    },
    Command {
        usage: "kata-get-params",
        summary: "all their values, as a JSON object",
        run: |engine, args, reply| {
            let params = args.end().map(|()| current(engine))?;
            reply.line(all().map(|param| (param.name, (param.get)(&params))).collect::<Value>());
            Ok(())
        },
    },
    Command {
        usage: "kata-set-param NAME VALUE",
        summary: "sets a parameter, such as maxVisits 500",
        run: |engine, mut args, _| {
            let name: String = args.required("parameter")?;
            set(engine, [(name, args.rest().to_owned())])
        },
    },
    Command {
        usage: "kata-set-params JSON",
        summary: "sets all the parameters of an object, or none",
        run: |engine, args, _| {
            let bad =
                |cause: serde_json::Error| Failure::syntax(format!("{:.200}", cause.to_string()));
            let object: Map<String, Value> = serde_json::from_str(args.rest()).map_err(bad)?;
            set(engine, object.into_iter().map(|(name, value)| (name, as_text(&value))))
        },
    },
    Command {
        usage: "kata-get-models",
        summary: "the network, in a JSON list",
        run: |engine, args, reply| {
            args.end().map(|()| reply.line(config::models(engine.network())))
        },
    },
];

fn all() -> impl Iterator<Item = &'static Param> {
    SEARCH.iter().chain(PLAY).chain([&HUMAN_PROFILE])
}

fn find(name: &str) -> Result<&'static Param, Failure> {
    let unknown =
        || Failure::new(format!("unknown parameter {:.40}", name.escape_debug().to_string()));
    all().find(|param| param.name == name).ok_or_else(unknown)
}

fn current(engine: &mut Engine) -> Params {
    Params { settings: engine.settings().clone(), preferences: engine.preferences().clone() }
}

fn set(engine: &mut Engine, values: impl IntoIterator<Item = (String, String)>) -> Outcome {
    let mut params = current(engine);
    for (name, text) in values {
        (find(&name)?.set)(&mut params, &text)
            .map_err(|cause| Failure::new(format!("bad {name}: {cause}")))?;
    }
    engine.reconfigure(params.settings, params.preferences);
    Ok(())
}
