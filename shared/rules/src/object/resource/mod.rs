//! A Kubernetes object and its name.

mod packed;
pub(super) mod place;

use std::fmt;
use std::sync::{Arc, OnceLock};

use serde::Serialize;
use serde_json::Value;

use crate::object::kinds::{CLUSTER, Kind};
use crate::object::{Path, Trace, dig, limits, value_at};
use packed::Packed;

/// A Kubernetes object as JSON. Cloning shares the value.
pub struct Object {
    shared: Arc<Shared>,
    /// The value of a packed object, once this handle has been asked for it.
    unpacked: OnceLock<Arc<Value>>,
    origin: Option<(Arc<str>, usize)>,
    /// Set on an object that is made from others: an embedded document, a rendered template.
    pub(crate) trace: Option<Arc<dyn Trace>>,
}

enum Content {
    Built(Value),
    Packed(Arc<Packed>),
}

impl Clone for Object {
    fn clone(&self) -> Self {
        Self {
            shared: self.shared.clone(),
            unpacked: OnceLock::new(),
            origin: self.origin.clone(),
            trace: self.trace.clone(),
        }
    }
}

struct Shared {
    content: Content,
    /// Copies, since every table of kinds is searched by these.
    kind: String,
    group: String,
}

impl Object {
    /// Wraps a JSON value.
    pub fn new(value: Value) -> Self {
        Self::holding(value, Content::Built)
    }

    /// The same in little memory, for large sets. The value is built when a handle is first asked
    /// for more than its kind and name, and goes with that handle. So read a clone of one that stays.
    pub fn packed(value: Value) -> Self {
        Self::holding(value, |value| Content::Packed(Arc::new(Packed::new(&value))))
    }

    fn holding(value: Value, content: fn(Value) -> Content) -> Self {
        let kind = text_under(&value, "kind").to_owned();
        let group = group_of(text_under(&value, "apiVersion")).to_owned();
        let shared = Arc::new(Shared { content: content(value), kind, group });
        Self { shared, unpacked: OnceLock::new(), origin: None, trace: None }
    }

    /// An object made from others. Findings in it are reported at the place that `trace` gives.
    pub(crate) fn derived(value: Value, trace: impl Trace + 'static) -> Self {
        Self::new(value).traced(trace)
    }

    /// The same object, with its findings reported at the places that `trace` gives.
    pub(crate) fn traced(self, trace: impl Trace + 'static) -> Self {
        Self { trace: Some(Arc::new(trace)), ..self }
    }

    /// Records the file that the object came from, and a number that means something to the caller.
    #[must_use]
    pub fn with_origin(mut self, file: impl Into<Arc<str>>, index: usize) -> Self {
        self.origin = Some((file.into(), index));
        self
    }

    /// What [`Object::with_origin`] recorded.
    pub fn origin(&self) -> Option<(&str, usize)> {
        self.origin.as_ref().map(|(file, index)| (&**file, *index))
    }

    /// The whole object.
    pub fn value(&self) -> &Value {
        match &self.shared.content {
            Content::Built(value) => value,
            Content::Packed(packed) => self.unpacked.get_or_init(|| packed.value()),
        }
    }

    /// The value under keys separated by dots, or null. Rules read through [`crate::Field`] instead,
    /// which also reports a value of the wrong type.
    pub fn get(&self, keys: &str) -> &Value {
        dig(self.value(), keys)
    }

    /// The value at a path, or null.
    pub fn at(&self, path: &Path) -> &Value {
        value_at(self.value(), path.steps()).unwrap_or(&Value::Null)
    }

    /// The string under keys separated by dots, or the empty string.
    pub fn text(&self, keys: &str) -> &str {
        self.get(keys).as_str().unwrap_or_default()
    }

    /// `apiVersion`.
    pub fn api_version(&self) -> &str {
        text_under(self.value(), "apiVersion")
    }

    /// The API group; empty for the core group.
    pub fn group(&self) -> &str {
        &self.shared.group
    }

    /// `kind`.
    pub fn kind(&self) -> &str {
        &self.shared.kind
    }

    /// `metadata.namespace`; empty when there is none.
    pub fn namespace(&self) -> &str {
        match &self.shared.content {
            Content::Built(_) => text_under(self.metadata(), "namespace"),
            Content::Packed(packed) => &packed.namespace,
        }
    }

    /// `metadata.name`; empty when there is none.
    pub fn name(&self) -> &str {
        match &self.shared.content {
            Content::Built(_) => text_under(self.metadata(), "name"),
            Content::Packed(packed) => &packed.name,
        }
    }

    fn metadata(&self) -> &Value {
        self.value().get("metadata").unwrap_or(&Value::Null)
    }

    /// Whether group and kind are those of `kind`, at any version.
    pub fn is(&self, kind: &Kind<'_>) -> bool {
        self.kind() == kind.kind && self.group() == kind.group
    }

    /// Whether the object lives in `namespace`. Naming none is the same as naming `default`.
    pub fn is_in(&self, namespace: &str) -> bool {
        or_default(self.namespace()) == or_default(namespace)
    }

    /// Whether the object is on its way out.
    pub fn is_deleted(&self) -> bool {
        !self.get("metadata.deletionTimestamp").is_null()
    }

    /// One label.
    pub fn label(&self, key: &str) -> Option<&str> {
        self.get("metadata.labels").get(key)?.as_str()
    }

    /// One annotation.
    pub fn annotation(&self, key: &str) -> Option<&str> {
        self.get("metadata.annotations").get(key)?.as_str()
    }

    /// The kind and name of each owner.
    pub fn owners(&self) -> impl Iterator<Item = (&str, &str)> {
        let owners = self.get("metadata.ownerReferences").as_array();
        let owners = owners.into_iter().flatten();
        owners
            .filter_map(|owner| Some((owner.get("kind")?.as_str()?, owner.get("name")?.as_str()?)))
    }

    /// Whether both are clones of one object.
    pub fn same(&self, other: &Object) -> bool {
        Arc::ptr_eq(&self.shared, &other.shared)
    }

    /// Whether both have one group, kind, namespace and name. Of a name too long to be valid, the start counts.
    pub fn same_name(&self, other: &Object) -> bool {
        cut_short(self.name()) == cut_short(other.name())
            && self.kind() == other.kind()
            && self.group() == other.group()
            && self.is_in(other.namespace())
    }

    /// A number shared by the clones of this object alone, while one of them lives.
    pub fn address(&self) -> usize {
        Arc::as_ptr(&self.shared).addr()
    }

    /// Its kind, namespace and name, and the name of a part of it, as a key.
    pub(crate) fn key_with(&self, part: Option<&str>) -> String {
        [self.kind(), or_default(self.namespace()), self.name(), part.unwrap_or_default()]
            .map(cut_short)
            .join("\0")
    }

    /// The object's name in reports.
    pub fn id(&self) -> ObjectRef {
        ObjectRef {
            api_version: self.api_version().to_owned(),
            kind: self.kind().to_owned(),
            namespace: self.namespace().to_owned(),
            name: self.name().to_owned(),
        }
    }
}

/// Shows `Kind namespace/name`.
impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_name(f, self.kind(), self.namespace(), self.name())
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The name of an object in reports. What an object lacks is the empty string.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ObjectRef {
    /// `apiVersion`.
    pub api_version: String,
    /// `kind`.
    pub kind: String,
    /// `metadata.namespace`.
    pub namespace: String,
    /// `metadata.name`.
    pub name: String,
}

impl fmt::Display for ObjectRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_name(f, &self.kind, &self.namespace, &self.name)
    }
}

/// A name, or the start of one that is too long to be valid.
fn cut_short(name: &str) -> &str {
    name.get(..name.floor_char_boundary(limits::NAME_BYTES)).unwrap_or_default()
}

pub(crate) fn write_name(
    f: &mut fmt::Formatter<'_>,
    kind: &str,
    namespace: &str,
    name: &str,
) -> fmt::Result {
    let [kind, namespace, name] = [kind, namespace, name].map(cut_short);
    match (namespace, name) {
        (_, "") => f.write_str(kind),
        ("", _) => write!(f, "{kind} {name}"),
        _ => write!(f, "{kind} {namespace}/{name}"),
    }
}

fn text_under<'a>(map: &'a Value, key: &str) -> &'a str {
    map.get(key).and_then(Value::as_str).unwrap_or_default()
}

pub(crate) fn group_of(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}

pub(crate) fn or_default(namespace: &str) -> &str {
    if namespace.is_empty() { "default" } else { namespace }
}

/// The label by which controllers tie an object to its Cluster.
pub const CLUSTER_LABEL: &str = "cluster.x-k8s.io/cluster-name";

/// The name of the Cluster that an object says it belongs to.
pub fn cluster_name(object: &Object) -> Option<&str> {
    let owner = || object.owners().find(|(kind, _)| *kind == CLUSTER.kind).map(|(_, name)| name);
    object.get("spec.clusterName").as_str().or_else(owner).or_else(|| object.label(CLUSTER_LABEL))
}
