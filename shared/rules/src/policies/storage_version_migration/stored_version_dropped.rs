//! The rule `stored-version-dropped`.

use super::remedy::Remedy;
use crate::finding::{Finding, Level, Rule};
use crate::object::Place;

pub(super) static RULE: Rule = Rule {
    id: "stored-version-dropped",
    summary: "A CRD drops a version that is still in status.storedVersions.",
    why: "An error. Objects stored at that version could not be read, and the API server refuses the CRD.",
    fix: "keep the version in spec.versions until a migration has succeeded",
};

/// `place` is a `spec.versions` that lacks `version`.
pub(super) fn finding(version: &str, place: Place, remedy: &Remedy) -> Finding {
    let message = format!(
        "Version {version} is dropped ({place}) while status.storedVersions lists it. Objects stored at {version} could not be read."
    );
    let fix = format!("keep {version} in spec.versions for now, then {}", remedy.steps);
    Finding::new(&RULE, Level::Error, place, message).fix(fix)
}
