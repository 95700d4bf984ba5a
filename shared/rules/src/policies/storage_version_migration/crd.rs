//! The versions at which a CRD stores its objects.

use serde_json::Value;

use crate::object::{Object, entries, text};

pub(super) fn storage_version(crd: &Object) -> Option<&str> {
    let mut versions = entries(crd.get("spec.versions"));
    let storage = versions.find(|version| version.get("storage") == Some(&Value::Bool(true)))?;
    Some(text(storage, "name"))
}

pub(super) fn stored_versions(crd: &Object) -> impl Iterator<Item = &str> {
    entries(crd.get("status.storedVersions")).filter_map(Value::as_str)
}
