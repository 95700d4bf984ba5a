//! The policies of one module.

use super::{Reviewer, stray_annotations};
use crate::finding::{Finding, Policy, Scope, Settings, SharedWork, World, waiver};
use crate::object::{Lookup, Object};

/// The policies that a module runs, each with its own settings.
pub struct Members<'a> {
    module: &'static Policy,
    settings: &'a Settings,
    all: Vec<(&'static Policy, Settings)>,
}

impl<'a> Members<'a> {
    /// The settings have to be those of `module`.
    pub fn new(module: &'static Policy, settings: &'a Settings) -> Self {
        Self { module, settings, all: settings.of_members(module) }
    }

    /// Each policy with its settings.
    pub fn iter(&self) -> impl Iterator<Item = &(&'static Policy, Settings)> {
        self.all.iter()
    }

    /// Joins the answers of the policies that are sent an object. `None` if none of them has one.
    ///
    /// In a cluster, each policy gets what its own webhook would be sent. By hand it gets anything.
    pub fn ask<T>(
        &self,
        object: &Object,
        is_write: bool,
        answer: impl Fn(&Policy, &Settings) -> Option<Vec<T>>,
    ) -> Option<Vec<T>> {
        let is_sent = |policy: &Policy| {
            object.text("metadata.uid").is_empty()
                || policy
                    .watches()
                    .iter()
                    .any(|it| object.is(&it.kind) && !(is_write && it.audit_only))
        };
        let sent = self.iter().filter(|(policy, _)| is_sent(policy));
        let answers = sent.filter_map(|(policy, settings)| answer(policy, settings));
        answers.reduce(|all, more| all.into_iter().chain(more).collect())
    }

    /// The findings on a stored object. `None` when no policy knows its kind.
    pub fn audit(&self, stored: &dyn Lookup, object: &Object) -> Option<Vec<Finding>> {
        let (world, shared) = (World::of(stored), SharedWork::of_request());
        let objects = std::slice::from_ref(object);
        let mut findings = self.ask(object, false, |policy, settings| {
            let reviewer = Reviewer::new(policy, settings, &shared);
            let mut findings = reviewer.object(world, Scope::Object, object)?;
            if object.annotation(waiver::ANNOTATION).is_some() {
                // A waiver on a class also counts for faults in its templates.
                reviewer.object(world, Scope::Affected, object);
                findings.extend(reviewer.unused_waivers(objects));
            }
            Some(findings)
        })?;
        findings.extend(self.stray(objects));
        Some(findings)
    }

    /// Warns of a bypass, and of a waiver that names no rule. Only a module with all policies can tell.
    pub fn stray(&self, objects: &[Object]) -> Vec<Finding> {
        let objects = if self.module.members.is_empty() { &[] } else { objects };
        stray_annotations(self.module, self.settings, objects)
    }
}
