//! How to rewrite the objects of a CRD, given the migrations so far.

use serde_json::{Value, json};

use super::history::{self, Progress};
use super::{MIGRATION, crd};
use crate::facts::{Minor, releases};
use crate::finding::Context;
use crate::object::Object;

/// The longest name that Kubernetes allows.
const LONGEST_NAME: usize = 253;

/// A StorageVersionMigration that rewrites a CRD's objects at its storage version, ready to apply
/// to a cluster of this release. `None` below 1.35, and for a CRD that lacks its name.
pub fn migration_manifest(crd: &Object, release: Minor) -> Option<Value> {
    if release < releases::MIGRATION_BETA {
        return None;
    }
    let version = if release < releases::MIGRATION_STABLE { "v1beta1" } else { "v1" };
    let (resource, group) = crd.name().split_once('.')?;
    let name = crd::storage_version(crd)
        .map(|storage| format!("{}-{storage}", crd.name()))
        .filter(|name| name.len() <= LONGEST_NAME);
    Some(json!({
        "apiVersion": MIGRATION.api_version(version),
        "kind": MIGRATION.kind,
        "metadata": {"name": name.as_deref().unwrap_or(crd.name())},
        "spec": {"resource": {"group": group, "resource": resource}},
    }))
}

/// How to rewrite a CRD's objects, as a clause. The manifest is one line of JSON, because an
/// admission warning cannot hold a line break.
pub(super) fn how_to_migrate(cx: &Context<'_>, crd: &Object) -> String {
    let release = cx.span(None).judged;
    match migration_manifest(crd, release) {
        Some(manifest) if release < releases::MIGRATION_STABLE => format!(
            "with the gate StorageVersionMigrator and its API turned on, apply {manifest} and wait for it to succeed"
        ),
        Some(manifest) => format!("apply {manifest} and wait for it to succeed"),
        None => format!(
            "rewrite every object, by piping kubectl get {} --all-namespaces -o json into kubectl replace -f -",
            crd.name()
        ),
    }
}

/// What is left to do, given the migrations so far.
pub(super) struct Remedy {
    pub steps: String,
    /// The newest migration, if it succeeded and that was not enough.
    pub outdated: Option<Object>,
}

impl Remedy {
    pub fn find(cx: &Context<'_>, crd: &Object) -> Self {
        let migrate = how_to_migrate(cx, crd);
        // The history only sharpens the advice, so a failed look-up is not worth a finding.
        let Some(newest) = history::built_in(cx, crd.name()).unwrap_or_default().pop() else {
            return Self { steps: migrate, outdated: None };
        };
        let progress = history::progress(&newest);
        let steps = match progress {
            Progress::Pending | Progress::Running => format!("wait for {newest} to succeed"),
            Progress::Succeeded => {
                format!("recreate the migration: delete {newest}, then {migrate}")
            }
            Progress::Failed => {
                format!("find out why {newest} failed and delete it, then {migrate}")
            }
        };
        Self { steps, outdated: (progress == Progress::Succeeded).then_some(newest) }
    }
}
