//! What was wrong before a write, so that its findings can be told apart into old and new.

use std::collections::{BTreeMap, BTreeSet};

use crate::facts::Minor;
use crate::finding::{Context, Effect, Finding, Memo, Occasion, Policy, Settings, common};
use crate::fleet::{self, Coverage};
use crate::object::kinds::{CLUSTER_CLASS, CONFIG_MAP};
use crate::object::{Lookup, Object};

/// What is known of an error's past.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum History {
    /// The workload had it.
    Old,
    /// The workload did not have it, or not at the minor that it now asks for.
    New,
    /// A limit cut the review of the past short before it was done with this workload.
    CutShort,
    /// The object is being created, and nothing shows what the workload's machines were made from.
    Unrecorded,
}

/// The state that a write replaces.
#[derive(Default)]
pub struct Past {
    /// The minor that the old object ran, be it inherited.
    pub version: Option<Minor>,
    /// By [`Finding::key`].
    errors: BTreeSet<String>,
    /// By [`Finding::subject`], at any level.
    subjects: BTreeSet<String>,
    /// The pools that were reviewed in full.
    whole: BTreeSet<String>,
    /// For each pool that referred to something missing: what that was.
    missing: BTreeMap<String, String>,
    /// The pools whose machines run an older minor than they ask for.
    behind: BTreeSet<String>,
    is_cut_short: bool,
    is_creation: bool,
}

impl Past {
    /// Reviews the stored form of an object that is being updated.
    pub fn of_update(
        policy: &Policy,
        settings: &Settings,
        lookup: &dyn Lookup,
        old: &Object,
    ) -> Self {
        let mut past = Self::default();
        past.review(policy, settings, lookup, old, false);
        // A workload that waits for a template still runs on the one that it had.
        if !past.missing.is_empty() && !past.is_cut_short && old.group().ends_with(".x-k8s.io") {
            past.review(policy, settings, lookup, old, true);
        }
        past
    }

    /// For an object that is being created. Only a template, a class or a ConfigMap can have a past:
    /// that of the workloads which are waiting for it.
    pub fn of_creation(
        policy: &Policy,
        settings: &Settings,
        lookup: &dyn Lookup,
        new: &Object,
    ) -> Self {
        let mut past = Self { is_creation: true, ..Self::default() };
        if fleet::is_template(new) || new.is(&CLUSTER_CLASS) || new.is(&CONFIG_MAP) {
            past.review(policy, settings, lookup, new, true);
        }
        past
    }

    fn review(
        &mut self,
        policy: &Policy,
        settings: &Settings,
        lookup: &dyn Lookup,
        object: &Object,
        as_running: bool,
    ) {
        let memo = Memo::default();
        let mut cx = Context::new(settings, lookup, Occasion::Before, object, &memo);
        cx.as_running = as_running;
        let (is_whole, reported) = cx.capture(|| cx.finishes(|| _ = (policy.check)(&cx, object)));
        self.is_cut_short |= !is_whole;
        self.version = fleet::effective_version(&cx, object);
        let coverage = memo.get::<Coverage>();
        let (whole, ahead) = (coverage.whole.take(), coverage.ahead.take());
        self.behind = coverage.behind.take();
        // What the machines were made from is the last word on what is missing.
        self.missing.retain(|pool, _| !whole.contains(pool));
        self.whole.extend(whole);
        for finding in reported.iter().filter(|finding| finding.rule == common::UNRESOLVED.id) {
            let pool =
                finding.workload.as_ref().unwrap_or(object).key_with(finding.pool.as_deref());
            self.missing.insert(pool, finding.value().to_owned());
        }
        for finding in super::settle(policy, &cx, reported) {
            self.subjects.insert(finding.subject());
            // The review was at the minor that the pool asks for, which its machines may not run.
            let running = ahead.get(&finding.sufferer());
            let had_ended = finding.ends_at.zip(running).is_some_and(|(end, minor)| end <= *minor);
            if finding.effect == Effect::Deny && !self.is_behind(&finding) && !had_ended {
                self.errors.insert(finding.key());
            }
        }
    }

    /// Whether an error is old.
    pub fn of_error(&self, error: &Finding) -> History {
        if self.errors.contains(&error.key()) { History::Old } else { self.otherwise(error) }
    }

    /// Whether the workload had any finding of this rule. One that referred to something missing may have.
    pub fn of_rule(&self, finding: &Finding) -> History {
        let may_have_had =
            self.subjects.contains(&finding.subject()) || self.missing_for(finding).is_some();
        if may_have_had { History::Old } else { self.otherwise(finding) }
    }

    /// Whether the finding's workload has been bumped, and its machines have yet to follow.
    pub fn is_behind(&self, finding: &Finding) -> bool {
        self.behind.contains(&finding.sufferer())
    }

    /// What the finding's workload was made from and no longer exists, so that it cannot be compared.
    pub fn missing_for(&self, finding: &Finding) -> Option<&str> {
        self.missing.get(&finding.sufferer()).map(String::as_str)
    }

    fn otherwise(&self, finding: &Finding) -> History {
        match (self.whole.contains(&finding.sufferer()), self.is_cut_short, self.is_creation) {
            (false, true, _) => History::CutShort,
            (false, _, true) => History::Unrecorded,
            _ => History::New,
        }
    }
}
