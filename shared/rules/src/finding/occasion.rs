//! Why an object is being judged: for a write, in an audit, or as one of a set of manifests.

use crate::object::Object;

/// What a request does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Operation {
    /// CREATE.
    Create,
    /// UPDATE.
    Update,
    /// DELETE. The object being judged is the one that would go.
    Delete,
}

impl Operation {
    /// Its name in a request or a webhook rule.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Create => "CREATE",
            Self::Update => "UPDATE",
            Self::Delete => "DELETE",
        }
    }
}

/// A request that would change the cluster.
#[derive(Clone, Copy, Debug)]
pub struct Write<'a> {
    /// What it does.
    pub operation: Operation,
    /// The stored object, for an update.
    pub old: Option<&'a Object>,
    /// Nothing will be stored.
    pub dry_run: bool,
    /// Empty for the object itself.
    pub subresource: &'a str,
    /// Who sent it.
    pub user: &'a str,
    /// `options.fieldManager`; empty when the client left it to its user agent.
    pub field_manager: &'a str,
}

impl Write<'_> {
    /// Flux tries every object of a commit in a dry run, and applies none of them if one is refused.
    pub fn is_dry_run_by_flux(&self) -> bool {
        const FLUX: &str = "kustomize-controller";
        self.dry_run && (self.field_manager == FLUX || self.user.rsplit(':').next() == Some(FLUX))
    }

    /// A dry run by Flux or another controller, which may be trying one object of a larger change.
    pub(crate) fn is_dry_run_by_controller(&self) -> bool {
        self.is_dry_run_by_flux()
            || (self.dry_run && self.user.starts_with("system:serviceaccount:"))
    }
}

/// Why an object is being judged.
#[derive(Clone, Copy, Debug)]
pub enum Occasion<'a> {
    /// As one of a set of manifests, all of which are judged.
    Offline,
    /// By the audit scanner.
    Audit,
    /// To learn which errors an object had before an update.
    Before,
    /// In admission.
    Write(Write<'a>),
}
