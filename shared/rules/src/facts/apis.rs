//! Built-in API versions that a release stops serving.
//!
//! Up to 1.32 the source is upstream's Deprecated API Migration Guide. From 1.34 it is the
//! difference between the OpenAPI documents of consecutive releases.

use super::Minor;

/// The release, the group, the version, its kinds, and the `apiVersion` that then serves the same objects.
pub struct Dropped(
    pub Minor,
    pub &'static str,
    pub &'static [&'static str; 1],
    pub &'static [&'static str],
    pub Option<&'static str>,
);

const FLOW_CONTROL: &[&str] = &["FlowSchema", "PriorityLevelConfiguration"];

#[rustfmt::skip]
pub static DROPPED: &[Dropped] = &[
    Dropped(Minor(22), "admissionregistration.k8s.io", &["v1beta1"], &["MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"], Some("admissionregistration.k8s.io/v1")),
    Dropped(Minor(22), "apiextensions.k8s.io", &["v1beta1"], &["CustomResourceDefinition"], Some("apiextensions.k8s.io/v1")),
    Dropped(Minor(22), "apiregistration.k8s.io", &["v1beta1"], &["APIService"], Some("apiregistration.k8s.io/v1")),
    Dropped(Minor(22), "certificates.k8s.io", &["v1beta1"], &["CertificateSigningRequest"], Some("certificates.k8s.io/v1")),
    Dropped(Minor(22), "coordination.k8s.io", &["v1beta1"], &["Lease"], Some("coordination.k8s.io/v1")),
    Dropped(Minor(22), "extensions", &["v1beta1"], &["Ingress"], Some("networking.k8s.io/v1")),
    Dropped(Minor(22), "networking.k8s.io", &["v1beta1"], &["Ingress", "IngressClass"], Some("networking.k8s.io/v1")),
    Dropped(Minor(22), "rbac.authorization.k8s.io", &["v1beta1"], &["ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"], Some("rbac.authorization.k8s.io/v1")),
    Dropped(Minor(22), "scheduling.k8s.io", &["v1beta1"], &["PriorityClass"], Some("scheduling.k8s.io/v1")),
    Dropped(Minor(22), "storage.k8s.io", &["v1beta1"], &["CSIDriver", "CSINode", "StorageClass", "VolumeAttachment"], Some("storage.k8s.io/v1")),
    Dropped(Minor(25), "autoscaling", &["v2beta1"], &["HorizontalPodAutoscaler"], Some("autoscaling/v2")),
    Dropped(Minor(25), "batch", &["v1beta1"], &["CronJob"], Some("batch/v1")),
    Dropped(Minor(25), "discovery.k8s.io", &["v1beta1"], &["EndpointSlice"], Some("discovery.k8s.io/v1")),
    Dropped(Minor(25), "events.k8s.io", &["v1beta1"], &["Event"], Some("events.k8s.io/v1")),
    Dropped(Minor(25), "node.k8s.io", &["v1beta1"], &["RuntimeClass"], Some("node.k8s.io/v1")),
    Dropped(Minor(25), "policy", &["v1beta1"], &["PodDisruptionBudget"], Some("policy/v1")),
    Dropped(Minor(25), "policy", &["v1beta1"], &["PodSecurityPolicy"], None),
    Dropped(Minor(26), "autoscaling", &["v2beta2"], &["HorizontalPodAutoscaler"], Some("autoscaling/v2")),
    Dropped(Minor(26), "flowcontrol.apiserver.k8s.io", &["v1beta1"], FLOW_CONTROL, Some("flowcontrol.apiserver.k8s.io/v1")),
    Dropped(Minor(27), "storage.k8s.io", &["v1beta1"], &["CSIStorageCapacity"], Some("storage.k8s.io/v1")),
    Dropped(Minor(29), "flowcontrol.apiserver.k8s.io", &["v1beta2"], FLOW_CONTROL, Some("flowcontrol.apiserver.k8s.io/v1")),
    Dropped(Minor(32), "flowcontrol.apiserver.k8s.io", &["v1beta3"], FLOW_CONTROL, Some("flowcontrol.apiserver.k8s.io/v1")),
    Dropped(Minor(34), "admissionregistration.k8s.io", &["v1beta1"], &["ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding"], Some("admissionregistration.k8s.io/v1")),
    Dropped(Minor(34), "resource.k8s.io", &["v1alpha3"], &["DeviceClass", "ResourceClaim", "ResourceClaimTemplate", "ResourceSlice"], Some("resource.k8s.io/v1")),
    Dropped(Minor(35), "certificates.k8s.io", &["v1alpha1"], &["PodCertificateRequest"], None),
    Dropped(Minor(35), "storage.k8s.io", &["v1alpha1"], &["VolumeAttributesClass"], Some("storage.k8s.io/v1")),
    Dropped(Minor(35), "storagemigration.k8s.io", &["v1alpha1"], &["StorageVersionMigration"], None),
    Dropped(Minor(36), "scheduling.k8s.io", &["v1alpha1"], &["Workload"], None),
    Dropped(Minor(37), "certificates.k8s.io", &["v1alpha1"], &["ClusterTrustBundle"], Some("certificates.k8s.io/v1")),
    Dropped(Minor(37), "networking.k8s.io", &["v1beta1"], &["IPAddress", "ServiceCIDR"], Some("networking.k8s.io/v1")),
    Dropped(Minor(37), "scheduling.k8s.io", &["v1alpha2"], &["PodGroup", "Workload"], None),
    Dropped(Minor(37), "storage.k8s.io", &["v1beta1"], &["VolumeAttributesClass"], Some("storage.k8s.io/v1")),
];
