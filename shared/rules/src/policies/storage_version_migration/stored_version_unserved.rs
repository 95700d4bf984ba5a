//! The rule `stored-version-unserved`.

use super::remedy::Remedy;
use crate::finding::{Field, Finding, Level, Rule};

pub(super) static RULE: Rule = Rule {
    id: "stored-version-unserved",
    summary: "A CRD no longer serves an old version that is still in status.storedVersions.",
    why: "A warning. The objects can still be read, but removing the version comes next, and that needs a migration.",
    fix: "apply a StorageVersionMigration for the resource, and wait for it to succeed",
};

/// `entry` is the old version's entry of `spec.versions`.
pub(super) fn check(version: &str, entry: &Field<'_>, remedy: &Remedy) -> Option<Finding> {
    let served = Some(entry.key("served")).filter(|served| served.bool() == Some(false))?;
    let place = served.place();
    let message = format!(
        "Version {version} is no longer served ({place}), but objects may still be stored at it, so it cannot be removed yet."
    );
    Some(Finding::new(&RULE, Level::Warning, place, message).fix(&remedy.steps))
}
