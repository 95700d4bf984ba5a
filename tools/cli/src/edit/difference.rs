//! What differs between two readings of the same files.

use std::collections::BTreeMap;

use serde_json::Value;
use upgrade_guard_manifests::Input;
use upgrade_guard_rules::{Object, Path, Step};

/// The source, kind, namespace and name of an object, which stay through an edit.
pub type Identity = [String; 4];

pub fn identity(object: &Object) -> Identity {
    [
        object.origin().map_or("", |(source, _)| source),
        object.kind(),
        object.namespace(),
        object.name(),
    ]
    .map(str::to_owned)
}

pub fn by_identity(input: &Input) -> BTreeMap<Identity, Object> {
    input.manifests().objects().iter().map(|object| (identity(object), object.clone())).collect()
}

/// The deepest paths at which two values differ.
pub fn paths(old: &Value, new: &Value) -> Vec<Path> {
    let below = |step: Step, old: Option<&Value>, new: Option<&Value>| {
        let inner =
            old.zip(new).map_or_else(|| vec![Path::default()], |(old, new)| paths(old, new));
        inner.into_iter().map(move |path| Path::from(vec![step.clone()]).join(path.steps()))
    };
    match (old, new) {
        _ if old == new => Vec::new(),
        (Value::Object(old), Value::Object(new)) => {
            let keys = old.keys().chain(new.keys().filter(|key| !old.contains_key(*key)));
            keys.flat_map(|key| below(Step::Key(key.clone()), old.get(key), new.get(key))).collect()
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            (0..old.len()).flat_map(|at| below(Step::Index(at), old.get(at), new.get(at))).collect()
        }
        _ => vec![Path::default()],
    }
}

/// As a JSON Pointer.
pub fn pointer(path: &Path) -> String {
    let part = |step: &Step| match step {
        Step::Key(key) => format!("/{}", key.replace('~', "~0").replace('/', "~1")),
        Step::Index(index) => format!("/{index}"),
    };
    path.steps().iter().map(part).collect()
}
