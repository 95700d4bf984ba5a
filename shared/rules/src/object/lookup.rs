//! The one way in which rules reach other objects.

use std::fmt;

use crate::object::{Kind, Object};

/// Served by the policy engine, or by a set of manifests.
pub trait Lookup {
    /// One object, as it is stored now. `namespace` is ignored for a cluster-wide kind.
    fn get(&self, kind: &Kind<'_>, namespace: &str, name: &str) -> Result<Object, LookupError>;

    /// The objects of a kind, in a stable order.
    fn list(&self, kind: &Kind<'_>, query: &Query<'_>) -> Result<Vec<Object>, LookupError>;

    /// Names what this look-up sees, where that depends on who asks, as it does among overlays.
    /// An answer may be remembered for all that give the same name.
    fn viewpoint(&self) -> String {
        String::new()
    }

    /// The set of manifests behind this look-up, with the overlays that it hides.
    fn whole_set(&self) -> Option<&dyn Lookup> {
        None
    }

    /// Where the answers come from.
    fn surroundings(&self) -> Surroundings {
        Surroundings::Cluster
    }
}

/// Where the other objects are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Surroundings {
    /// In a cluster, which holds what charts and controllers have made.
    Cluster,
    /// In a set of manifests, such as the files of a repository before or after a change.
    Manifests,
}

/// What a list is for.
///
/// The engine starts a watch for each distinct selector and mask and never stops it. Those are
/// therefore constants, and what depends on a request is applied to the answer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Query<'a> {
    /// Only objects of this namespace.
    pub namespace: Option<&'a str>,
    /// A hint that saves parsing: objects may be left out unless some field has exactly this value.
    pub mentions: Option<&'a str>,
    /// A hint: a label selector that the wanted objects match.
    pub label_selector: Option<&'static str>,
    /// A hint: a field selector that the wanted objects match.
    pub field_selector: Option<&'static str>,
    /// A hint: the only fields that will be read, besides `apiVersion`, `kind` and `metadata`.
    pub masks: &'static [&'static str],
}

/// Why a look-up gave nothing. It never carries the engine's own text, which can hold a backtrace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LookupError {
    /// There is no such object.
    Missing,
    /// The cluster does not serve the kind.
    NotInstalled,
    /// The policy was not given access to the kind, or to any cluster.
    NotGranted,
    /// RBAC refuses the PolicyServer's account.
    Forbidden,
    /// Anything else, such as an outage.
    Failed,
}

impl LookupError {
    /// Whether objects of the kind may exist, although a cluster was asked and did not show them.
    pub fn hides_objects(self) -> bool {
        matches!(self, Self::Forbidden | Self::Failed)
    }

    /// What to do about it.
    pub fn fix(self) -> &'static str {
        match self {
            Self::Missing => "apply it first, or check it together with this object",
            Self::NotInstalled => "install the provider that serves this kind",
            Self::NotGranted => {
                "add the kind to the policy's contextAwareResources, or send all the objects as one List"
            }
            Self::Forbidden => {
                "let the PolicyServer's ServiceAccount get, list and watch this kind"
            }
            Self::Failed => "check that the PolicyServer reaches the API server, then try again",
        }
    }
}

impl fmt::Display for LookupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Missing => "it was not found",
            Self::NotInstalled => "its kind is not installed",
            Self::NotGranted => "the policy has no access to its kind",
            Self::Forbidden => "reading it is forbidden",
            Self::Failed => "the look-up failed",
        })
    }
}

/// A world with no other object in it.
pub struct NoLookup;

impl Lookup for NoLookup {
    fn get(&self, _: &Kind<'_>, _: &str, _: &str) -> Result<Object, LookupError> {
        Err(LookupError::Missing)
    }

    fn list(&self, _: &Kind<'_>, _: &Query<'_>) -> Result<Vec<Object>, LookupError> {
        Ok(Vec::new())
    }
}
