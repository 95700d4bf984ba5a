//! Who runs which version from which templates: providers, pools and ClusterClass.

mod charts;
mod cluster;
mod contents;
mod destination;
mod host;
mod image;
mod judge;
mod management;
mod payloads;
mod pool;
pub mod providers;
mod reference;
mod relatives;
mod running;
mod topology;
mod transit;
mod users;

pub use crate::object::{CLUSTER_LABEL, cluster_name};
pub(crate) use charts::{CHART_KINDS, Chart, ChartValue, charts_for};
pub(crate) use cluster::has_empty_version;
pub use cluster::{
    CLUSTER_MASKS, DESTINATION, HOLDS, TOPOLOGY_OWNED, class_of, class_reference, cluster_of,
    control_plane_of, is_destination, is_kube_proxy, version_of, version_path, version_text,
};
pub(crate) use cluster::{
    control_plane_version, effective_version, topology_waiver_holders, version_in_context,
};
pub(crate) use contents::{Contents, Whole, carriers, speaks_for_cluster, title};
pub(crate) use destination::{Destination, clusters_of, destination, remote_of};
pub(crate) use host::CGROUP_ANNOTATION;
pub use host::{Host, OnDisk};
pub(crate) use image::image_reads;
pub use image::{CONTENTS_ANNOTATION, IMAGE_CONTENTS, Image};
pub use judge::{Needs, Trace, is_controller_copy, is_immutable, is_template, judge_pools};
pub(crate) use judge::{Traces, pools_of};
pub use management::tells_cluster_api;
pub(crate) use management::{PROVIDER_KINDS, ProviderType, installed_provider};
pub(crate) use payloads::{payload_of, selects, selects_any, sets_for};
pub use pool::{Bootstrap, Pool};
pub(crate) use pool::{Slot, report_version};
pub use reference::{IMAGE_FIELDS, Reference};
pub(crate) use reference::{OTHER_PROVIDER, declared_image_field};
pub(crate) use running::{WORKLOAD_MASKS, machine_sets, machines, template_of};
pub(crate) use transit::is_in_transit;
pub(crate) use users::{UsedTemplates, followers, workers};
