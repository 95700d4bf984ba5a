//! A set of objects in which references resolve, with no cluster.

mod index;
mod overlays;
mod pairs;
mod paths;

use std::cmp::Reverse;

use crate::object::kinds::CLUSTER;
use crate::object::{Kind, Lookup, LookupError, Object, Query, Surroundings};
use index::{Definition, Index};
use overlays::{Overlays, Rivals};
use paths::{file_of, shared_parts};

pub use pairs::Pairs;
pub use paths::Build;

/// Objects read from files, from a `List`, or from a cluster beforehand.
///
/// An object that names no namespace is in `default`, and also answers a reference from any
/// namespace that has no object of that name, as it would after `kubectl apply -n`.
pub struct Manifests {
    objects: Vec<Object>,
    index: Index,
    rivals: Rivals,
}

impl Manifests {
    /// Indexes the objects.
    pub fn new(objects: Vec<Object>) -> Self {
        let index = Index::new(&objects);
        Self { rivals: Rivals::new(&index), index, objects }
    }

    /// The objects, in the order given.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The set as `asker` sees it. Where overlays define one object several times, that is the
    /// definition whose file is nearest to the asker's. A search leaves out other overlays' objects.
    pub fn seen_from<'a>(&'a self, asker: &'a Object) -> impl Lookup + 'a {
        self.seen_from_former(asker, self)
    }

    /// The set as an object of an earlier set sees it. Only that set still shows its overlay.
    pub fn seen_from_former<'a>(&'a self, asker: &'a Object, former: &'a Self) -> impl Lookup + 'a {
        View { manifests: self, layout: former, asker: Some(asker) }
    }

    /// Whether an object of an earlier set is gone from where it was used. It is not where a shared
    /// definition takes over, nor where its whole overlay is retired and others go on.
    pub fn has_lost(&self, object: &Object, former: &Self) -> bool {
        let (file, overlays) = (file_of(object), former.overlays(Some(object)));
        let others = self.index.namesakes(object);
        let Some(shared) = others.iter().map(|other| shared_parts(other.file(), file)).max() else {
            return true;
        };
        let overlay = paths::branch(file, shared);
        others.iter().all(|other| overlays.hides(&other.object))
            && self.objects.iter().any(|left| paths::is_in(file_of(left), overlay))
    }

    fn overlays<'a>(&'a self, asker: Option<&'a Object>) -> Overlays<'a> {
        let namesakes = asker.map(|asker| self.index.namesakes(asker)).unwrap_or_default();
        Overlays::new(&self.rivals, asker.map_or("", file_of), namesakes)
    }

    fn without_asker(&self) -> View<'_> {
        View { manifests: self, layout: self, asker: None }
    }
}

/// Whether it is of a kind that pools refer to, and that names no Cluster.
fn is_template(object: &Object) -> bool {
    let (group, kind) = (object.group(), object.kind());
    group.starts_with("bootstrap.")
        || (group.ends_with(CLUSTER.group) && kind.ends_with("Template"))
        || (group.starts_with("infrastructure.") && kind.ends_with("MachinePool"))
}

struct View<'a> {
    manifests: &'a Manifests,
    /// The set that tells the overlays apart.
    layout: &'a Manifests,
    asker: Option<&'a Object>,
}

impl View<'_> {
    fn file(&self) -> &str {
        self.asker.map_or("", file_of)
    }

    /// A template may serve several overlays. Anything else that searches by a Cluster's name wants
    /// the members of its own.
    fn overlays_for(&self, query: &Query<'_>) -> Overlays<'_> {
        let name = query.mentions.filter(|_| !self.asker.is_some_and(is_template));
        let named =
            |name| self.layout.index.named(&CLUSTER, query.namespace.unwrap_or_default(), name);
        let clusters = name.map(named).filter(|clusters| clusters.len() > 1);
        self.layout.overlays(self.asker).within(clusters.unwrap_or_default())
    }

    /// Shared leading folders count first; then a base wins over another overlay, then a short way.
    /// Of equals the last wins, as it does when they are applied.
    fn nearest<'d>(
        &self,
        definitions: &'d [Definition],
        hides: &dyn Fn(&Object) -> bool,
    ) -> Option<&'d Object> {
        if let [only] = definitions {
            return Some(&only.object).filter(|object| !hides(object));
        }
        let rank = |it: &&Definition| {
            let parts = || it.file().split(paths::SEPARATORS);
            (parts().any(|part| part == "base"), Reverse(parts().count()), it.position)
        };
        paths::outwards(self.file()).find_map(|branch| {
            let visible = index::within(definitions, branch).filter(|it| !hides(&it.object));
            visible.max_by_key(rank).map(|it| &it.object)
        })
    }
}

impl Lookup for View<'_> {
    fn get(&self, kind: &Kind<'_>, namespace: &str, name: &str) -> Result<Object, LookupError> {
        // What a reference names has to come from somewhere. A cluster-wide object may well be absent.
        let overlays = (!kind.namespaced).then(|| self.layout.overlays(self.asker));
        let hides = |object: &Object| match &overlays {
            Some(overlays) => overlays.hides(object),
            None => self.layout.rivals.are_rival_builds(file_of(object), self.file()),
        };
        let nearest =
            |namespace| self.nearest(self.manifests.index.named(kind, namespace, name), &hides);
        let anywhere = || nearest("").filter(|object| object.namespace().is_empty());
        let own = nearest(if kind.namespaced { namespace } else { "" });
        own.or_else(anywhere).cloned().ok_or(LookupError::Missing)
    }

    fn list(&self, kind: &Kind<'_>, query: &Query<'_>) -> Result<Vec<Object>, LookupError> {
        let overlays = std::cell::LazyCell::new(|| self.overlays_for(query));
        let named = self.manifests.index.search(kind, query);
        let nearest =
            named.filter_map(|definitions| self.nearest(definitions, &|it| overlays.hides(it)));
        let is_wanted =
            |object: &&Object| object.is(kind) && query.namespace.is_none_or(|it| object.is_in(it));
        Ok(nearest.filter(is_wanted).cloned().collect())
    }

    /// The leading folders of the asker's path that decide between definitions of one name. The
    /// asker's own name follows if it is defined several times too.
    fn viewpoint(&self) -> String {
        let parts = self
            .file()
            .split(paths::SEPARATORS)
            .take(self.manifests.rivals.deciding_parts(self.file()));
        let name = self
            .asker
            .filter(|_| self.layout.overlays(self.asker).is_contested())
            .map(Object::to_string);
        parts.flat_map(|part| [part, "/"]).chain(name.as_deref()).collect()
    }

    fn whole_set(&self) -> Option<&dyn Lookup> {
        Some(self.manifests)
    }

    fn surroundings(&self) -> Surroundings {
        Surroundings::Manifests
    }
}

impl Lookup for Manifests {
    fn get(&self, kind: &Kind<'_>, namespace: &str, name: &str) -> Result<Object, LookupError> {
        self.without_asker().get(kind, namespace, name)
    }

    fn list(&self, kind: &Kind<'_>, query: &Query<'_>) -> Result<Vec<Object>, LookupError> {
        self.without_asker().list(kind, query)
    }

    fn surroundings(&self) -> Surroundings {
        Surroundings::Manifests
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn cluster(file: &str, namespace: &str) -> Object {
        let metadata = json!({"name": "c", "namespace": namespace});
        Object::new(json!({"apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "Cluster", "metadata": metadata}))
            .with_origin(file, 0)
    }

    #[test]
    fn each_overlay_sees_its_own_definition_and_else_the_base() {
        let files = ["f/base/c.yaml", "f/prod/c.yaml", "f/test/c.yaml"];
        let set = Manifests::new(files.iter().map(|file| cluster(file, "a")).collect());
        for (asker, seen) in [
            ("f/prod/md.yaml", files[1]),
            ("f/test/md.yaml", files[2]),
            ("f/dev/md.yaml", files[0]),
        ] {
            let asker = cluster(asker, "a");
            let view = set.seen_from(&asker);
            assert_eq!(file_of(&view.get(&CLUSTER, "a", "c").unwrap()), seen);
            let listed = view.list(&CLUSTER, &Query::default()).unwrap();
            assert_eq!(listed.iter().map(file_of).collect::<Vec<_>>(), [seen]);
        }
    }

    #[test]
    fn only_whole_parts_of_paths_are_shared() {
        assert_eq!(shared_parts("f/prod/a.yaml", "f/prod-eu/a.yaml"), 1);
        assert_eq!(shared_parts("f/prod/a.yaml", "f\\prod\\a.yaml"), 3);
        assert_eq!(shared_parts("f/prod", "f/prod/a.yaml"), 2);
        assert_eq!(shared_parts("a.yaml", "a.yaml.json"), 0);
    }

    #[test]
    fn another_namespace_or_group_does_not_answer() {
        let set = Manifests::new(vec![cluster("f", "a")]);
        assert_eq!(set.get(&CLUSTER, "b", "c").unwrap_err(), LookupError::Missing);
        let kops = Kind { group: "kops.k8s.io", ..CLUSTER };
        assert_eq!(set.get(&kops, "a", "c").unwrap_err(), LookupError::Missing);
    }
}
