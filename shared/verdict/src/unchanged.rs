//! Updates that change nothing a rule reads: scaling, pausing, metadata and status.
//!
//! The chart's match conditions keep them from the PolicyServer. A policy that is installed without
//! conditions is sent them, and allows them with no look-up.

use serde_json::Value;
use upgrade_guard_rules::{fleet, waiver};

/// Whether two forms of the field at `path` are the same to every rule. An absent field is null.
pub(crate) fn is_unchanged(path: &[&str], old: &Value, new: &Value) -> bool {
    let within = |key: &str, old, new| is_unchanged(&[path, &[key]].concat(), old, new);
    let is_map = |value: &Value| value.is_object() || value.is_null();
    match (is_read(path), old.as_array().zip(new.as_array())) {
        (Some(false), _) => true,
        (None, Some((old, new))) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| within("", old, new))
        }
        (None, None) if is_map(old) && is_map(new) => {
            let (olds, news) = (old.as_object().into_iter(), new.as_object().into_iter());
            let mut added = news.flatten().filter(|(key, _)| old.get(key).is_none());
            olds.flatten().all(|(key, old)| within(key, old, new.get(key).unwrap_or(&Value::Null)))
                && added.all(|(key, new)| within(key, &Value::Null, new))
        }
        _ => old == new,
    }
}

/// Whether a rule reads a field. `None` if it reads a part of it.
fn is_read(path: &[&str]) -> Option<bool> {
    match *path {
        // Letting go of a pool that was held back is its version bump.
        ["spec", "topology", "controlPlane", ref rest @ ..]
        | ["spec", "topology", "workers", _, _, ref rest @ ..] => match rest {
            [] | ["metadata"] | ["metadata", "annotations"] => None,
            ["metadata", "annotations", key] => Some(fleet::HOLDS.contains(key)),
            _ => Some(!matches!(rest, ["replicas"] | ["metadata", _])),
        },
        [] | ["metadata" | "spec" | "status"] | ["metadata", "annotations"] => None,
        ["spec", "topology"] | ["spec", "topology", "workers", ..] => None,
        ["metadata", "annotations", "upgrade-guard/source"] => Some(false),
        ["metadata", "annotations", key] => Some(key.starts_with(waiver::PREFIX)),
        ["status", key] => Some(key == "storedVersions"),
        _ => Some(!matches!(path, ["metadata", _] | ["spec", "replicas" | "paused"])),
    }
}
