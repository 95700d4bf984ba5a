//! What is asked, and what is answered.

use upgrade_guard_rules::{Effect, Finding, Transition};

/// A request that would change a cluster.
#[derive(Clone, Copy, Debug, Default)]
pub struct Write<'a> {
    /// The object before and after, and who writes it.
    pub step: Transition<'a>,
    /// Nothing will be stored.
    pub is_dry_run: bool,
}

/// Whether a finding refuses a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It does.
    Deny,
    /// It does not. The reason follows "not refused in this request, as".
    Allow(&'static str),
}

pub(crate) const NO_ERROR: Verdict = Verdict::Allow("it leaves nothing worse off");

/// A finding with its verdict.
#[derive(Clone, Debug)]
pub struct Ruling {
    /// The finding.
    pub finding: Finding,
    /// The verdict.
    pub verdict: Verdict,
    /// In a change of files: it is allowed, and the old files had it too.
    pub is_old: bool,
}

impl Ruling {
    pub(crate) fn new(finding: Finding, verdict: Verdict) -> Self {
        Self { finding, verdict, is_old: false }
    }

    /// For an audit or one set of files. Nothing is changing, so every error up to the target counts.
    pub(crate) fn of_readiness(findings: Vec<Finding>) -> Vec<Self> {
        let verdict = |effect| if effect == Effect::Allow { NO_ERROR } else { Verdict::Deny };
        findings
            .into_iter()
            .map(|it| Self { verdict: verdict(it.effect), finding: it, is_old: false })
            .collect()
    }

    /// Whether the verdict is [`Verdict::Deny`].
    pub fn denies(&self) -> bool {
        self.verdict == Verdict::Deny
    }
}
