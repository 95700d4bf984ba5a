//! Which objects of a set belong to another overlay than the one that asks.
//!
//! A path alone does not say whether two folders are two clusters or two parts of one. An object
//! that both define does.

use std::collections::{BTreeMap, BTreeSet};

use super::{Manifests, file_of, is_indexed, is_separator, shared_parts};
use crate::object::kinds::CLUSTER;
use crate::object::{Object, cluster_name};

/// Folders whose objects every overlay builds on.
const SHARED: [&str; 4] = ["base", "bases", "common", "shared"];

/// What runs once in a cluster. Parts of one cluster do repeat a Namespace, a CRD or a ConfigMap.
const RUN_ONCE: [&str; 5] =
    ["Deployment", "DaemonSet", "HorizontalPodAutoscaler", "HelmRelease", "Application"];

/// For each folder, the objects in it that run once and are defined several times.
#[derive(Default)]
pub(super) struct Folders(BTreeMap<String, BTreeSet<usize>>);

impl Folders {
    /// `rivals` is a number that all definitions of the object share.
    pub fn add(&mut self, object: &Object, rivals: usize) {
        // With no namespace, two of one name may be headed for different ones.
        let runs_once = RUN_ONCE.contains(&object.kind()) && !object.namespace().is_empty();
        if runs_once || object.kind() == "APIService" {
            let file = file_of(object);
            for folder in file.match_indices(['/', '\\']).filter_map(|(at, _)| file.get(..=at)) {
                self.0.entry(folder.to_owned()).or_default().insert(rivals);
            }
        }
    }

    fn are_rivals(&self, one: &str, other: &str) -> bool {
        self.0.get(one).zip(self.0.get(other)).is_some_and(|(one, other)| !one.is_disjoint(other))
    }
}

/// The overlays of a set, as one object finds them.
pub(super) struct Overlays<'a> {
    folders: &'a Folders,
    file: &'a str,
    /// The other files that define the asker, sorted.
    askers: Vec<&'a str>,
    /// The files that define the Cluster whose members are wanted, sorted.
    clusters: Vec<&'a str>,
}

impl<'a> Overlays<'a> {
    pub fn new(set: &'a Manifests, asker: Option<&'a Object>) -> Self {
        let file = asker.map_or("", file_of);
        let mut askers = sorted_files(asker.into_iter().flat_map(|asker| set.definitions(asker)));
        // An asker from outside the set has no overlay of its own in it.
        let is_member = askers.contains(&file);
        askers.retain(|other| is_member && *other != file);
        Self { folders: &set.folders, file, askers, clusters: Vec::new() }
    }

    /// Narrows to the members of one Cluster, given all its definitions.
    pub fn within(self, clusters: impl Iterator<Item = &'a Object>) -> Self {
        Self { clusters: sorted_files(clusters.filter(|object| object.is(&CLUSTER))), ..self }
    }

    /// Whether what is hidden depends on who asks, and not only on from where.
    pub fn is_contested(&self) -> bool {
        !self.askers.is_empty()
    }

    /// Whether the object is another overlay's.
    pub fn hides(&self, object: &Object) -> bool {
        if self.askers.is_empty() && self.clusters.is_empty() && self.folders.0.is_empty() {
            return false;
        }
        let file = file_of(object);
        let shared = shared_parts(file, self.file);
        let (theirs, ours) = (branch(file, shared), branch(self.file, shared));
        let is_above = !is_folder(theirs) && is_folder(ours);
        let mut rest = file.split(['/', '\\']).skip(shared);
        if file == self.file || is_above || rest.any(|part| SHARED.contains(&part)) {
            return false;
        }
        let has_own_cluster = cluster_name(object).is_some()
            && [theirs, ours].iter().all(|branch| any_in(&self.clusters, branch));
        // A management cluster holds the objects of many clusters, whatever runs in each.
        let is_elsewhere = !is_indexed(object.group()) && self.folders.are_rivals(theirs, ours);
        any_in(&self.askers, theirs) || has_own_cluster || is_elsewhere
    }
}

fn sorted_files<'a>(objects: impl Iterator<Item = &'a Object>) -> Vec<&'a str> {
    let mut files: Vec<&str> = objects.map(file_of).collect();
    files.sort_unstable();
    files
}

/// A path up to its first part after the `shared` ones: a folder with its separator, or the file.
pub(super) fn branch(file: &str, shared: usize) -> &str {
    file.match_indices(['/', '\\']).nth(shared).and_then(|(at, _)| file.get(..=at)).unwrap_or(file)
}

fn is_folder(branch: &str) -> bool {
    branch.as_bytes().last().is_some_and(is_separator)
}

pub(super) fn is_in(file: &str, branch: &str) -> bool {
    file == branch || (is_folder(branch) && file.starts_with(branch))
}

fn any_in(sorted: &[&str], branch: &str) -> bool {
    sorted
        .get(sorted.partition_point(|file| *file < branch))
        .is_some_and(|file| is_in(file, branch))
}
