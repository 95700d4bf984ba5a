//! Reading plain JSON values, where a wrong type counts as absent.

use serde_json::Value;
use upgrade_guard_syntax::Step;

/// The value under keys separated by dots, or null.
pub(crate) fn dig<'a>(value: &'a Value, keys: &str) -> &'a Value {
    let mut keys = keys.split(['.']).filter(|key| !key.is_empty());
    keys.try_fold(value, |value, key| value.get(key)).unwrap_or(&Value::Null)
}

/// The entries of a list; none for anything else.
pub(crate) fn entries(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// The string under keys separated by dots, or the empty string.
pub(crate) fn text<'a>(value: &'a Value, keys: &str) -> &'a str {
    dig(value, keys).as_str().unwrap_or_default()
}

/// The value at the end of `steps`.
pub(crate) fn value_at<'a>(value: &'a Value, steps: &[Step]) -> Option<&'a Value> {
    steps.iter().try_fold(value, |value, step| match step {
        Step::Key(key) => value.get(key),
        Step::Index(index) => value.get(index),
    })
}

/// Whether any string in the value passes the test.
pub(crate) fn mentions(value: &Value, test: &dyn Fn(&str) -> bool) -> bool {
    match value {
        Value::String(text) => test(text),
        Value::Array(items) => items.iter().any(|item| mentions(item, test)),
        Value::Object(map) => map.values().any(|item| mentions(item, test)),
        _ => false,
    }
}

/// Whether SOPS has encrypted a value.
pub(crate) fn is_encrypted(text: &str) -> bool {
    text.starts_with("ENC[AES256_GCM,")
}
