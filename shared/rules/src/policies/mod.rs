//! The policies. Each has a folder with its name, in which each rule has a file with its id.

#[cfg(feature = "metrics-v1-apiservice")]
pub mod metrics_v1_apiservice;
#[cfg(feature = "no-ipvs")]
pub mod no_ipvs;
#[cfg(feature = "no-removed-apis")]
pub mod no_removed_apis;
#[cfg(feature = "no-removed-flags")]
pub mod no_removed_flags;
#[cfg(feature = "node-version")]
pub mod node_version;
#[cfg(feature = "require-cgroupv2-image")]
pub mod require_cgroupv2_image;
#[cfg(feature = "static-pod-no-api-refs")]
pub mod static_pod_no_api_refs;
#[cfg(feature = "storage-version-migration")]
pub mod storage_version_migration;
#[cfg(feature = "version-skew")]
pub mod version_skew;
mod wording;

// The short names of 0.1.0.
#[cfg(feature = "all")]
pub use {
    metrics_v1_apiservice as metrics, no_ipvs as ipvs, no_removed_flags as removed_flags,
    require_cgroupv2_image as cgroup, static_pod_no_api_refs as static_pod,
    storage_version_migration as storage, version_skew as skew,
};

/// Every policy.
#[cfg(feature = "all")]
pub static ALL: &[&crate::finding::Policy] = &[
    &no_ipvs::POLICY,
    &static_pod_no_api_refs::POLICY,
    &require_cgroupv2_image::POLICY,
    &version_skew::POLICY,
    &metrics_v1_apiservice::POLICY,
    &storage_version_migration::POLICY,
    &no_removed_flags::POLICY,
    &node_version::POLICY,
    &no_removed_apis::POLICY,
];
