//! What an API server and its controllers have written on an object.

use serde_json::Value;

use crate::object::{Object, entries, text};

/// The entry of `status.conditions` that has this type, or null.
pub(crate) fn condition<'a>(object: &'a Object, name: &str) -> &'a Value {
    let mut conditions = entries(object.get("status.conditions"));
    conditions.find(|condition| text(condition, "type") == name).unwrap_or(&Value::Null)
}

/// Whether a condition is true. `None` when the object does not have it.
pub(crate) fn holds(object: &Object, name: &str) -> Option<bool> {
    let status = condition(object, name).get("status")?;
    // Left unquoted in YAML, True is a boolean.
    Some(status.as_bool().unwrap_or(status.as_str() == Some("True")))
}

/// Whether an API server has validated the object. It sets the UID before it calls a webhook.
pub(crate) fn is_from_server(object: &Object) -> bool {
    !object.text("metadata.uid").is_empty()
}
