//! The declaration of a rule.

/// A rule, as the reference describes it.
#[derive(Debug)]
pub struct Rule {
    /// Names the thing that is wrong, so that it reads well in a waiver.
    pub id: &'static str,
    /// What is flagged, in one sentence.
    pub summary: &'static str,
    /// Why it hurts, and at which level from which release.
    pub why: &'static str,
    /// The general fix, as a clause that follows "Fix: ".
    pub fix: &'static str,
}
