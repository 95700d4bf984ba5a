//! What a front has had rendered by kustomize or helm, and what it could not.

use std::sync::Arc;

use upgrade_guard_rules::{Object, Path};

use crate::source::SourceLine;

/// Leads from rendered objects back to what a person wrote.
pub trait Provenance: Send + Sync {
    /// Where a field may have been written, the likeliest first. `line` is a line of the field's text.
    fn lines(&self, object: &Object, path: &Path, line: Option<usize>) -> Vec<SourceLine>;

    /// The overlay or the release that asks for the objects.
    fn start(&self) -> SourceLine;

    /// The kustomization that has the last word on the objects, if there is one.
    fn overlay(&self) -> Option<SourceLine>;
}

/// The objects of one build.
pub struct Rendered {
    /// From [`upgrade_guard_rules::Build::name`].
    pub name: String,
    /// The objects.
    pub objects: Vec<Object>,
    /// Where their values were written.
    pub provenance: Arc<dyn Provenance>,
}

/// A source that may hold a cluster, and was rendered only in part or not at all.
#[derive(Clone, Debug)]
pub struct Unrendered {
    /// The name of its build.
    pub build: String,
    /// Such as `HelmRelease fleet/prod`.
    pub what: String,
    /// Where it is written.
    pub at: SourceLine,
    /// Why, as a clause.
    pub cause: String,
    /// What to do.
    pub fix: String,
    /// The rest of it was rendered.
    pub is_partial: bool,
    /// Changes with anything that it would have been rendered from.
    pub digest: u64,
}

impl Unrendered {
    pub(crate) fn message(&self) -> String {
        let outcome =
            if self.is_partial { "was rendered only in part" } else { "was not rendered" };
        format!("{} {outcome}: {}.", self.what, self.cause.trim_end_matches('.'))
    }
}
