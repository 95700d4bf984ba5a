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
