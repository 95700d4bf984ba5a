//! Which object of an old set each object of a new set used to be.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::Manifests;
use super::paths::file_of;
use crate::object::Object;

/// Past this many comparisons, the objects of one name are paired in the order given.
const MOST_COMPARISONS: usize = 1 << 18;

/// Matches old and new objects by kind, name and file. It matches the rest by the most similar path.
pub struct Pairs<'a> {
    /// The set before the change.
    pub old: &'a Manifests,
    /// The set after it.
    pub new: &'a Manifests,
    /// By the address of the new object, and of the old.
    formers: BTreeMap<usize, &'a Object>,
    successors: BTreeMap<usize, &'a Object>,
}

impl<'a> Pairs<'a> {
    /// Pairs the objects.
    pub fn new(old: &'a Manifests, new: &'a Manifests) -> Self {
        let mut pairs = Self { old, new, formers: BTreeMap::new(), successors: BTreeMap::new() };
        pairs.pair_by(|object| [object.namespace(), file_of(object)]);
        pairs.pair_by(|object| [object.namespace(), ""]);
        // One of the two may leave its namespace to `kubectl apply -n`.
        pairs.pair_by(|_| ["", ""]);
        pairs
    }

    /// What an object of the new set was before. `None` if it is created.
    pub fn former(&self, object: &Object) -> Option<&'a Object> {
        self.formers.get(&object.address()).copied()
    }

    /// What has become of an object of the old set.
    pub fn successor(&self, object: &Object) -> Option<&'a Object> {
        self.successors.get(&object.address()).copied()
    }

    /// The objects that are edited, as they were and as they are, and those that are deleted.
    pub fn steps(&self) -> Vec<(&'a Object, Option<&'a Object>)> {
        let all = self.old.objects().iter().map(|old| (old, self.successor(old)));
        // A clone's value is built for the comparison, and goes with it.
        all.filter(|(old, new)| new.is_none_or(|new| new.clone().value() != (*old).clone().value()))
            .collect()
    }

    /// Pairs what is still single and agrees in kind, name and `place`.
    fn pair_by(&mut self, place: fn(&Object) -> [&str; 2]) {
        let Self { old, new, .. } = *self;
        let key =
            |object: &'a Object| (object.name(), object.kind(), object.group(), place(object));
        let mut groups: BTreeMap<_, (Vec<&Object>, Vec<&Object>)> = BTreeMap::new();
        for object in old.objects().iter().filter(|object| self.successor(object).is_none()) {
            groups.entry(key(object)).or_default().0.push(object);
        }
        for object in new.objects().iter().filter(|object| self.former(object).is_none()) {
            groups.entry(key(object)).or_default().1.push(object);
        }
        for (old, new) in groups.values().flat_map(|(old, new)| likeliest_first(old, new)) {
            let namespaces = [old.namespace(), new.namespace()];
            let may_be_one = old.is_in(new.namespace()) || namespaces.contains(&"");
            if may_be_one && self.successor(old).is_none() && self.former(new).is_none() {
                self.formers.insert(new.address(), old);
                self.successors.insert(old.address(), new);
            }
        }
    }
}

fn likeliest_first<'a>(old: &[&'a Object], new: &[&'a Object]) -> Vec<(&'a Object, &'a Object)> {
    if old.len().saturating_mul(new.len()) > MOST_COMPARISONS {
        return old.iter().copied().zip(new.iter().copied()).collect();
    }
    let mut all: Vec<_> =
        old.iter().flat_map(|old| new.iter().map(move |new| (*old, *new))).collect();
    all.sort_by_cached_key(|(old, new)| Reverse(likeness(old, new)));
    all
}

/// Folders count before content: prod may be moving to the very version that staging leaves.
fn likeness(old: &Object, new: &Object) -> (usize, bool, bool) {
    let [(old_name, old_folders), (new_name, new_folders)] = [old, new].map(|object| {
        let mut parts = file_of(object).rsplit(['/', '\\']);
        (parts.next(), parts.collect::<BTreeSet<_>>())
    });
    let folders = old_folders.intersection(&new_folders).count();
    (folders, old.get("spec") == new.get("spec"), old_name == new_name)
}
