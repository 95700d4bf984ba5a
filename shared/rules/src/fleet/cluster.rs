//! From a workload to its Cluster, and from a Cluster to its control plane and class.

use super::Reference;
use super::providers::{self, KOPS_CLUSTER, Role, VersionSource};
use crate::facts::Minor;
use crate::finding::Context;
use crate::finding::settings::SERVER_VERSION;
use crate::object::kinds::{
    CLUSTER, CLUSTER_CLASS, CONFIG_MAP, DAEMON_SET, KUBEADM_GROUP, TALOS_CONFIG,
};
use crate::object::{LookupError, Object, Path, Query, cluster_name, dig};

/// The label on all that the topology controller generates.
pub const TOPOLOGY_OWNED: &str = "topology.cluster.x-k8s.io/owned";

/// The annotations by which a topology holds back one pool's upgrade, or that and all later pools'.
pub const HOLDS: [&str; 2] =
    ["topology.cluster.x-k8s.io/defer-upgrade", "topology.cluster.x-k8s.io/hold-upgrade-sequence"];

/// The annotation that names the cluster to which a manifest is sent.
pub const DESTINATION: &str = "upgrade-guard/destination";

/// Whether `destination` is a Cluster's `NAME`, its `NAMESPACE/NAME`, or the address of its API server.
pub fn is_destination(cluster: &Object, destination: &str) -> bool {
    if let Some((_, address)) = destination.split_once("://") {
        return address.split([':', '/']).next()
            == Some(cluster.text("spec.controlPlaneEndpoint.host"));
    }
    match destination.split_once('/') {
        Some((namespace, name)) => {
            cluster.name() == name && (cluster.namespace().is_empty() || cluster.is_in(namespace))
        }
        None => cluster.name() == destination,
    }
}

/// What is read of listed Clusters. Every list of them uses it, so that the engine keeps one watch.
pub const CLUSTER_MASKS: &[&str] =
    &["spec.controlPlaneRef", "spec.infrastructureRef", "spec.paused", "spec.topology"];

/// The field that holds the object's own version, whatever is in it.
pub fn version_path(object: &Object) -> Option<Path> {
    version_keys(object).map(|keys| Path::dotted(&keys.join(".")))
}

/// The same, as the keys that lead to the object's spec and the keys within it.
fn version_keys(object: &Object) -> Option<[&'static str; 2]> {
    if object.is(&CLUSTER) {
        return object.get("spec.topology").is_object().then_some(["spec.topology", "version"]);
    }
    let row = providers::workload(object)?;
    let VersionSource::Fields(fields) = row.version else { return None };
    let is_set = |field: &&&str| !dig(object.get(row.root), field).is_null();
    match fields {
        [only] => Some([row.root, only]),
        _ => Some([row.root, fields.iter().find(is_set).or(fields.first())?]),
    }
}

fn written_version(object: &Object) -> Option<&serde_json::Value> {
    version_keys(object).map(|[root, field]| dig(object.get(root), field))
}

/// The minor that an object itself states: a workload, a topology, a kube-proxy DaemonSet, or a
/// configuration file of kubeadm or Talos.
pub fn version_of(object: &Object) -> Option<Minor> {
    let tag = |entry: &serde_json::Value| Minor::of_image(entry.get("image")?.as_str()?);
    if object.is(&TALOS_CONFIG) {
        return ["machine.kubelet", "cluster.apiServer"]
            .iter()
            .find_map(|keys| tag(object.get(keys)));
    }
    if object.group() == KUBEADM_GROUP {
        return Minor::from_value(object.get("kubernetesVersion"));
    }
    if object.is(&DAEMON_SET) {
        let containers = object.get("spec.template.spec.containers").as_array()?;
        return containers.iter().find(|container| is_kube_proxy(container)).and_then(tag);
    }
    if let Some(VersionSource::NodeImage) = providers::workload(object).map(|row| row.version) {
        return object.get("nodes").as_array()?.iter().find_map(tag);
    }
    Minor::from_value(written_version(object)?)
}

/// The version that an object states, with its patch where it has one. Empty if it states none.
pub fn version_text(object: &Object) -> String {
    let written = written_version(object).and_then(serde_json::Value::as_str);
    written.map(str::to_owned).or_else(|| Some(version_of(object)?.to_string())).unwrap_or_default()
}

/// Whether a container runs kube-proxy: by its image, or by the program that it starts.
pub fn is_kube_proxy(container: &serde_json::Value) -> bool {
    let last = |text: &str| text.rsplit('/').next().unwrap_or_default().to_owned();
    let image =
        container.get("image").and_then(|image| image.as_str()?.split('@').next()).map(last);
    let image = image.as_deref().and_then(|image| image.split(':').next()).unwrap_or_default();
    let arch = image
        .strip_prefix("kube-proxy-")
        .is_some_and(|arch| ["amd64", "arm64", "arm", "ppc64le", "s390x"].contains(&arch));
    let command =
        container.get("command").and_then(serde_json::Value::as_array).into_iter().flatten();
    let mut words = command
        .take(3)
        .filter_map(serde_json::Value::as_str)
        .flat_map(|text| text.split_whitespace().take(2));
    image == "kube-proxy" || arch || words.any(|word| last(word) == "kube-proxy")
}

/// As [`version_of`], and also for a kops InstanceGroup, whose version is its Cluster's.
pub(crate) fn version_in_context(cx: &Context<'_>, object: &Object) -> Option<Minor> {
    if let Some(VersionSource::KopsCluster) = providers::workload(object).map(|row| row.version) {
        return version_of(
            &cx.get(&KOPS_CLUSTER, object.namespace(), object.label("kops.k8s.io/cluster")?)
                .ok()?,
        );
    }
    version_of(object)
}

/// The Cluster of a workload or template. A control plane fresh from Git does not name it, and is
/// found by the Cluster's reference.
///
/// # Errors
/// [`LookupError::Missing`] also when nothing ties the object to a Cluster.
pub fn cluster_of(cx: &Context<'_>, object: &Object) -> Result<Object, LookupError> {
    if object.is(&CLUSTER) {
        return Ok(object.clone());
    }
    if let Some(name) = cluster_name(object) {
        return cx.get(&CLUSTER, object.namespace(), name);
    }
    if !providers::workload(object)
        .is_some_and(|row| row.role == Role::ControlPlane && !row.file_only)
    {
        return Err(LookupError::Missing);
    }
    let query = Query {
        namespace: Some(object.namespace()),
        mentions: Some(object.name()),
        masks: CLUSTER_MASKS,
        ..Query::default()
    };
    let owns = |cluster: &Object| {
        control_plane_of(cx, cluster).is_some_and(|reference| reference.names(object))
    };
    cx.list(&CLUSTER, &query)?.into_iter().find(owns).ok_or(LookupError::Missing)
}

/// A Cluster's reference to its control plane.
pub fn control_plane_of(cx: &Context<'_>, cluster: &Object) -> Option<Reference> {
    Reference::read(&cx.read(cluster).at("spec.controlPlaneRef"))
}

/// The minor of a Cluster's topology, or else of its control plane.
pub(crate) fn control_plane_version(cx: &Context<'_>, cluster: &Object) -> Option<Minor> {
    version_of(&carrier_of(cx, cluster)?)
}

/// The object that states a Cluster's version: itself if it has a topology, or else its control plane.
pub(super) fn carrier_of(cx: &Context<'_>, cluster: &Object) -> Option<Object> {
    let own = version_of(cluster).map(|_| cluster.clone());
    own.or_else(|| control_plane_of(cx, cluster)?.find(cx)?.ok())
}

/// A Cluster's reference to its class, if it has a topology.
pub fn class_reference(cx: &Context<'_>, cluster: &Object) -> Option<Reference> {
    let topology = cx.read(cluster).at("spec.topology");
    let name = topology.first(&["classRef.name", "class"])?;
    let namespace =
        topology.first(&["classRef.namespace", "classNamespace"]).and_then(|field| field.name());
    Some(Reference {
        group: CLUSTER_CLASS.group.to_owned(),
        version: String::new(),
        kind: CLUSTER_CLASS.kind.to_owned(),
        namespace: namespace.unwrap_or(cluster.namespace()).to_owned(),
        name: name.scalar()?,
        place: name.place(),
    })
}

/// A Cluster's class.
///
/// # Errors
/// [`LookupError::Missing`] also when the Cluster has no topology.
pub fn class_of(cx: &Context<'_>, cluster: &Object) -> Result<Object, LookupError> {
    let reference = class_reference(cx, cluster).ok_or(LookupError::Missing)?;
    cx.get(&CLUSTER_CLASS, &reference.namespace, &reference.name)
}

/// The objects whose waivers count for a topology, or for what its controller generates. They are the
/// same for both, or the controller could be refused halfway through a bump that was accepted.
pub(crate) fn topology_waiver_holders(cx: &Context<'_>, workload: &Object) -> Vec<Object> {
    if workload.label(TOPOLOGY_OWNED).is_none() && !workload.is(&CLUSTER) {
        return Vec::new();
    }
    let Ok(cluster) = cluster_of(cx, workload) else { return Vec::new() };
    let class = class_of(cx, &cluster).ok();
    let template = class
        .as_ref()
        .filter(|_| providers::workload(workload).is_some_and(|row| row.role == Role::ControlPlane))
        .and_then(|class| {
            Reference::read(
                &cx.read(class)
                    .first(&["spec.controlPlane.templateRef", "spec.controlPlane.ref"])?,
            )?
            .find(cx)?
            .ok()
        });
    [Some(cluster), class, template].into_iter().flatten().collect()
}

/// The minor that a workload runs: its own, or for a pool that states none its control plane's.
pub(crate) fn effective_version(cx: &Context<'_>, workload: &Object) -> Option<Minor> {
    version_in_context(cx, workload).or_else(|| {
        providers::workload(workload).filter(|row| row.role == Role::Workers)?;
        control_plane_version(cx, &cluster_of(cx, workload).ok()?)
    })
}

/// The minor of a configuration that stands alone. One in a ConfigMap is that of its cluster.
pub(super) fn version_of_config(cx: &Context<'_>, config: &Object) -> Option<Minor> {
    let by_kubeadm = || {
        let kept = cx.get(&CONFIG_MAP, config.namespace(), "kubeadm-config").ok()?;
        let (_, rest) = kept.text("data.ClusterConfiguration").split_once("kubernetesVersion:")?;
        Minor::parse(rest.split_whitespace().next()?.trim_matches(['"', '\'']))
    };
    version_of(config).or_else(|| {
        config.is(&CONFIG_MAP).then(|| cx.settings.version(&SERVER_VERSION).or_else(by_kubeadm))?
    })
}

/// Whether the key of a version stands there with nothing after it, as an empty variable leaves it.
/// For a pool that is the same as leaving it out, which is allowed.
pub(crate) fn has_empty_version(object: &Object) -> bool {
    let value =
        version_path(object).and_then(|path| crate::object::value_at(object.value(), path.steps()));
    value.is_some_and(serde_json::Value::is_null)
        && providers::workload(object).is_none_or(|row| row.role != Role::Workers)
}
