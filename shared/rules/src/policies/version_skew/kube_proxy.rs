//! The kube-proxy DaemonSet, against the API servers and against the kubelets beside it.

use super::{gap, kube_proxy_kubelet_skew, servers, versions};
use crate::facts::skew::{Component, Fit};
use crate::finding::Context;
use crate::fleet;
use crate::object::{Object, entries};

const CONTAINERS: &str = "spec.template.spec.containers";

pub(super) fn check(cx: &Context<'_>, daemon_set: &Object) {
    let Some(position) = entries(daemon_set.get(CONTAINERS)).position(fleet::is_kube_proxy) else {
        return;
    };
    let container = cx.read(daemon_set).at(CONTAINERS).items().nth(position);
    let Some(version) = container.and_then(|found| versions::of_container(cx, &found)) else {
        return;
    };
    let skew = servers::judge(cx, Component::KubeProxy, &version, true);
    let servers = servers::find(cx).ok().map(|(servers, _)| servers);
    let from = cx.old().and_then(fleet::version_of);
    let excuse = servers.filter(|_| cx.write().is_some()).and_then(|servers| {
        if Component::KubeProxy.fit(version.minor, servers) == Fit::Supported {
            return Some(
                "This kube-proxy suits the API servers, so it is the kubelet that has to move.",
            );
        }
        gap::narrows(from, version.minor, servers).then_some(gap::NARROWS)
    });
    for finding in skew.into_iter().chain(kube_proxy_kubelet_skew::check(cx, daemon_set, &version))
    {
        cx.report(match excuse {
            Some(why) => finding.tolerated(why),
            None => finding,
        });
    }
}
