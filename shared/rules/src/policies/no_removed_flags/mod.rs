//! no-removed-flags: flags, gates and settings that stop a component at some release.
//!
//! What each release refuses is in `data/kubernetes`.

mod given;
mod in_tree_cloud_provider;
mod kubeadm_files;
mod local_etcd;
mod locked_feature_gate;
mod old_containerd;
mod placeholders;
mod refusal;
mod removed_admission_plugin;
mod removed_config_api;
mod removed_etcd_flag;
mod removed_feature_gate;
mod removed_flag;
mod removed_kubeadm_api;
mod removed_kubeadm_gate;
mod removed_kubelet_setting;
mod removed_runtime_config;
mod settings;
mod transitions;
mod unavailable_feature_gate;
mod unavailable_flag;
mod unconfirmed;
mod unknown_feature_gate;
mod unknown_flag;
mod unsupported_etcd;

use crate::facts::Minor;
use crate::finding::settings::SERVER_VERSION;
use crate::finding::{Context, Field, Policy, Read, Watch};
use crate::fleet::providers::Role;
use crate::fleet::{Needs, Pool, judge_pools};
use crate::node::{Component, NodeConfig, Phase};
use crate::object::Object;
use crate::object::kinds::{CONFIG_MAP, NODE, POD};
use given::Given;
use local_etcd::LocalEtcd;
use refusal::Runner;

/// The policy.
pub static POLICY: Policy = Policy {
    name: "no-removed-flags",
    summary: "Refuses an upgrade whose bootstrap config passes a flag, a feature gate or a value that the \
              new release has removed.",
    rules: &[
        &removed_flag::RULE,
        &removed_feature_gate::RULE,
        &locked_feature_gate::RULE,
        &removed_admission_plugin::RULE,
        &removed_kubeadm_gate::RULE,
        &removed_kubeadm_api::RULE,
        &removed_kubelet_setting::RULE,
        &old_containerd::RULE,
        &unavailable_feature_gate::RULE,
        &unavailable_flag::RULE,
        &unknown_feature_gate::RULE,
        &unknown_flag::RULE,
        &removed_runtime_config::RULE,
        &in_tree_cloud_provider::RULE,
        &removed_config_api::RULE,
        &removed_etcd_flag::RULE,
        &unsupported_etcd::RULE,
    ],
    settings: &[&SERVER_VERSION, &settings::REMOVED_GATES, &settings::REMOVED_FLAGS],
    watches: || {
        [Needs::Bootstrap.watches(), [NODE, POD, CONFIG_MAP].map(Watch::audits).into()].concat()
    },
    reads: || [Needs::Bootstrap.reads(), vec![Read::get(CONFIG_MAP)]].concat(),
    check,
    transitions: transitions::check,
    ..Policy::BLANK
};

fn check(cx: &Context<'_>, object: &Object) -> bool {
    if object.is(&NODE) {
        old_containerd::check_node(cx, object);
        return true;
    }
    if object.is(&POD) {
        let is_static = object.annotation("kubernetes.io/config.source") == Some("file")
            || object.annotation("kubernetes.io/config.mirror").is_some();
        if is_static {
            check_static_pod(cx, object);
        }
        return true;
    }
    judge_pools(cx, object, Needs::Bootstrap, &check_pool) || object.is(&CONFIG_MAP)
}

fn check_pool(cx: &Context<'_>, pool: &Pool) {
    let Some(bootstrap) = pool.bootstrap(cx) else { return };
    let (node, is_worker) = (&*bootstrap.node, pool.role == Some(Role::Workers));
    let would_run = &|program: &str| pool.would_run(program);
    let runner = Runner {
        cx,
        span: pool.span,
        would_run,
        has_version: pool.has_version(),
        may_run_init: bootstrap.may_run_init,
    };
    let all = Given::on_machine(cx, node, is_worker);
    unconfirmed::report(cx, pool, &all);
    for given in all {
        check_component(&runner, &given);
        removed_config_api::check(&runner, &given, node);
        if given.component == Component::Kubelet {
            let mut configs = node.kubelet_configs(cx);
            configs.retain(|config| !is_worker || config.phase.meets(Phase::Join));
            removed_kubelet_setting::check(&runner, &given, &configs);
        }
    }
    if node.dialect.kubeadm && !is_worker {
        let configuration = bootstrap.root(cx).key("clusterConfiguration");
        removed_kubeadm_gate::check(&runner, &configuration, "", None);
        check_etcd(&runner, node, &configuration);
    }
    for file in kubeadm_files::read(cx, node) {
        removed_kubeadm_gate::check(&runner, &cx.read(&file.document), file.path, file.spared);
        removed_kubeadm_api::check(&runner, &file);
        if file.path.is_empty() && file.document.kind() == "ClusterConfiguration" {
            check_etcd(&runner, node, &cx.read(&file.document));
        }
    }
    old_containerd::check_commands(&runner, &node.commands);
}

fn check_etcd(runner: &Runner<'_>, node: &NodeConfig, configuration: &Field<'_>) {
    let Some(local) = LocalEtcd::read(runner.cx, configuration) else { return };
    removed_etcd_flag::check(
        runner,
        &local,
        &Given::of(runner.cx, node, Component::Etcd, Phase::Always).arguments,
    );
    unsupported_etcd::check_start(runner, &local);
}

/// A manifest that a kubelet reads from a file, or its mirror Pod.
fn check_static_pod(cx: &Context<'_>, pod: &Object) {
    for container in cx.read(pod).at("spec.containers").items() {
        let version = container.key("image").str().and_then(Minor::of_image);
        let Some(given) = Given::in_container(&container) else { continue };
        let span = cx.span(version);
        let would_run = &|program: &str| format!("{pod} would run {program} {}", span.judged);
        check_component(
            &Runner { cx, span, would_run, has_version: version.is_some(), may_run_init: true },
            &given,
        );
    }
}

fn check_component(runner: &Runner<'_>, given: &Given) {
    placeholders::report(runner.cx, given);
    for (gate, wins) in given.gates.iter().take_while(|_| !runner.cx.is_spent()) {
        if !(*wins && locked_feature_gate::check(runner, given, gate)) {
            removed_feature_gate::check(runner, given, gate);
        }
        unavailable_feature_gate::check(runner, given, gate);
        unknown_feature_gate::check(runner, given, gate);
    }
    removed_flag::check(runner, given);
    unavailable_flag::check(runner, given);
    unknown_flag::check(runner, given);
    removed_admission_plugin::check(runner, given);
    removed_runtime_config::check(runner, given);
    in_tree_cloud_provider::check(runner, given);
}
