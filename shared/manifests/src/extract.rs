//! The Kubernetes objects in a parsed document.

use serde_json::{Map, Value, json};
use upgrade_guard_rules::Path;
use upgrade_guard_rules::kinds::TALOS_CONFIG;

/// Something in a document, at the path that leads to it through any lists.
pub(crate) struct Item {
    pub at: Path,
    pub content: Content,
}

pub(crate) enum Content {
    Object(Value),
    /// Meant as an object, but Kubernetes would refuse it.
    Malformed(&'static str),
    /// YAML of some other tool.
    Other,
}

/// Hands over what a value holds. Lists are flattened, and an empty document gives nothing.
pub(crate) fn collect(value: Value, at: Path, found: &mut dyn FnMut(Item)) {
    let content = match value {
        Value::Null => return,
        Value::Array(entries) => {
            return entries
                .into_iter()
                .enumerate()
                .for_each(|(index, entry)| collect(entry, at.clone().index(index), found));
        }
        Value::Object(fields) if is_list(&fields) => match entries_of(fields) {
            Some(entries) => return collect(Value::Array(entries), at.key("items"), found),
            None => Content::Malformed("the items of the list are not a list"),
        },
        Value::Object(fields) => classify(fields),
        _ => Content::Other,
    };
    found(Item { at, content });
}

fn is_list(fields: &Map<String, Value>) -> bool {
    let kind = fields.get("kind").and_then(Value::as_str).unwrap_or_default();
    kind == "List" || (kind.ends_with("List") && fields.contains_key("items"))
}

fn entries_of(mut list: Map<String, Value>) -> Option<Vec<Value>> {
    match list.remove("items") {
        Some(Value::Array(entries)) => {
            Some(entries.into_iter().map(|entry| as_entry_of(&list, entry)).collect())
        }
        None | Some(Value::Null) => Some(Vec::new()),
        Some(_) => None,
    }
}

/// The API server leaves `apiVersion` and `kind` out of the items of a `PodList` and its like.
pub(crate) fn as_entry_of(list: &Map<String, Value>, mut entry: Value) -> Value {
    let kind = list.get("kind").and_then(Value::as_str).and_then(|kind| kind.strip_suffix("List"));
    let api_version = list.get("apiVersion").filter(|it| !it.is_null());
    if let (Some(kind), Some(api_version), Some(fields)) =
        (kind.filter(|kind| !kind.is_empty()), api_version, entry.as_object_mut())
    {
        fields.entry("kind").or_insert_with(|| kind.into());
        fields.entry("apiVersion").or_insert_with(|| api_version.clone());
    }
    entry
}

/// A Talos machine config, or a patch of one, has these keys and no other.
fn is_talos_config(fields: &Map<String, Value>) -> bool {
    let has = |top: &str, keys: &[&str]| {
        fields
            .get(top)
            .is_some_and(|map| keys.iter().any(|key| map.get(key).is_some_and(Value::is_object)))
    };
    fields
        .keys()
        .all(|key| ["version", "debug", "persist", "machine", "cluster"].contains(&key.as_str()))
        && (has("machine", &["kubelet", "install"])
            || has("cluster", &["apiServer", "controllerManager", "scheduler", "proxy"]))
}

fn classify(mut fields: Map<String, Value>) -> Content {
    if is_talos_config(&fields) {
        fields.insert("apiVersion".to_owned(), TALOS_CONFIG.api_version("v1alpha1").into());
        fields.insert("kind".to_owned(), TALOS_CONFIG.kind.into());
    }
    let is_text =
        |key| fields.get(key).and_then(Value::as_str).is_some_and(|text| !text.is_empty());
    let named = fields.get("metadata").is_some_and(|metadata| metadata.get("name").is_some());
    let metadata_is_map =
        matches!(fields.get("metadata"), None | Some(Value::Null | Value::Object(_)));
    match (is_text("apiVersion"), is_text("kind")) {
        (true, true) if metadata_is_map => Content::Object(Value::Object(fields)),
        (true, true) => Content::Malformed("metadata is not a map"),
        (false, true) if named => Content::Malformed("apiVersion is missing or is not a string"),
        (true, false) if named => Content::Malformed("kind is missing or is not a string"),
        _ => Content::Other,
    }
}

/// Sets an annotation, unless the object's `metadata` or `annotations` is not a map.
pub(crate) fn annotate(object: &mut Value, key: &str, value: &str) {
    let annotations = ["metadata", "annotations"].into_iter().try_fold(object, |parent, name| {
        let child = parent.as_object_mut()?.entry(name).or_insert(Value::Null);
        if child.is_null() {
            *child = json!({});
        }
        Some(child)
    });
    if let Some(Value::Object(annotations)) = annotations {
        annotations.insert(key.to_owned(), value.into());
    }
}
