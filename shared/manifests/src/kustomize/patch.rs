//! One patch of a kustomization, and the objects that it names.

use serde_json::{Value, json};
use upgrade_guard_rules::{Object, Selector};

use super::merge;

pub(super) struct Patch {
    /// The file that holds it.
    pub source: String,
    /// In the form of a kustomization's `target`.
    target: Value,
    /// A part of an object, or a list of JSON Patch operations.
    body: Value,
}

impl Patch {
    /// `None` for what is no patch. One with no target names its object itself.
    pub fn new(source: &str, target: Option<&Value>, mut body: Value) -> Option<Self> {
        let own = || {
            let metadata = body.get("metadata")?;
            let (name, namespace) = (metadata.get("name")?, metadata.get("namespace"));
            Some(json!({"kind": body.get("kind")?, "name": name, "namespace": namespace}))
        };
        let target = target.cloned().or_else(own)?;
        // These only say what is patched, and beside a target they may say anything.
        for pointer in ["/apiVersion", "/kind", "/metadata/name", "/metadata/namespace"] {
            merge::remove(&mut body, pointer);
        }
        (body.is_object() || body.is_array()).then(|| Self { source: source.into(), target, body })
    }

    pub fn names(&self, object: &Object) -> bool {
        let wanted = |key: &str| self.target.get(key).and_then(Value::as_str).unwrap_or_default();
        let selects = |key: &str, labels: &str| {
            Selector::parse(wanted(key)).is_some_and(|it| it.matches(object.get(labels)))
        };
        let fields = [("kind", object.kind()), ("name", object.name()), ("group", object.group())];
        // A kustomization may be what gives the object its namespace.
        let namespace = Some(("namespace", object.namespace())).filter(|(_, own)| !own.is_empty());
        fields.into_iter().chain(namespace).all(|(key, own)| may_match(wanted(key), own))
            && selects("labelSelector", "metadata.labels")
            && selects("annotationSelector", "metadata.annotations")
    }

    /// Returns whether the object is still there.
    pub fn apply(&self, object: &mut Value) -> bool {
        match &self.body {
            Value::Array(operations) => merge::operate(object, operations),
            body if merge::deletes(body) => return false,
            body => merge::merge(object, body),
        }
        true
    }
}

/// A target's fields are regular expressions. Only the plain start of each choice is compared.
fn may_match(pattern: &str, text: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-';
    let mut choices = pattern.split('|');
    choices.any(|choice| match choice.split_once(|c| !is_plain(c)) {
        Some((start, _)) => text.starts_with(start),
        None => choice.is_empty() || choice == text,
    })
}
