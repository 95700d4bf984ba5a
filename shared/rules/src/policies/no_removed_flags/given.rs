//! The arguments and feature gates that each component of a machine is given.

use std::collections::BTreeSet;

use crate::facts::Minor;
use crate::finding::{Context, Field};
use crate::node::Component::{self, ApiServer, ControllerManager, KubeProxy, Kubelet, Scheduler};
use crate::node::{Argument, Change, Gate, NodeConfig, Phase};
use crate::object::Step;
use crate::object::kinds::KUBE_PROXY_CONFIGURATION;

/// etcd has flags and gates of its own.
const CONTROL_PLANE: [Component; 3] = [ApiServer, ControllerManager, Scheduler];

/// What one component is given.
pub(super) struct Given {
    pub component: Component,
    pub arguments: Vec<Argument>,
    /// Each with whether its value is in force, and not overridden by a stronger setting.
    pub gates: Vec<(Gate, bool)>,
}

impl Given {
    /// `gates` are weakest first.
    fn new(component: Component, arguments: Vec<Argument>, gates: Vec<Gate>) -> Self {
        let mut stronger = BTreeSet::new();
        let ranked = gates.into_iter().rev().map(|mut gate| {
            let mut wins = false;
            for (index, phase) in [Phase::Init, Phase::Join].into_iter().enumerate() {
                wins |= gate.phase.meets(phase) && stronger.insert((gate.name.clone(), index));
            }
            // Control plane components also take `kube:Name`.
            gate.name = gate.name.strip_prefix("kube:").unwrap_or(&gate.name).to_owned();
            (gate, wins)
        });
        Self { component, arguments, gates: ranked.collect() }
    }

    /// For each component that a machine runs. Workers run no part of the control plane.
    pub fn on_machine(cx: &Context<'_>, node: &NodeConfig, is_worker: bool) -> Vec<Self> {
        let phase = if is_worker { Phase::Join } else { Phase::Always };
        let mut kubelet = Self::of(cx, node, Kubelet, phase);
        // static-pod-no-api-refs reports this one.
        kubelet.gates.retain(|(gate, _)| gate.name != "PreventStaticPodAPIReferences");
        let proxy = (!node.without_proxy).then(|| Self::of_proxy(cx, node, phase));
        let servers = CONTROL_PLANE.into_iter().filter(|_| !is_worker);
        let servers = servers.map(|component| Self::of(cx, node, component, phase));
        [kubelet].into_iter().chain(proxy).chain(servers).collect()
    }

    /// For a container of a static Pod, if it runs a component of the control plane.
    pub fn in_container(container: &Field<'_>) -> Option<Self> {
        let program = container.key("command").items().next()?.str()?.rsplit('/').next()?;
        let component = CONTROL_PLANE.into_iter().find(|component| component.name() == program)?;
        let arguments = Argument::of_container(component, container);
        let gates = arguments.iter().flat_map(Argument::gates).collect();
        (!arguments.is_empty()).then(|| Self::new(component, arguments, gates))
    }

    pub fn of(cx: &Context<'_>, node: &NodeConfig, component: Component, phase: Phase) -> Self {
        let mut patched = patched_arguments(cx, node, component);
        patched.extend(node.edited_arguments(cx, component));
        let mut gates = node.gates(cx, component);
        gates.extend(patched.iter().flat_map(Argument::gates));
        gates.retain(|gate| gate.phase.meets(phase));
        let all = node.arguments.iter().chain(&patched);
        let own = all.filter(|given| given.component == component && given.phase.meets(phase));
        Self::new(component, own.cloned().collect(), gates)
    }

    fn of_proxy(cx: &Context<'_>, node: &NodeConfig, phase: Phase) -> Self {
        let mut proxy = Self::of(cx, node, KubeProxy, phase);
        let by_flag = node
            .argument(KubeProxy, phase, "proxy-mode")
            .is_some_and(|mode| mode.value == "nftables");
        let by_file = || {
            let configs = node.documents(cx, KUBE_PROXY_CONFIGURATION.kind);
            configs.iter().any(|config| config.object.text("mode") == "nftables")
        };
        // no-ipvs reports a mode whose gate is off.
        if proxy.gate("NFTablesProxyMode") == Some(false) && (by_flag || by_file()) {
            proxy.gates.retain(|(gate, wins)| !(gate.name == "NFTablesProxyMode" && *wins));
        }
        proxy
    }

    /// Every setting of a flag, weakest first.
    pub fn named<'a>(&'a self, name: &'a str) -> impl DoubleEndedIterator<Item = &'a Argument> {
        self.arguments.iter().filter(move |argument| argument.name == name)
    }

    /// The strongest setting of a flag at `init`, and that at `join`.
    pub fn in_force<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Argument> {
        [Phase::Init, Phase::Join]
            .into_iter()
            .filter_map(move |phase| self.named(name).rfind(|it| it.phase.meets(phase)))
    }

    /// The value of a gate that is in force.
    pub fn gate(&self, name: &str) -> Option<bool> {
        self.gates.iter().find(|(gate, wins)| *wins && gate.name == name)?.0.enabled
    }

    /// The older release whose gates the component is told to keep.
    pub fn emulates(&self) -> Option<Minor> {
        let flag = self.named("emulated-version").next_back()?;
        Minor::parse(flag.value.trim_start_matches("kube="))
    }
}

/// The flags that kubeadm patches give to a component's own container, and not to a sidecar.
fn patched_arguments(cx: &Context<'_>, node: &NodeConfig, component: Component) -> Vec<Argument> {
    if !Component::CONTROL_PLANE.contains(&component) {
        return Vec::new();
    }
    let mut arguments = Vec::new();
    for patch in node.patches(cx, component.name()) {
        let Some(fragment) = patch.change.fragment() else { continue };
        let in_first = matches!(&patch.change, Change::Set(path, _) if path.steps().get(2) == Some(&Step::Index(0)));
        for container in cx.read(fragment).at("spec.containers").items() {
            if container.key("name").str().map_or(in_first, |name| name == component.name()) {
                let found = Argument::of_container(component, &container).into_iter();
                arguments.extend(found.map(|found| Argument {
                    phase: patch.phase,
                    file: patch.file.clone(),
                    ..found
                }));
            }
        }
    }
    arguments
}
