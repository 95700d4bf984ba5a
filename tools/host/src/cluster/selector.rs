//! The label and field selectors of a list.

use serde_json::Value;
use upgrade_guard_rules::Selector;

/// Whether an object is listed. `None` if a selector is invalid, or the kind has no such field to select by.
pub(super) fn filter(labels: &str, fields: &str, kind: &str) -> Option<impl Fn(&Value) -> bool> {
    let (labels, fields) = (Selector::parse(labels)?, Selector::parse(fields)?);
    let is_selectable = |field: &str| {
        matches!(
            (kind, field),
            (_, "metadata.name" | "metadata.namespace")
                | ("Secret", "type")
                | ("Pod", "spec.nodeName" | "status.phase")
        )
    };
    fields.keys().all(is_selectable).then_some(())?;
    Some(move |object: &Value| {
        let at = |keys: &str| object.pointer(&format!("/{}", keys.replace('.', "/")));
        let values: Value = fields.keys().filter_map(|key| Some((key, at(key)?.clone()))).collect();
        labels.matches(at("metadata.labels").unwrap_or(&Value::Null)) && fields.matches(&values)
    })
}
