//! The verdict on one finding, with its reason.

use upgrade_guard_rules::{Effect, Finding};

/// Whether a finding denies a request, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Deny(Denial),
    Allow(Excuse),
}

/// Why a finding denies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Denial {
    /// An audit, or a set of manifests, is not ready for the target.
    NotReady,
    /// The request raises the minor version, and the error holds at the new one.
    Bump,
    /// The request brings the error in.
    NewError,
    /// Nothing is broken yet, but `denyNew` refuses to bring it in.
    NewChoice,
}

/// Why a finding does not deny.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Excuse {
    /// It is no error, it is waived, or its rule says that the request makes it no worse.
    NoError,
    /// It is an error only at `targetVersion`.
    OnlyAtTarget,
    /// The object had it before the request.
    AlreadyThere,
    /// A limit cut the review of the old object short, so it is not known to be new.
    PastUnknown,
    /// It is in a template that nothing uses.
    Unused,
    /// A template or a class gets ready for the bump that ends it.
    PreparesBump,
    /// Without the write, the cluster would lack the same thing.
    TakesNothingAway,
    /// Its rule holds up only a bump.
    NoBump,
    /// A Machine that a person wrote is how a node is replaced by hand.
    OneMachine,
    /// Flux is trying a commit, which may change the other object too.
    DryRunOfCommit,
    /// `clusterctl move` or a restore is creating the object.
    InTransit,
}

/// A finding with its verdict.
#[derive(Clone, Debug)]
pub(crate) struct Ruling {
    pub finding: Finding,
    pub verdict: Verdict,
}

impl Excuse {
    /// Follows "not refused in this request, as".
    pub fn clause(self) -> &'static str {
        match self {
            Self::NoError => "it leaves nothing worse off",
            Self::OnlyAtTarget => "only the target breaks it",
            Self::AlreadyThere => "it is not new",
            Self::PastUnknown => "it is not known to be new",
            Self::Unused => "nothing uses the template",
            Self::PreparesBump => "the next change of version ends it",
            Self::TakesNothingAway => "it takes nothing away",
            Self::NoBump => "it raises no version",
            Self::OneMachine => "no Machine is ever refused",
            Self::DryRunOfCommit => "this is Flux's dry run",
            Self::InTransit => "this is a move or a restore",
        }
    }
}

impl Verdict {
    /// In an audit or a set of manifests, where nothing is being written.
    pub fn of_readiness(finding: &Finding) -> Self {
        match finding.effect {
            Effect::Allow => Self::Allow(Excuse::NoError),
            _ => Self::Deny(Denial::NotReady),
        }
    }
}

impl Ruling {
    pub fn all(findings: Vec<Finding>, decide: &dyn Fn(&Finding) -> Verdict) -> Vec<Self> {
        findings.into_iter().map(|finding| Self { verdict: decide(&finding), finding }).collect()
    }

    pub fn denies(&self) -> bool {
        matches!(self.verdict, Verdict::Deny(_))
    }
}
