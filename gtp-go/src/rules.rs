//! Rules as KataGo's protocols give them: a name, or a JSON object.

use common::go::{Compensation, Counting, KoRule, Rules, Tax, Terms, word_for};
use serde_json::{Map, Value, json};

use crate::config::as_text;

/// Why a value makes no rule set.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RulesError(String);

impl RulesError {
    fn new(cause: impl ToString) -> RulesError {
        RulesError(cause.to_string())
    }
}

/// Reads the `rules` of an analysis query: a name, an object, or a string that holds an object.
pub fn from_json(value: &Value) -> Result<Terms, RulesError> {
    match value {
        Value::Object(object) => with_fields(object, |fields| Terms::from_fields(fields)),
        Value::String(text) if is_object(text) => from_json(&parse_object(text)?.into()),
        Value::String(name) => Terms::from_name(name).map_err(RulesError::new),
        _ => Err(RulesError::new("the rules must be a name, such as chinese, or an object")),
    }
}

/// Reads the argument of `kata-set-rules`: a name, or an object with the changes to `current`.
pub fn changed(current: Rules, text: &str) -> Result<Rules, RulesError> {
    if is_object(text) {
        with_fields(&parse_object(text)?, |fields| current.with_fields(fields))
    } else {
        text.parse().map_err(RulesError::new)
    }
}

/// The object with every field.
pub fn to_json(rules: Rules) -> Value {
    json!({
        "ko": word_for(KoRule::NAMES, rules.ko),
        "scoring": word_for(Counting::NAMES, rules.counting),
        "tax": word_for(Tax::NAMES, rules.tax),
        "suicide": rules.suicide,
        "whiteHandicapBonus": word_for(Compensation::NAMES, rules.compensation),
        "friendlyPassOk": rules.friendly_pass,
        "hasButton": rules.button,
    })
}

fn is_object(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

fn parse_object(text: &str) -> Result<Map<String, Value>, RulesError> {
    serde_json::from_str(text).map_err(|cause| RulesError(format!("syntax error: {cause}")))
}

/// Gives `read` the object's fields, each value as text.
fn with_fields<T, E: ToString>(
    object: &Map<String, Value>,
    read: impl FnOnce(Vec<(&str, &str)>) -> Result<T, E>,
) -> Result<T, RulesError> {
    let values: Vec<String> = object.values().map(as_text).collect();
    let fields = object.keys().zip(&values).map(|(field, value)| (&field[..], &value[..]));
    read(fields.collect()).map_err(RulesError::new)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_object_by_itself_starts_from_tromp_taylor() {
        let read = |value| from_json(&value).map(|terms| (terms.rules, terms.komi));
        assert_eq!(read(json!({})), Ok((Rules::TROMP_TAYLOR, 7.5)));
        let japanese = json!({"score": "TERRITORY", "ko": "SIMPLE", "suicide": false});
        assert_eq!(read(japanese.to_string().into()), Ok((Rules::JAPANESE, 6.5)));
        assert_eq!(read(japanese), Ok((Rules::JAPANESE, 6.5)));
        assert_eq!(read(json!({"friendlyPassOk": true, "komi": -3})), Ok((Rules::ING, -3.0)));
        assert_eq!(read(json!("New Zealand")), Ok((Rules::NEW_ZEALAND, 7.0)));
        for (_, rules) in Rules::NAMED {
            assert_eq!(from_json(&to_json(rules)).unwrap().rules, rules);
        }
        for bad in [json!(7), json!("{"), json!({"komi": 401}), json!({"tax": 1}), json!({"a": 1})]
        {
            assert!(from_json(&bad).is_err(), "{bad}");
        }
    }
}
