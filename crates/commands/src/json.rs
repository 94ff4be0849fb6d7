//! Small things for printing JSON as kubectl does, and for making it of flags.

use serde_json::Value;
use skewlab_api::json::Json;

pub(crate) fn join(parts: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(separator)
}

pub(crate) fn or_none(text: impl ToString) -> String {
    Some(text.to_string()).filter(|text| !text.is_empty()).unwrap_or_else(|| "<none>".to_owned())
}

/// `a=1,b=2`, or `<none>`.
pub(crate) fn pairs(map: &Value) -> String {
    or_none(join(map.entries().map(|(key, value)| format!("{key}={}", value.text())), ","))
}

/// Drops the nulls and empty lists that stand for flags not given.
pub(crate) fn without_blanks(mut value: Value) -> Value {
    match &mut value {
        Value::Array(items) => items.iter_mut().for_each(|item| *item = without_blanks(item.take())),
        Value::Object(fields) => fields.retain(|_, field| {
            *field = without_blanks(field.take());
            !field.is_null() && field.as_array().is_none_or(|items| !items.is_empty())
        }),
        _ => {}
    }
    value
}
