//! k0s: the flags of its installer, and its own ClusterConfig.

use super::Component::{self, ApiServer, ControllerManager, KubeProxy, Kubelet, Scheduler};
use super::dialect::K0S_CLUSTER;
use super::{Argument, NodeConfig, Phase};
use crate::finding::{Context, Field};
use crate::object::kinds::KUBELET_CONFIGURATION;

const PASSED_ON: [(&str, Component); 3] = [
    ("--kubelet-extra-args", Kubelet),
    ("--kube-proxy-extra-args", KubeProxy),
    ("--kube-controller-manager-extra-args", ControllerManager),
];

impl NodeConfig {
    pub(super) fn read_k0s(&mut self, cx: &Context<'_>, root: &Field<'_>) {
        for flag in ["args", "controlPlaneFlags", "controllerPlaneFlags"]
            .into_iter()
            .flat_map(|list| root.key(list).items())
        {
            let passed = PASSED_ON
                .iter()
                .find_map(|(name, component)| Some((*component, flag.str()?.strip_prefix(name)?)));
            if let Some((component, flags)) = passed {
                self.arguments.extend(Argument::in_words(
                    component,
                    &[(flags.trim_start_matches('='), flag.place())],
                ));
            }
        }
        let Some(spec) = root.first(&["k0s.spec", "k0sConfig.spec"]) else { return };
        self.read_arguments(cx, &K0S_CLUSTER, &spec);
        self.without_proxy = spec.at("network.kubeProxy.disabled").bool() == Some(true);
        for profile in spec.key("workerProfiles").items() {
            self.keep(KUBELET_CONFIGURATION.kind, &profile.key("values"));
        }
        for gate in spec.key("featureGates").items() {
            let pair = format!(
                "{}={}",
                gate.key("name").str().unwrap_or_default(),
                gate.key("enabled").bool().unwrap_or_default()
            );
            let named: Vec<&str> =
                gate.key("components").items().filter_map(|it| it.str()).collect();
            let given = [Kubelet, KubeProxy, ApiServer, ControllerManager, Scheduler]
                .into_iter()
                .filter(|it| named.is_empty() || named.contains(&it.name()));
            self.arguments.extend(given.map(|it| {
                Argument::new(it, Phase::Always, "feature-gates", &pair, gate.key("name").place())
            }));
        }
    }
}
