//! The migrations of one resource, and how each has gone.

use super::{ADD_ON_MIGRATION, MIGRATION};
use crate::finding::Context;
use crate::object::{Kind, LookupError, Object, Query, entries, status, text};

/// The condition that the migrator sets on a CRD, from 1.36.
pub(super) const MIGRATING: &str = "StorageMigrating";

const MASKS: &[&str] = &["spec.resource", "status.conditions"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Pending,
    Running,
    Succeeded,
    Failed,
}

/// A finished migration keeps `Running` for a moment, so its outcome is read first.
pub(super) fn progress(migration: &Object) -> Progress {
    let holds = |name| status::holds(migration, name) == Some(true);
    if holds("Failed") {
        Progress::Failed
    } else if holds("Succeeded") {
        Progress::Succeeded
    } else if holds("Running") {
        Progress::Running
    } else {
        Progress::Pending
    }
}

/// What a migration rewrites, spelt as the name of a CRD.
pub(super) fn resource_of(migration: &Object) -> String {
    let (resource, group) =
        (migration.text("spec.resource.resource"), migration.text("spec.resource.group"));
    if group.is_empty() { resource.to_owned() } else { format!("{resource}.{group}") }
}

/// Kubernetes' own migrations of a resource, oldest first.
pub(super) fn built_in(cx: &Context<'_>, resource: &str) -> Result<Vec<Object>, LookupError> {
    of_kind(cx, &MIGRATION, resource)
}

/// The migrations of a resource by either migrator, oldest first.
pub(super) fn all(cx: &Context<'_>, resource: &str) -> Result<Vec<Object>, LookupError> {
    let mut migrations = match built_in(cx, resource) {
        Err(LookupError::NotInstalled) => Vec::new(),
        found => found?,
    };
    // Few clusters have the add-on, so a failure to ask about it does not void the answer.
    migrations.extend(of_kind(cx, &ADD_ON_MIGRATION, resource).unwrap_or_default());
    Ok(oldest_first(migrations))
}

fn of_kind(cx: &Context<'_>, kind: &Kind<'_>, resource: &str) -> Result<Vec<Object>, LookupError> {
    let mut migrations = cx.list(kind, &Query { masks: MASKS, ..Query::default() })?;
    migrations.retain(|migration| resource_of(migration) == resource);
    Ok(oldest_first(migrations))
}

fn oldest_first(mut migrations: Vec<Object>) -> Vec<Object> {
    migrations.sort_by(|a, b| created(a).cmp(created(b)));
    migrations
}

/// Timestamps are all UTC and of one length, so they compare as text.
fn created(object: &Object) -> &str {
    object.text("metadata.creationTimestamp")
}

/// Whether the CRD's versions may have been edited since the migration was created.
///
/// A migration records neither the version that it wrote nor the CRD's generation. The time at
/// which the managers of `spec.versions` last wrote is the only clue.
pub(super) fn predates_versions(migration: &Object, crd: &Object) -> bool {
    let mut managers = entries(crd.get("metadata.managedFields"))
        .filter(|entry| entry.pointer("/fieldsV1/f:spec/f:versions").is_some());
    !created(migration).is_empty() && managers.any(|entry| text(entry, "time") > created(migration))
}
