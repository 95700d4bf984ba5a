//! The rule `stored-versions-cut`.

use super::history::{self, Progress};
use super::{crd, cut_after_failed_migration, remedy};
use crate::finding::{Context, Finding, Level, Rule, Write};
use crate::object::{Object, Place, entries, text};

pub(super) static RULE: Rule = Rule {
    id: "stored-versions-cut",
    summary: "A person removes a version from status.storedVersions with no successful migration.",
    why: "An error. The API server then lets the version be dropped, and objects still stored at it can never be read again. Controllers, clusterctl and cmctl migrate by themselves and are never refused.",
    fix: "migrate the objects first",
};

/// Prefixes of the field managers of tools that rewrite every object before they cut. clusterctl and
/// cmctl run under a person's credentials, and cmctl's manager is the name of its binary.
const MIGRATORS: &[&str] =
    &["clusterctl", "cmctl", "kubectl-cert_manager", "migration-runner-controller"];

/// The `system:` users that are no controllers: the admin of k3s, RKE2 and OpenShift, and anonymous.
const SYSTEM_PEOPLE: &[&str] = &["system:admin", "system:anonymous"];

/// Judges a write to the status subresource.
pub(super) fn check_write(cx: &Context<'_>, crd: &Object) {
    let (Some(write), Some(old)) = (cx.write(), cx.old()) else { return };
    let kept: std::collections::BTreeSet<&str> = crd::stored_versions(crd).collect();
    let cut: Vec<&str> =
        crd::stored_versions(old).filter(|version| !kept.contains(version)).collect();
    if cut.is_empty() {
        return;
    }
    let place = cx.read(crd).at("status.storedVersions").place();
    if !migrates_by_itself(write, crd) {
        check_cut_by_hand(cx, crd, place, &cut.join(", "));
    } else {
        cut_after_failed_migration::check_write(cx, crd, place);
    }
}

fn migrates_by_itself(write: &Write<'_>, crd: &Object) -> bool {
    let controller = write.user.starts_with("system:") && !SYSTEM_PEOPLE.contains(&write.user);
    let manager = match write.field_manager {
        "" => manager_of_stored_versions(crd),
        named => named,
    };
    controller || MIGRATORS.iter().any(|migrator| manager.starts_with(migrator))
}

/// clusterctl and cmctl name no field manager. The API server derives one from the user agent, and
/// has made it the owner of the changed list by the time that it calls a webhook.
fn manager_of_stored_versions(crd: &Object) -> &str {
    let owners = entries(crd.get("metadata.managedFields"))
        .filter(|entry| entry.pointer("/fieldsV1/f:status/f:storedVersions").is_some());
    owners.max_by_key(|entry| text(entry, "time")).map_or("", |entry| text(entry, "manager"))
}

fn check_cut_by_hand(cx: &Context<'_>, crd: &Object, place: Place, cut: &str) {
    let migrations = match history::all(cx, crd.name()) {
        Ok(migrations) => migrations,
        Err(error) => {
            return cx.unresolved(place, "Whether a StorageVersionMigration succeeded", error);
        }
    };
    let proves = |migration: &Object| {
        history::progress(migration) == Progress::Succeeded
            && !history::predates_versions(migration, crd)
    };
    if migrations.iter().any(proves) {
        return;
    }
    let evidence = match migrations.last().map(|newest| (newest, history::progress(newest))) {
        None => "no migration of this resource has succeeded".to_owned(),
        Some((newest, Progress::Failed)) => format!("{newest} failed"),
        Some((newest, Progress::Succeeded)) => {
            format!("{newest} is older than the last change of spec.versions")
        }
        Some((newest, _)) => format!("{newest} has not finished"),
    };
    let message = format!(
        "{cut} would be cut from the stored versions ({place}), but {evidence}. Once the version is dropped, objects still stored at it can never be read again."
    );
    let fix = format!(
        "{}; if every object has been rewritten, first annotate the CRD with upgrade-guard/ignore=\"{}: REASON\"",
        remedy::how_to_migrate(cx, crd),
        RULE.id
    );
    let finding = Finding::new(&RULE, Level::Error, place, message);
    cx.report(finding.fix(fix).identified_by("", cut));
}
