//! An error is judged again with the patches applied, and is unverified if it is then gone.

use std::cell::RefCell;
use std::collections::BTreeSet;

use upgrade_guard_rules::{
    Finding, Kind, Level, Lookup, LookupError, Manifests, Object, Occasion, Policy, Query,
    Settings, review,
};

use super::patch::Patch;
use super::{Build, Builds};
use crate::Config;

impl Builds {
    /// The finding as it stands, given the patches. `None` if the settings then ignore it.
    pub fn reconsider(&self, set: &Manifests, config: &Config, found: Finding) -> Option<Finding> {
        let is_built = found
            .workload
            .as_ref()
            .and_then(Object::origin)
            .is_some_and(|(source, _)| upgrade_guard_rules::Build::of(source).is_some());
        if found.level != Level::Error || self.patches.is_empty() || is_built {
            return Some(found);
        }
        let judges = config.policies().iter().find(|(policy, _)| policy.name == found.policy);
        let (Some((policy, settings)), Some(workload)) = (judges, &found.workload) else {
            return Some(found);
        };
        let retrial = Retrial { all: self, set, policy, settings, workload };
        let Some(source) = retrial.clearing_patch(&found) else { return Some(found) };
        let doubt = format!("a kustomize patch in {source} changes what it rests on");
        found.fix("check the output of `kustomize build`").doubted(&doubt, settings)
    }

    /// The patches of a build that apply to an object.
    fn naming(&self, build: &Build, object: &Object) -> Vec<&Patch> {
        let positions = build.holds(object).then_some(&build.patches).into_iter().flatten();
        positions
            .filter_map(|at| self.patches.get(*at))
            .filter(|patch| patch.names(object))
            .collect()
    }
}

struct Retrial<'a> {
    all: &'a Builds,
    set: &'a Manifests,
    policy: &'a Policy,
    settings: &'a Settings,
    workload: &'a Object,
}

impl<'a> Retrial<'a> {
    /// The file of a patch, if no build of the workload has the error.
    fn clearing_patch(&self, error: &Finding) -> Option<&'a str> {
        let (as_written, read) = self.judge(error, &[]);
        // What only a request shows cannot be told from one set.
        if !as_written.contains(&error.key()) {
            return None;
        }
        let patch_in = |build: &Build| {
            read.iter().find_map(|object| Some(&*self.all.naming(build, object).first()?.source))
        };
        let clears = |builds: &[&Build]| {
            let (patched, _) = self.judge(error, builds);
            !patched.contains(&error.key()) && patched.is_subset(&as_written)
        };
        let (mut own, others): (Vec<&Build>, Vec<&Build>) =
            self.all.builds.iter().partition(|build| build.holds(self.workload));
        let alone = Build::default();
        if own.is_empty() {
            own.push(&alone);
        }
        // What the workload's build lacks is built by another, and there is no telling by which.
        let others: Vec<_> =
            others.into_iter().filter_map(|other| Some((other, patch_in(other)?))).collect();
        let clearing = |build: &Build| {
            patch_in(build).filter(|_| clears(&[build])).or_else(|| {
                let lacks =
                    |other: &Build| read.iter().any(|it| other.holds(it) && !build.holds(it));
                let mut others = others.iter().filter(|(other, _)| lacks(other));
                others.find(|(other, _)| clears(&[build, other])).map(|(_, source)| *source)
            })
        };
        own.into_iter().map(clearing).collect::<Option<Vec<_>>>()?.first().copied()
    }

    /// The keys of the errors of that rule and workload, and the objects that were read for them.
    fn judge(&self, error: &Finding, builds: &[&Build]) -> (BTreeSet<String>, Vec<Object>) {
        let written = self.set.seen_from(self.workload);
        let built = Built { all: self.all, builds, written: &written, read: RefCell::default() };
        let findings = built.patched(self.workload.clone()).and_then(|workload| {
            review::object(self.policy, self.settings, &built, Occasion::Offline, &workload)
        });
        let is_alike =
            |found: &&Finding| found.level == Level::Error && found.subject() == error.subject();
        (findings.iter().flatten().filter(is_alike).map(Finding::key).collect(), built.read.take())
    }
}

/// The set with each object as the first of the builds that holds it makes it.
struct Built<'a> {
    all: &'a Builds,
    builds: &'a [&'a Build],
    written: &'a dyn Lookup,
    read: RefCell<Vec<Object>>,
}

impl Built<'_> {
    /// `None` if a patch deletes it.
    fn patched(&self, object: Object) -> Option<Object> {
        self.read.borrow_mut().push(object.clone());
        let build = self.builds.iter().find(|build| build.holds(&object));
        let patches = build.map(|build| self.all.naming(build, &object)).unwrap_or_default();
        if patches.is_empty() {
            return Some(object);
        }
        let mut value = object.value().clone();
        patches.iter().all(|patch| patch.apply(&mut value)).then(|| Object::new(value))
    }
}

impl Lookup for Built<'_> {
    fn get(&self, kind: &Kind<'_>, namespace: &str, name: &str) -> Result<Object, LookupError> {
        self.patched(self.written.get(kind, namespace, name)?).ok_or(LookupError::Missing)
    }

    fn list(&self, kind: &Kind<'_>, query: &Query<'_>) -> Result<Vec<Object>, LookupError> {
        let listed = self.written.list(kind, query)?;
        Ok(listed.into_iter().filter_map(|object| self.patched(object)).collect())
    }
}
