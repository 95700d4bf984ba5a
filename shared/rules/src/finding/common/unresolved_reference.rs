//! The rule `unresolved-reference`.

use crate::finding::{Context, Finding, Level, Rule};
use crate::object::{LookupError, Place};

/// A reference that leads nowhere.
pub static RULE: Rule = Rule {
    id: "unresolved-reference",
    summary: "An object that the verdict depends on could not be looked up.",
    why: "Unverified. It is missing, its kind is unknown or not installed, or the policy may not read it.",
    fix: "apply it first, or check it together with this object",
};

impl Context<'_> {
    /// Records that `what`, which the field at `place` leads to, could not be looked up.
    pub fn unresolved(&self, place: Place, what: &str, error: LookupError) {
        let message = format!("{what} ({place}) was not checked: {error}.");
        let finding = Finding::new(&RULE, Level::Unverified, place, message);
        self.report(finding.fix(error.fix()).identified_by("", what));
    }
}
