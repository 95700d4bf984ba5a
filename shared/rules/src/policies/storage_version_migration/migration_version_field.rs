//! The rule `migration-version-field`.

use super::ALPHA;
use crate::finding::{Context, Edit, Finding, Level, Rule};
use crate::object::Object;

pub(super) static RULE: Rule = Rule {
    id: "migration-version-field",
    summary: "A StorageVersionMigration has spec.resource.version, which only v1alpha1 had.",
    why: "An error. kubectl refuses the unknown field. A migration always writes the current storage version.",
    fix: "remove spec.resource.version",
};

/// `version` is the last part of the migration's `apiVersion`.
pub(super) fn check(cx: &Context<'_>, migration: &Object, version: &str) {
    let field = cx.read(migration).at("spec.resource.version");
    if version != ALPHA && field.is_set() {
        let place = field.place();
        let message =
            format!("A migration names a version ({place}), a field that {version} does not have.");
        cx.report(
            Finding::new(&RULE, Level::Error, place, message)
                .repaired_by(Edit::Remove("version".to_owned()), true),
        );
    }
}
