//! The manifests that are in a cluster, as far as its management cluster or a set of files shows them.

use std::rc::Rc;

use super::providers::{self, Role, WORKLOADS};
use super::{
    Bootstrap, DESTINATION, Needs, Pool, TOPOLOGY_OWNED, cluster_of, payload_of, pools_of,
    sets_for, version_path,
};
use crate::finding::Context;
use crate::node::{NodeConfig, Text};
use crate::object::kinds::{CLUSTER, CONFIG_MAP, SECRET};
use crate::object::{Kind, Object, Path, Place, Query, Surroundings};

/// The kinds that state the version of a cluster's control plane.
pub(crate) fn carriers() -> impl Iterator<Item = Kind<'static>> {
    let rows = WORKLOADS.iter().filter(|row| row.role == Role::ControlPlane && !row.file_only);
    rows.map(|row| row.kind).chain([CLUSTER])
}

/// Whether the findings on a whole cluster belong to this object. A plain Cluster has no version.
/// Among manifests, a generated control plane would repeat its Cluster.
pub(crate) fn speaks_for_cluster(cx: &Context<'_>, object: &Object) -> bool {
    let is_control_plane = || {
        providers::workload(object).is_some_and(|row| row.role == Role::ControlPlane)
            && !(cx.is_offline() && object.label(TOPOLOGY_OWNED).is_some())
    };
    (object.is(&CLUSTER) || is_control_plane()) && version_path(object).is_some()
}

/// A manifest's name in a message. One that is held in a Secret shows only its kind.
pub(crate) fn title(manifest: &Object) -> String {
    let is_secret = Place::new(manifest, Path::default()).object.is(&SECRET);
    if is_secret { format!("a {}", manifest.kind()) } else { manifest.to_string() }
}

/// Manifests that go to one cluster.
pub(crate) enum Contents {
    /// What Cluster API applies to it, and the names of the ConfigMaps and Secrets that it applies only once.
    Applied(Vec<Text>, Vec<String>),
    /// The other objects of a set that go where this one goes.
    Beside(Object),
}

impl Contents {
    /// What ClusterResourceSets and the control plane's machines apply. What cannot be read is reported.
    pub fn of(cx: &Context<'_>, cluster: Option<&Object>, node: Option<&Rc<NodeConfig>>) -> Self {
        let mut texts: Vec<Text> = node.iter().flat_map(|it| it.manifests(cx)).cloned().collect();
        let mut once = Vec::new();
        for set in cluster.map(|it| sets_for(cx, it)).unwrap_or_default() {
            for resource in cx.read(&set).at("spec.resources").items() {
                texts.extend(payload_of(cx, &resource));
                once.extend(
                    resource
                        .key("name")
                        .scalar()
                        .filter(|_| set.text("spec.strategy") != "Reconcile"),
                );
            }
        }
        Self::Applied(texts, once)
    }

    /// Whether an edit of this place would not reach a cluster that exists.
    pub fn is_applied_once(&self, place: &Place) -> bool {
        let is_payload = place.object.is(&CONFIG_MAP) || place.object.is(&SECRET);
        is_payload
            && matches!(self, Self::Applied(_, once) if once.iter().any(|it| it == place.object.name()))
    }

    /// The applied manifests in which one of `words` occurs, and perhaps others.
    pub fn with(&self, cx: &Context<'_>, words: &[&str]) -> Vec<Object> {
        let Self::Applied(texts, _) = self else { return Vec::new() };
        let mut found = Vec::new();
        for document in texts.iter().flat_map(|text| text.manifests_with(cx, words)) {
            if document.kind().ends_with("List") {
                found.extend(cx.read(&document).key("items").items().map(|item| item.graft(&[])));
            } else {
                found.push(document);
            }
        }
        found
    }

    /// Whether a word occurs anywhere in the applied manifests.
    pub fn mentions(&self, cx: &Context<'_>, word: &str) -> bool {
        matches!(self, Self::Applied(texts, _) if texts.iter().any(|text| cx.contains(text.as_str(), word)))
    }

    /// Those of one kind. A module in a cluster lists nothing for this.
    pub fn of_kind(&self, cx: &Context<'_>, kind: &Kind<'_>, namespace: &str) -> Vec<Object> {
        let mut found = match self {
            Self::Applied(..) => self.with(cx, &[kind.kind]),
            Self::Beside(_) if cx.surroundings() == Surroundings::Cluster => Vec::new(),
            Self::Beside(object) => {
                let query =
                    Query { namespace: kind.namespaced.then_some(namespace), ..Query::default() };
                let listed = cx.list(kind, &query).unwrap_or_default().into_iter();
                listed
                    .filter(|it| it.annotation(DESTINATION) == object.annotation(DESTINATION))
                    .collect()
            }
        };
        found.retain(|it| it.is(kind) && (!kind.namespaced || it.is_in(namespace)));
        found
    }
}

impl Pool {
    /// The machines of a control plane or a topology that run the API server, at the version that it states.
    pub(crate) fn of_servers(cx: &Context<'_>, carrier: &Object) -> Option<Self> {
        let pools = pools_of(cx, carrier, Needs::Bootstrap)?.into_iter();
        pools
            .filter(|pool| pool.role == Some(Role::ControlPlane))
            .max_by_key(|pool| (!pool.later, pool.span.own))
    }
}

/// What a control plane or a topology shows of its whole cluster.
pub(crate) struct Whole {
    /// The machines that run the API server, at the version that the object states.
    pub servers: Option<Pool>,
    /// Their bootstrap config.
    pub bootstrap: Option<Bootstrap>,
    pub cluster: Option<Object>,
    pub contents: Contents,
}

impl Whole {
    /// `carrier` is an object that [`speaks_for_cluster`].
    pub fn of(cx: &Context<'_>, carrier: &Object) -> Self {
        let servers = Pool::of_servers(cx, carrier);
        let bootstrap = servers.as_ref().and_then(|pool| pool.bootstrap(cx));
        let cluster = cluster_of(cx, carrier).ok();
        let contents = Contents::of(cx, cluster.as_ref(), bootstrap.as_ref().map(|it| &it.node));
        Self { servers, bootstrap, cluster, contents }
    }
}
