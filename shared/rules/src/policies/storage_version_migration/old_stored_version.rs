//! The rule `old-stored-version`.

use super::remedy::Remedy;
use crate::finding::{Finding, Level, Rule};
use crate::object::Place;

pub(super) static RULE: Rule = Rule {
    id: "old-stored-version",
    summary: "A CRD's status.storedVersions lists a version other than its storage version.",
    why: "A warning. Changing the storage version rewrites no object, and the release of the CRD that drops the old version cannot be applied until they are rewritten.",
    fix: "apply a StorageVersionMigration for the resource, and wait for it to succeed",
};

/// `listed` is a `status.storedVersions` that has the old `version`.
pub(super) fn finding(version: &str, listed: Place, remedy: &Remedy) -> Finding {
    let message = format!(
        "Objects may still be stored at {version} ({listed}), so a CRD that drops that version cannot be applied."
    );
    Finding::new(&RULE, Level::Warning, listed, message).fix(&remedy.steps)
}
