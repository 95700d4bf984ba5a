//! Puts what was rendered in the place of the files that it was rendered from.

use std::collections::BTreeSet;
use std::sync::Arc;

use upgrade_guard_rules::Manifests;

use super::{Input, Slot};
use crate::rendered::{Rendered, Unrendered};
use crate::{Located, Report};

impl Input {
    /// The set without the files that are named in `used`, and with the objects of the builds.
    #[must_use]
    pub fn with_rendered(
        mut self,
        used: &BTreeSet<String>,
        builds: Vec<Rendered>,
        unrendered: Vec<Unrendered>,
    ) -> Self {
        self.unrendered = unrendered;
        if builds.is_empty() {
            return self;
        }
        let is_left = |file: Option<&str>| file.is_none_or(|file| !used.contains(file));
        self.problems.retain(|problem| is_left(problem.file.as_deref()));
        self.unseen.retain(|finding| is_left(finding.file.as_deref()));
        self.skipped.retain(|skipped| is_left(Some(&skipped.file)));
        let (mut objects, mut slots) = (Vec::new(), Vec::new());
        for (object, slot) in self.manifests.objects().iter().zip(self.slots) {
            if let Some((file, _)) = object.origin().filter(|(file, _)| is_left(Some(file))) {
                objects.push(object.clone().with_origin(file, slots.len()));
                slots.push(slot);
            }
        }
        for build in builds {
            let name: Arc<str> = build.name.into();
            for object in build.objects {
                objects.push(object.with_origin(name.clone(), slots.len()));
                slots.push(Slot::Build(self.rendered.len()));
            }
            self.rendered.push(build.provenance);
        }
        Self { manifests: Manifests::new(objects), slots, files_rendered: used.len(), ..self }
    }

    /// The sources that may hold a cluster and were not rendered in full.
    pub fn unrendered(&self) -> &[Unrendered] {
        &self.unrendered
    }

    /// In a report of this input, marks each source that `old` could not render either, and that has not changed.
    pub fn mark_unchanged_sources(&self, old: &Self, report: &mut Report) {
        let before: BTreeSet<_> = old.unrendered.iter().map(|it| (&it.build, it.digest)).collect();
        let unchanged =
            self.unrendered.iter().filter(|it| before.contains(&(&it.build, it.digest)));
        let unchanged: BTreeSet<&str> = unchanged.map(|it| it.build.as_str()).collect();
        for finding in report.findings.iter_mut().filter(|finding| finding.policy == super::INPUT) {
            finding.in_baseline = unchanged.contains(finding.value.as_str());
        }
    }
}

impl Unrendered {
    pub(super) fn finding(&self) -> Located {
        let finding =
            Located::unread(&self.at.file, self.at.number, None, self.message(), &self.fix);
        Located { excerpt: self.at.excerpt(), value: self.build.clone(), ..finding }
    }
}
