//! Which component of the cluster a container is.

use serde_json::Value;

use crate::facts::skew::Component;
use crate::object::{Object, text};

pub(super) const SYSTEM_NAMESPACE: &str = "kube-system";

/// The components that run as static Pods.
const STATIC: [Component; 4] = [
    Component::ApiServer,
    Component::ControllerManager,
    Component::Scheduler,
    Component::KubeProxy,
];

/// How the images end of cloud controller managers that are numbered like Kubernetes. Most are not:
/// v1.20.0 of Hetzner's has nothing to do with Kubernetes 1.20.
const CLOUD_CONTROLLER_IMAGES: &[&str] = &[
    "k8s.io/cloud-controller-manager",
    "/provider-aws/cloud-controller-manager",
    "/azure-cloud-controller-manager",
    "/openstack-cloud-controller-manager",
    "/cloud-provider-vsphere",
];

/// Which of this cluster's own components a container is. The control plane of another cluster,
/// hosted here, runs in ordinary Pods and is none of them.
pub(super) fn identify(pod: &Object, container: &Value) -> Option<Component> {
    let image = text(container, "image").split('@').next().unwrap_or_default();
    let repository = image.rsplit_once(':').map_or(image, |(repository, _)| repository);
    if CLOUD_CONTROLLER_IMAGES.iter().any(|ending| repository.ends_with(ending)) {
        return Some(Component::CloudControllerManager);
    }
    let names = [text(container, "name"), repository.rsplit('/').next().unwrap_or_default()];
    STATIC
        .into_iter()
        .find(|component| names.contains(&component.name()))
        .filter(|_| is_static(pod))
}

fn is_static(pod: &Object) -> bool {
    pod.annotation("kubernetes.io/config.mirror").is_some()
        || pod.annotation("kubernetes.io/config.source").is_some_and(|source| source != "api")
        || pod.owners().any(|(kind, _)| kind == "Node")
}
