//! One patch of a kustomization, and the objects that it names.

use regex_lite::Regex;
use serde_json::{Value, json};
use upgrade_guard_rules::{Object, Selector};

use super::merge;

const NAMED_BY: [&str; 5] = ["kind", "name", "group", "version", "namespace"];

pub(super) struct Patch {
    /// The file that holds it.
    pub source: String,
    /// In the form of a kustomization's `target`.
    target: Value,
    /// For each of [`NAMED_BY`].
    patterns: Vec<Regex>,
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
        let patterns = NAMED_BY.iter().map(|key| pattern(&target, key)).collect::<Option<_>>()?;
        (body.is_object() || body.is_array()).then(|| Self {
            source: source.into(),
            target,
            patterns,
            body,
        })
    }

    pub fn names(&self, object: &Object) -> bool {
        let wanted = |key: &str| self.target.get(key).and_then(Value::as_str).unwrap_or_default();
        let selects = |key: &str, labels: &str| {
            Selector::parse(wanted(key)).is_some_and(|it| it.matches(object.get(labels)))
        };
        let version = object.api_version().rsplit('/').next().unwrap_or_default();
        // A kustomization may be what gives the object its namespace.
        let namespace = Some(object.namespace()).filter(|own| !own.is_empty());
        let fields =
            [object.kind(), object.name(), object.group(), version].into_iter().chain(namespace);
        fields.zip(&self.patterns).all(|(own, pattern)| pattern.is_match(own))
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

/// A target's fields are regular expressions, which have to match the whole text.
fn pattern(target: &Value, key: &str) -> Option<Regex> {
    let pattern = target.get(key).and_then(Value::as_str).filter(|pattern| !pattern.is_empty());
    Regex::new(&format!("^(?:{})$", pattern.unwrap_or(".*"))).ok()
}
