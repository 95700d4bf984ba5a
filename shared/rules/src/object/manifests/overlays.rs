//! Which objects of a set belong to another overlay than the one that asks.
//!
//! A path alone does not say whether two folders are two clusters or two parts of one. An object
//! that both define does.

use std::collections::{BTreeMap, BTreeSet};

use super::index::{Definition, Index, is_indexed, within};
use super::paths::{Build, SEPARATORS, branch, file_of, is_folder, outwards, shared_parts};
use crate::object::{Object, cluster_name};

/// Folders whose objects every overlay builds on.
const SHARED: [&str; 4] = ["base", "bases", "common", "shared"];

/// What runs once in a cluster. Parts of one cluster do repeat a Namespace, a CRD or a ConfigMap.
const RUN_ONCE: [&str; 5] =
    ["Deployment", "DaemonSet", "HorizontalPodAutoscaler", "HelmRelease", "Application"];

/// Where the names are that a set defines several times.
#[derive(Default)]
pub(super) struct Rivals {
    /// Each file or build that defines one, with the numbers of those that run once or are Cluster API's.
    sources: BTreeMap<String, BTreeSet<usize>>,
    /// Each folder, with the numbers of those in it that run once.
    folders: BTreeMap<String, BTreeSet<usize>>,
}

fn have_one_in_common(names: &BTreeMap<String, BTreeSet<usize>>, one: &str, other: &str) -> bool {
    names.get(one).zip(names.get(other)).is_some_and(|(one, other)| !one.is_disjoint(other))
}

impl Rivals {
    pub fn new(index: &Index) -> Self {
        let mut rivals = Self::default();
        for (number, definitions) in index.names.iter().enumerate().filter(|(_, all)| all.len() > 1)
        {
            definitions.iter().for_each(|it| rivals.add(&it.object, number));
        }
        rivals
    }

    fn add(&mut self, object: &Object, number: usize) {
        // With no namespace, two of one name may be headed for different ones.
        let runs_once = (RUN_ONCE.contains(&object.kind()) && !object.namespace().is_empty())
            || object.kind() == "APIService";
        let file = file_of(object);
        self.sources
            .entry(file.to_owned())
            .or_default()
            .extend((runs_once || is_indexed(object.group())).then_some(number));
        if runs_once {
            for folder in outwards(file).filter(|branch| branch.ends_with(SEPARATORS)) {
                self.folders.entry(folder.to_owned()).or_default().insert(number);
            }
        }
    }

    /// Whether one of two sources is a build, and both define one object. A build is whole, so it
    /// takes nothing from such a source.
    pub fn are_rival_builds(&self, one: &str, other: &str) -> bool {
        Build::of(one).or(Build::of(other)).is_some()
            && one != other
            && have_one_in_common(&self.sources, one, other)
    }

    /// How many leading parts of a path decide which definitions it sees.
    pub fn deciding_parts(&self, file: &str) -> usize {
        use std::ops::Bound::{Included, Unbounded};
        if Build::of(file).is_some() {
            return usize::MAX;
        }
        let before = self.sources.range::<str, _>((Unbounded, Included(file))).next_back();
        let after = self.sources.range::<str, _>((Included(file), Unbounded)).next();
        before
            .into_iter()
            .chain(after)
            .map(|(other, _)| shared_parts(other, file))
            .max()
            .unwrap_or(0)
    }
}

/// The overlays of a set, as one object finds them.
pub(super) struct Overlays<'a> {
    rivals: &'a Rivals,
    file: &'a str,
    /// The definitions of the asker, if it has others.
    askers: &'a [Definition],
    /// The definitions of the Cluster whose members are wanted.
    clusters: &'a [Definition],
}

impl<'a> Overlays<'a> {
    pub fn new(rivals: &'a Rivals, file: &'a str, namesakes: &'a [Definition]) -> Self {
        // An asker from outside the set has no overlay of its own in it.
        let is_member = within(namesakes, file).next().is_some_and(|it| it.file() == file);
        let has_others =
            [namesakes.first(), namesakes.last()].iter().flatten().any(|it| it.file() != file);
        Self {
            rivals,
            file,
            askers: if is_member && has_others { namesakes } else { &[] },
            clusters: &[],
        }
    }

    /// Narrows to the members of one Cluster, given all its definitions.
    pub fn within(self, clusters: &'a [Definition]) -> Self {
        Self { clusters, ..self }
    }

    /// Whether what is hidden depends on who asks, and not only on from where.
    pub fn is_contested(&self) -> bool {
        !self.askers.is_empty()
    }

    /// Whether the object is another overlay's.
    pub fn hides(&self, object: &Object) -> bool {
        let file = file_of(object);
        // A management cluster holds the objects of many clusters, whatever runs in each.
        let is_inside = !is_indexed(object.group());
        match [file, self.file].map(Build::of) {
            _ if file == self.file || self.file.is_empty() => false,
            [Some(Build::Alone), Some(Build::Alone)] if is_inside => true,
            [None, None] => self.is_in_other_folder(object, is_inside),
            _ => self.rivals.are_rival_builds(file, self.file),
        }
    }

    fn is_in_other_folder(&self, object: &Object, is_inside: bool) -> bool {
        if self.askers.is_empty() && self.clusters.is_empty() && self.rivals.folders.is_empty() {
            return false;
        }
        let file = file_of(object);
        let shared = shared_parts(file, self.file);
        let (theirs, ours) = (branch(file, shared), branch(self.file, shared));
        let is_above = !is_folder(theirs) && is_folder(ours);
        if is_above || file.split(SEPARATORS).skip(shared).any(|part| SHARED.contains(&part)) {
            return false;
        }
        let any_in = |definitions, branch| within(definitions, branch).next().is_some();
        let has_own_cluster = any_in(self.clusters, theirs)
            && any_in(self.clusters, ours)
            && cluster_name(&object.clone()).is_some();
        any_in(self.askers, theirs)
            || has_own_cluster
            || (is_inside && have_one_in_common(&self.rivals.folders, theirs, ours))
    }
}
