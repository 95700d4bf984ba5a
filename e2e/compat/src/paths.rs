//! Every public item of 0.1.0, and the fields, variants and methods of its types. It only has to compile.
#![allow(unused_imports, clippy::unneeded_struct_pattern)]

use {
    upgrade_guard_admission as admission, upgrade_guard_manifests as manifests,
    upgrade_guard_rules as rules,
};

use admission::verdict::{Judged as _, Pairs as _, change as _, set as _};
use admission::{HostCall as _, export as _, validate as _, validate_settings as _};
use manifests::{
    Config as _, INPUT as _, Input as _, Located as _, MAX_FILE_BYTES as _, NotText as _,
    Options as _, Problem as _, Report as _, Skipped as _, Source as _, Summary as _,
    Variables as _, check as _, decode as _, excerpt as _, is_static_pod_directory as _,
};
use rules::common::{
    INVALID_WAIVER as _, RULES as _, UNEVALUATED as _, UNKNOWN_RELEASE as _, UNREADABLE as _,
    UNRESOLVED as _,
};
use rules::dropped_apis::{NAME as _, review as _, stranded_kinds as _};
use rules::fleet::providers::{
    BOOTSTRAPS as _, BootstrapRow as _, BootstrapSource as _, MACHINES as _, MachineRow as _,
    Role as _, VersionSource as _, WORKLOADS as _, WorkloadRow as _, bootstrap as _,
    control_plane_template as _, machine as _, workload as _,
};
use rules::fleet::{
    Bootstrap as _, CLUSTER_LABEL as _, CLUSTER_MASKS as _, HOLDS as _, IMAGE_FIELDS as _,
    Image as _, Needs as _, Pool as _, Reference as _, TOPOLOGY_OWNED as _, class_of as _,
    class_reference as _, cluster_name as _, cluster_of as _, control_plane_of as _,
    is_kube_proxy as _, is_stamped as _, is_template as _, judge_pools as _, version_of as _,
    version_path as _,
};
use rules::gotemplate::{Error as _, render as _};
use rules::image::{Cgroup as _, Os as _, identify as _};
use rules::kinds::{
    CAPI_VERSIONS as _, CLUSTER as _, CLUSTER_CLASS as _, CONFIG_MAP as _, DAEMON_SET as _,
    HOST as _, KUBE_PROXY_CONFIGURATION as _, KUBELET_CONFIGURATION as _, Kind as _, MACHINE as _,
    MACHINE_DEPLOYMENT as _, MACHINE_POOL as _, MACHINE_SET as _, NODE as _, POD as _,
    RESOURCE_SET as _, SECRET as _,
};
use rules::limits::{
    ALIAS_NODE_WEIGHT as _, ALIAS_WEIGHT as _, DEPTH as _, EMBEDDED_BYTES as _, FILE_BYTES as _,
    MAP_VALUES as _, VALUES as _, WORK as _,
};
use rules::node::dialect::{
    Dialect as _, EKS as _, Extra as _, K3S as _, KAMAJI as _, KIND as _, KOPS as _, KUBEADM as _,
    NODEADM as _, RKE2 as _, TALOS as _,
};
use rules::node::{
    Argument as _, Change as _, Command as _, Component as _, Disk as _, Embedded as _, Gate as _,
    NodeConfig as _, NodeFile as _, Patch as _, Phase as _, Text as _,
};
use rules::policies::ALL as _;
use rules::policies::cgroup::{ANNOTATION as _, IMAGES as _, POLICY as _};
use rules::policies::ipvs::{DENY_NEW as _, POLICY as _};
use rules::policies::metrics::POLICY as _;
use rules::policies::removed_flags::POLICY as _;
use rules::policies::skew::table::{
    Component as _, Fit as _, Servers as _, proxy_suits_kubelet as _,
};
use rules::policies::skew::{POLICY as _, SERVER_VERSION as _};
use rules::policies::static_pod::{
    ALLOWED_VOLUMES as _, POLICY as _, REFUSED_VOLUMES as _, TREAT_PODS_AS_STATIC as _,
};
use rules::policies::storage::{POLICY as _, migration_manifest as _};
use rules::releases::{
    API_SERVICE_BETA_REMOVED as _, CGROUP_V1_REFUSED as _, EMPTY_MODE_IS_NFTABLES as _,
    FAIL_CGROUP_V1_ADDED as _, HPA_SCALE_TO_ZERO as _, IPVS_DEPRECATED as _, IPVS_GATE_ADDED as _,
    IPVS_OFF as _, IPVS_REMOVED as _, METRICS_CHART_WITHOUT_V1 as _,
    METRICS_SERVER_WITHOUT_V1 as _, METRICS_V1_ADDED as _, MIGRATION_ALPHA as _,
    MIGRATION_BETA as _, MIGRATION_BETA_REMOVED as _, MIGRATION_STABLE as _, NEWEST as _,
    NFTABLES_ALPHA as _, NFTABLES_BETA as _, OLDEST as _, SKEW_OF_THREE as _,
    STATIC_POD_GATE_REMOVED as _, STATIC_POD_REFERENCES_REFUSED as _,
};
use rules::review::{
    Judge as _, Part as _, is_in_transit as _, manifests as _, object as _, together as _,
};
use rules::settings::{
    ALLOW_WAIVERS as _, COMMON as _, LEVELS as _, LOOKUP_USER as _, ON_UNVERIFIED as _,
    RULE_LEVELS as _, Setting as _, Settings as _, Shape as _, TARGET_VERSION as _,
};
use rules::waiver::{ANNOTATION as _, PREFIX as _};
use rules::yaml::{
    Document as _, Documents as _, Error as _, Marks as _, Position as _, load as _,
    load_marked as _,
};
use rules::{
    Context as _, Effect as _, Field as _, Finding as _, Gap as _, Level as _, Lookup as _,
    LookupError as _, Manifests as _, Minor as _, NoLookup as _, Object as _, ObjectRef as _,
    Occasion as _, Operation as _, Path as _, Place as _, Policy as _, Query as _, Read as _,
    Rule as _, Span as _, Step as _, Watch as _, Write as _, is_placeholder as _,
};

macro_rules! has {
    ($($part:ident)::+: $(fields($($field:tt)*))? $(variants($($variant:ident)*))? $(methods($($method:ident)*))?) => {{
        use $($part)::+ as Type;
        $(let _ = |it: Type| { $(let _ = &it.$field;)* };)?
        $(let _ = |it: Type| match it { $(Type::$variant { .. } => ()),* };)?
        $($(let _ = Type::$method;)*)?
    }};
}

pub fn members() {
    has!(admission::verdict::Judged: fields(finding denied));
    has!(admission::verdict::Pairs: methods(new former));
    has!(manifests::Config: methods(parse with_target only target with_server_version server_version reports_unreadable policies));
    has!(manifests::Input: methods(read from_cluster problems manifests context list_items check review with_patches holds report locate));
    has!(manifests::Located: fields(policy rule level breaks_at object path file line message fix context denied in_baseline excerpt workload));
    has!(manifests::NotText: fields(line cause));
    has!(manifests::Options: fields(config variables static_pods));
    has!(manifests::Problem: fields(file line context cause));
    has!(manifests::Report: fields(findings summary problems skipped policies) methods(merge));
    has!(manifests::Skipped: fields(file reason));
    has!(manifests::Source: fields(name bytes static_pod in_chart discovered));
    has!(manifests::Summary: fields(files objects error warning unverified note skipped contexts));
    has!(rules::Context: fields(settings occasion subject) methods(read write old is_offline get list span report unreadable unresolved spend));
    has!(rules::Field: methods(at key first is_set value object path place str name scalar bool int minor items entries));
    has!(rules::Finding: fields(policy rule level breaks_at place message fix workload pool effect) methods(new breaking_at only_at_target excused workload identified_by refused_if_new subject key));
    has!(rules::Gap: fields(place cause));
    has!(rules::Manifests: methods(new objects seen_from seen_from_former has_lost));
    has!(rules::Minor: fields(0) methods(parse from_value of_image plus minus));
    has!(rules::Object: methods(new origin value get text api_version group kind namespace name is is_in is_deleted label annotation owners same same_name id));
    has!(rules::ObjectRef: fields(api_version kind namespace name));
    has!(rules::Path: methods(dotted steps join key index below));
    has!(rules::Place: fields(object path line via) methods(new same));
    has!(rules::Policy: fields(name summary rules settings) methods(watches reads all_rules all_settings));
    has!(rules::Query: fields(namespace mentions label_selector field_selector masks));
    has!(rules::Read: fields(kind listed) methods(get list));
    has!(rules::Rule: fields(id summary why fix));
    has!(rules::Span: fields(own judged) methods(new));
    has!(rules::Watch: fields(kind operations subresource audit_only) methods(writes audits));
    has!(rules::Write: fields(operation old dry_run subresource user field_manager));
    has!(rules::fleet::Bootstrap: fields(object node phases) methods(root));
    has!(rules::fleet::Image: fields(template row names place is_default) methods(of system label has_placeholder));
    has!(rules::fleet::Pool: fields(workload name role span) methods(bootstrap machine inherited label release would_run));
    has!(rules::fleet::Reference: fields(group version kind namespace name place) methods(read names find follow));
    has!(rules::fleet::providers::BootstrapRow: fields(kind root dialect));
    has!(rules::fleet::providers::MachineRow: fields(provider kind root images cluster_image default_image os install_script container));
    has!(rules::fleet::providers::WorkloadRow: fields(provider kind template role root version bootstrap machine file_only));
    has!(rules::image::Os: fields(name cgroup confirmed kernel nftables v1_possible));
    has!(rules::kinds::Kind: fields(group versions kind namespaced) methods(namespaced cluster_wide plural api_version));
    has!(rules::node::Argument: fields(component phase name value file place name_place) methods(in_words of_container as_bool gates));
    has!(rules::node::Command: fields(words place late) methods(program arguments));
    has!(rules::node::Disk: methods(get iter under));
    has!(rules::node::Embedded: fields(file kind object phase));
    has!(rules::node::Gate: fields(name enabled phase file place) methods(of_config));
    has!(rules::node::NodeConfig: fields(dialect disk arguments commands applied kernel_arguments without_proxy hides_kubelet_flags) methods(argument gates documents report_gaps is_kubeadm_input is_cluster_wide is_surely_read kubelet_configs kubelet_switch static_pod_files inline_pods patches read of_script ignores_preflight));
    has!(rules::node::NodeFile: fields(text staged));
    has!(rules::node::Patch: fields(file phase change));
    has!(rules::node::Text: fields(gap partial live) methods(documents documents_with first_document report_gap is_script may_be_yaml of_field of_base64 as_str place active_lines));
    has!(rules::node::dialect::Dialect: fields(name kubeadm files commands arguments fields extras static_pods));
    has!(rules::policies::skew::table::Servers: fields(oldest newest) methods(at with));
    has!(rules::settings::Setting: fields(key shape description));
    has!(rules::settings::Settings: methods(parse with_target target flag version text entries));
    has!(rules::yaml::Document: fields(value line marks));
    has!(rules::yaml::Documents: methods(new));
    has!(rules::yaml::Error: fields(line cause));
    has!(rules::yaml::Marks: methods(locate));
    has!(rules::yaml::Position: fields(line block) methods(line_of));
    has!(rules::Effect: variants(Allow DenyIfNew DenyAtTarget Deny));
    has!(rules::Level: variants(Note Unverified Warning Error) methods(as_str));
    has!(rules::LookupError: variants(Missing NotInstalled NotGranted Forbidden Failed) methods(hides_objects fix));
    has!(rules::Occasion: variants(Offline Audit Before Write));
    has!(rules::Operation: variants(Create Update Delete) methods(as_str));
    has!(rules::Step: variants(Key Index));
    has!(rules::fleet::Needs: variants(Bootstrap Machines) methods(watches reads));
    has!(rules::fleet::providers::BootstrapSource: variants(Reference Inline Managed));
    has!(rules::fleet::providers::Role: variants(ControlPlane Workers));
    has!(rules::fleet::providers::VersionSource: variants(Fields KopsCluster NodeImage));
    has!(rules::image::Cgroup: variants(V1 V2 Windows Host Unknown));
    has!(rules::node::Change: variants(Merge Set Remove) methods(fragment));
    has!(rules::node::Component: variants(Kubelet KubeProxy ApiServer ControllerManager Scheduler Etcd) methods(name));
    has!(rules::node::Phase: variants(Init Join Always) methods(meets));
    has!(rules::node::dialect::Extra: variants(Ignition CloudInit Talos Document KubeletFields KubeletOperations KindPatches ProxyEnabled ProxySkipped));
    has!(rules::policies::skew::table::Component: variants(ApiServer ControllerManager Scheduler CloudControllerManager Kubelet KubeProxy Kubectl) methods(name fit unsupported_from oldest_for));
    has!(rules::policies::skew::table::Fit: variants(Supported TooOld TooNew));
    has!(rules::settings::Shape: variants(Flag Version Text Choice Levels Choices Fields));
}
