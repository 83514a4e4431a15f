//! Answering one line of input: an action at once, and a query by putting it in the queue.

use std::collections::HashSet;

use common::protocol::{Line, MAX_LINE_BYTES};
use serde_json::{Map, Value};

use super::fields::{Fault, Fields};
use super::query::{Accepted, Query};
use super::{Output, Server, reply};
use crate::config;

/// Clients ask for the version to learn what they may send, so it is that of KataGo's protocol.
const PROTOCOL_VERSION: &str = "1.16.4";
const ACTIONS: &str = "query_version, query_models, clear_cache, terminate or terminate_all";

type Object = Map<String, Value>;

impl Server {
    pub(super) fn answer(&self, line: &Line, out: &Output) {
        // Editors put a byte-order mark at the start of a file of queries.
        let text = line.text.trim_start_matches('\u{feff}').trim();
        if text.is_empty() && !line.cut {
            return;
        }
        let (id, request) = match parse(text, line.cut) {
            Ok(parsed) => parsed,
            Err(cause) => return out.send(reply::general_error(&cause)),
        };
        let outcome = match request.get("action") {
            None | Some(Value::Null) => self.enqueue(&id, request, text.len(), out),
            Some(_) => self.act(request, out),
        };
        if let Err(fault) = outcome {
            out.send(reply::error(&id, &fault));
        }
    }

    fn enqueue(
        &self,
        id: &str,
        mut request: Object,
        bytes: usize,
        out: &Output,
    ) -> Result<(), Fault> {
        request.retain(|field, _| field != "id" && field != "action");
        let Accepted { query, turns, warnings } =
            Query::read(id, Fields(request), &self.defaults, self.warns_of_unused)?;
        self.queue
            .check_room(turns.len(), bytes)
            .map_err(|full| Fault::new("analyzeTurns", full))?;
        warnings.iter().for_each(|warning| out.send(reply::warning(id, warning)));
        self.queue.add(query, turns, bytes);
        Ok(())
    }

    /// Does what an action asks, and echoes it with the answer's fields added.
    fn act(&self, mut request: Object, out: &Output) -> Result<(), Fault> {
        let mut fields = Fields(request.clone());
        match fields.required::<String>("action", ACTIONS)?.as_str() {
            "query_version" => {
                request.insert("version".to_owned(), PROTOCOL_VERSION.into());
                request.insert("git_hash".to_owned(), "<omitted>".into());
            }
            "query_models" => {
                _ = request.insert("models".to_owned(), config::models(&self.network))
            }
            "clear_cache" => self.cache.clear(),
            "terminate" => {
                let id: String = fields.required("terminateId", "the id of a query")?;
                self.terminate(Some(&id), fields, out)?;
            }
            "terminate_all" => self.terminate(None, fields, out)?,
            _ => return Err(Fault::new("action", format!("Must be {ACTIONS}"))),
        }
        out.send(Value::Object(request).to_string());
        Ok(())
    }

    fn terminate(&self, id: Option<&str>, mut fields: Fields, out: &Output) -> Result<(), Fault> {
        let numbers: Option<HashSet<i64>> =
            fields.optional("turnNumbers", "a list of turn numbers")?;
        let unsearched = self.queue.terminate(|turn| {
            id.is_none_or(|id| turn.query().id == id)
                && numbers.as_ref().is_none_or(|numbers| numbers.contains(&(turn.number as i64)))
        });
        unsearched
            .iter()
            .for_each(|turn| out.send(reply::no_results(&turn.query().id, turn.number)));
        Ok(())
    }
}

/// A request and its id.
fn parse(text: &str, is_cut: bool) -> Result<(String, Object), String> {
    if is_cut {
        return Err(format!("The line is longer than {MAX_LINE_BYTES} bytes"));
    }
    match serde_json::from_str(text) {
        Err(cause) => Err(format!("The line is not JSON ({cause}): {text:.100}")),
        Ok(Value::Object(request)) => match request.get("id") {
            Some(Value::String(id)) => Ok((id.clone(), request)),
            _ => Err(r#"A request must have a string as its "id" field"#.to_owned()),
        },
        Ok(_) => Err(format!("The line is not a JSON object: {text:.100}")),
    }
}
