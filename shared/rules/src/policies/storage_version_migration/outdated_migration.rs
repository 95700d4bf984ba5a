//! The rule `outdated-migration`.

use super::remedy::Remedy;
use crate::facts::releases::MIGRATOR_CUTS;
use crate::finding::{Finding, Level, Rule};
use crate::object::Place;

pub(super) static RULE: Rule = Rule {
    id: "outdated-migration",
    summary: "A migration has succeeded, yet status.storedVersions still lists an old version.",
    why: "A warning. The CRD changed while the migration ran or afterwards, so its success proves nothing. Before 1.36 the migrator does not shorten the list at all.",
    fix: "delete the migration and create it again",
};

/// `listed` is a `status.storedVersions` that has the old `version`.
pub(super) fn check(version: &str, listed: &Place, remedy: &Remedy) -> Option<Finding> {
    let migration = remedy.outdated.as_ref()?;
    let message = format!(
        "{migration} succeeded, yet objects may still be stored at {version} ({listed}). The list is only shortened from Kubernetes {MIGRATOR_CUTS}, and only if the CRD does not change meanwhile."
    );
    Some(Finding::new(&RULE, Level::Warning, listed.clone(), message).fix(&remedy.steps))
}
