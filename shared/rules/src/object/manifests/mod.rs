//! A set of objects in which references resolve, with no cluster.

mod overlays;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde_json::Value;

use crate::object::kinds::CLUSTER;
use crate::object::{Kind, Lookup, LookupError, Object, Query, Surroundings, or_default};
use overlays::{Folders, Overlays};

/// The longest name that Kubernetes allows, and so the longest value worth indexing.
const LONGEST_NAME: usize = 253;

/// Objects read from files, from a `List`, or from a cluster beforehand.
///
/// An object that names no namespace is in `default`, and also answers a reference from any
/// namespace that has no object of that name, as it would after `kubectl apply -n`.
pub struct Manifests {
    objects: Vec<Object>,
    /// Positions in `objects` under the keys that [`key`] makes.
    index: BTreeMap<String, Vec<usize>>,
    /// For each object.
    homes: Vec<Home>,
    /// The positions of the objects that are defined more than once (rivals), one for each file.
    contested: Vec<usize>,
    folders: Folders,
}

/// What is worked out once about where an object is defined.
struct Home {
    /// The parts of its file's path.
    depth: usize,
    is_base: bool,
    /// Another object has its kind, namespace and name, and this is the position of the first.
    rivals: Option<usize>,
}

/// `how` tells the three indexes apart: by namespace, by name, and by a value mentioned.
fn key(how: char, kind: &str, namespace: &str, text: &str) -> String {
    let mut key = [kind, namespace, text].join("\0");
    key.push(how);
    key
}

impl Manifests {
    /// Indexes the objects.
    pub fn new(objects: Vec<Object>) -> Self {
        let mut index: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (position, object) in objects.iter().enumerate() {
            let mut add = |key: String| {
                let positions = index.entry(key).or_default();
                if positions.last() != Some(&position) {
                    positions.push(position);
                }
            };
            let (kind, namespace) = (object.kind(), or_default(object.namespace()));
            add(key('s', kind, "", ""));
            add(key('s', kind, namespace, ""));
            add(key('n', kind, namespace, object.name()));
            if is_indexed(object.group()) {
                mentions(object.value(), &mut |text| add(key('m', kind, "", text)));
            }
        }
        let home = |object: &Object| {
            let named = key('n', object.kind(), or_default(object.namespace()), object.name());
            let same_name = index.get(&named).filter(|positions| positions.len() > 1);
            let parts = || file_of(object).as_bytes().split(is_separator);
            Home {
                depth: parts().count(),
                is_base: parts().any(|part| part == b"base"),
                rivals: same_name.and_then(|positions| positions.first().copied()),
            }
        };
        let homes: Vec<Home> = objects.iter().map(home).collect();
        let mut contested: Vec<usize> =
            (0..).zip(&homes).filter_map(|(at, home)| home.rivals.map(|_| at)).collect();
        contested.dedup_by_key(|at| objects.get(*at).map(file_of));
        let mut folders = Folders::default();
        for (object, home) in objects.iter().zip(&homes) {
            home.rivals.into_iter().for_each(|rivals| folders.add(object, rivals));
        }
        Self { objects, index, homes, contested, folders }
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
        let (file, overlays) = (file_of(object), Overlays::new(former, Some(object)));
        let others = || self.definitions(object);
        let Some(shared) = others().map(|other| shared_parts(file_of(other), file)).max() else {
            return true;
        };
        let overlay = overlays::branch(file, shared);
        others().all(|other| overlays.hides(other))
            && self.objects.iter().any(|left| overlays::is_in(file_of(left), overlay))
    }

    /// The objects that have this one's group, kind, namespace and name.
    fn definitions<'a>(&'a self, object: &'a Object) -> impl Iterator<Item = &'a Object> {
        let named = self.named(object.kind(), object.namespace(), object.name());
        named.map(|(other, _)| other).filter(|other| other.group() == object.group())
    }

    fn named<'a>(
        &'a self,
        kind: &str,
        namespace: &str,
        name: &str,
    ) -> impl Iterator<Item = (&'a Object, &'a Home)> + use<'a> {
        self.under(&key('n', kind, or_default(namespace), name))
    }

    fn without_asker(&self) -> View<'_> {
        View { manifests: self, layout: self, asker: None }
    }

    fn under(&self, key: &str) -> impl Iterator<Item = (&Object, &Home)> + use<'_> {
        let positions = self.index.get(key).into_iter().flatten();
        positions.filter_map(|at| self.objects.get(*at).zip(self.homes.get(*at)))
    }
}

/// Only Cluster API's objects are numerous and searched by what they refer to.
fn is_indexed(group: &str) -> bool {
    group.ends_with("cluster.x-k8s.io")
}

/// Whether it is of a kind that pools refer to, and that names no Cluster.
fn is_template(object: &Object) -> bool {
    let (group, kind) = (object.group(), object.kind());
    group.starts_with("bootstrap.")
        || (is_indexed(group) && kind.ends_with("Template"))
        || (group.starts_with("infrastructure.") && kind.ends_with("MachinePool"))
}

fn mentions(value: &Value, found: &mut dyn FnMut(&str)) {
    match value {
        Value::String(text) if text.len() <= LONGEST_NAME => found(text),
        Value::Array(items) => items.iter().for_each(|item| mentions(item, found)),
        Value::Object(map) => {
            // Bootstrap data is most of a fleet's bytes, and refers to no object.
            let bulk = |key: &str| {
                key == "files" || key.ends_with("Commands") || key.ends_with("Configuration")
            };
            map.iter().filter(|(key, _)| !bulk(key)).for_each(|(_, value)| mentions(value, found));
        }
        _ => {}
    }
}

fn file_of(object: &Object) -> &str {
    object.origin().map_or("", |(file, _)| file)
}

fn is_separator(byte: &u8) -> bool {
    matches!(byte, b'/' | b'\\')
}

/// How many leading parts two paths have in common.
fn shared_parts(one: &str, other: &str) -> usize {
    let ended = |path| str::bytes(path).chain([b'/']);
    let same = |(a, b): &(u8, u8)| a == b || (is_separator(a) && is_separator(b));
    ended(one).zip(ended(other)).take_while(same).filter(|(byte, _)| is_separator(byte)).count()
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
        let namespace = query.namespace.unwrap_or_default();
        let named =
            name.into_iter().flat_map(|name| self.layout.named(CLUSTER.kind, namespace, name));
        let contested = named.filter(|(_, home)| home.rivals.is_some());
        Overlays::new(self.layout, self.asker).within(contested.map(|(cluster, _)| cluster))
    }

    /// Shared leading folders count first; then a base wins over another overlay, then a short way.
    fn nearness(&self, object: &Object, home: &Home) -> Option<(usize, bool, Reverse<usize>)> {
        home.rivals?;
        Some((shared_parts(file_of(object), self.file()), home.is_base, Reverse(home.depth)))
    }

    fn nearest(
        &self,
        kind: &Kind<'_>,
        namespace: &str,
        name: &str,
        overlays: Option<&Overlays<'_>>,
    ) -> Option<&Object> {
        let named = self.manifests.named(kind.kind, namespace, name);
        let named = named.filter(|(object, _)| overlays.is_none_or(|known| !known.hides(object)));
        // Of equals the last wins, as it does when they are applied.
        let of_kind = named.filter(|(object, _)| object.group() == kind.group);
        of_kind.max_by_key(|(object, home)| self.nearness(object, home)).map(|(object, _)| object)
    }
}

impl Lookup for View<'_> {
    fn get(&self, kind: &Kind<'_>, namespace: &str, name: &str) -> Result<Object, LookupError> {
        let namespace = if kind.namespaced { namespace } else { "" };
        // What a reference names has to come from somewhere. A cluster-wide object may well be absent.
        let overlays = (!kind.namespaced).then(|| Overlays::new(self.layout, self.asker));
        let nearest = |namespace| self.nearest(kind, namespace, name, overlays.as_ref());
        let anywhere = || nearest("").filter(|object| object.namespace().is_empty());
        nearest(namespace).or_else(anywhere).cloned().ok_or(LookupError::Missing)
    }

    fn list(&self, kind: &Kind<'_>, query: &Query<'_>) -> Result<Vec<Object>, LookupError> {
        let by_namespace = key('s', kind.kind, query.namespace.map_or("", or_default), "");
        let by_mention = query
            .mentions
            .filter(|_| is_indexed(kind.group))
            .map(|text| key('m', kind.kind, "", text));
        let count = |key: &String| self.manifests.index.get(key).map_or(0, Vec::len);
        let key =
            by_mention.filter(|key| count(key) < count(&by_namespace)).unwrap_or(by_namespace);
        if count(&key) == 0 {
            return Ok(Vec::new());
        }
        let overlays = self.overlays_for(query);
        // Rivals are compared once, not once for each of them.
        let mut winners = BTreeMap::new();
        let wanted = |(object, home): &(&Object, &Home)| {
            let nearest = || self.nearest(kind, object.namespace(), object.name(), Some(&overlays));
            let mut wins = |first: usize| {
                let winner = winners.entry(first).or_insert_with(|| nearest().map(Object::address));
                *winner == Some(object.address())
            };
            let is_ours = || object.group() == kind.group && !overlays.hides(object);
            query.namespace.is_none_or(|namespace| object.is_in(namespace))
                && home.rivals.map_or_else(is_ours, &mut wins)
        };
        Ok(self.manifests.under(&key).filter(wanted).map(|(object, _)| object.clone()).collect())
    }

    /// The leading folders of the asker's path that decide between definitions of one name. The
    /// asker's own name follows if it is defined several times too.
    fn viewpoint(&self) -> String {
        let rivals =
            self.manifests.contested.iter().filter_map(|at| self.manifests.objects.get(*at));
        let deciding = rivals.map(|rival| shared_parts(file_of(rival), self.file())).max();
        let parts = self.file().split(['/', '\\']).take(deciding.unwrap_or(0));
        let asker = self.asker.filter(|_| Overlays::new(self.layout, self.asker).is_contested());
        let name = asker.map(Object::to_string);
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
