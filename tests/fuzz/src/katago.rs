//! KataGo's JSON queries and config files.

use std::io::Cursor;

use gtp_go::config::Config;
use gtp_go::json::Server;
use serde_json::Value;

use crate::check_error;
use crate::protocols::tiny_go;

const MOST_LINES: usize = 20;
/// A search where the game is over fills no memory, so this is what ends it.
const ENDING: &str = r#"{"id":"all","action":"terminate_all"}"#;
const SHORT_QUERY: &str =
    r#"{"id":"a","moves":[["B","B2"]],"rules":"aga","boardXSize":3,"boardYSize":4}"#;

/// Lines of JSON: every reply is of a known form, and the engine is still there afterwards.
pub fn queries(bytes: &[u8]) {
    let mut lines: Vec<&[u8]> = bytes.split(|&byte| byte == b'\n').take(MOST_LINES).collect();
    // Searches must be allowed to finish, or little of them would be tried.
    let may_be_endless = lines.iter().any(|line| is_long(line));
    lines.push(
        if may_be_endless { ENDING } else { r#"{"id":"all","action":"clear_cache"}"# }.as_bytes(),
    );
    let (network, settings) = tiny_go();
    let server = Server::new(network, settings, &mut Config::default()).expect("it has no keys");
    let replies = converse(server, lines.join(&b'\n'));
    assert!(replies.iter().any(|reply| reply["id"] == "all" && reply["action"].is_string()));
}

/// A config file: it is refused in one line, or both engines work with it.
pub fn config(bytes: &[u8]) {
    let mut config = Config::default();
    if let Err(error) = config.read_bytes(bytes) {
        return check_error(error);
    }
    // The cache's size is obeyed, and a large one takes long to make.
    config.override_with("nnCacheSizePowerOfTwo=4").expect("it is a pair");
    let (network, settings) = tiny_go();
    match config.clone().engine(network, settings) {
        Ok(mut engine) => {
            let script = &b"boardsize 4\ngenmove b\nkata-get-params\n"[..];
            let mut output = Vec::new();
            common::protocol::serve(&mut engine, script, &mut output).expect("it is memory");
            assert!(!output.contains(&b'?'), "{}", String::from_utf8_lossy(&output));
        }
        Err(error) => check_error(error),
    }
    let (network, settings) = tiny_go();
    match Server::new(network, settings, &mut config) {
        Ok(server) => assert!(converse(server, SHORT_QUERY.into())[0]["rootInfo"].is_object()),
        Err(error) => check_error(error),
    }
}

/// Whether the line asks for more than a few visits.
fn is_long(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line);
    let query: Value =
        serde_json::from_str(line.trim_start_matches('\u{feff}').trim()).unwrap_or_default();
    let is_few = |visits: &Value| visits.is_null() || visits.as_u64().is_some_and(|n| n <= 50);
    line.contains('\r')
        || !is_few(&query["maxVisits"])
        || !is_few(&query["overrideSettings"]["maxVisits"])
}

fn converse(server: Server, input: Vec<u8>) -> Vec<Value> {
    let mut output = Vec::new();
    server.serve(Cursor::new(input), &mut output).expect("it is memory");
    let output = String::from_utf8(output).expect("replies are UTF-8");
    let check = |line: &str| {
        let reply: Value = serde_json::from_str(line).expect("each line is JSON");
        let kinds = ["error", "warning", "action", "noResults", "rootInfo"];
        assert!(kinds.iter().any(|kind| reply.get(kind).is_some()), "{line}");
        // A number that is not finite would be written as null.
        assert!(reply.get("action").is_some() || !has_null(&reply), "{line}");
        reply
    };
    output.lines().map(check).collect()
}

fn has_null(value: &Value) -> bool {
    match value {
        Value::Array(values) => values.iter().any(has_null),
        Value::Object(fields) => fields.values().any(has_null),
        _ => value.is_null(),
    }
}
