//! The kube-proxy DaemonSet, against the API servers and against the kubelets beside it.

use super::gap::{self, Gap};
use super::versions::{self, Stated};
use super::{kube_proxy_kubelet_skew, servers};
use crate::facts::Minor;
use crate::facts::skew::{Component, Fit, Servers};
use crate::finding::Context;
use crate::fleet;
use crate::object::{Object, entries, text};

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

/// A managed control plane can pin kube-proxy as an add-on, which then does not follow its version.
pub(super) fn check_addon(cx: &Context<'_>, control_plane: &Object, server: &Stated) {
    let addons = control_plane
        .get("spec.addons")
        .is_array()
        .then(|| cx.read(control_plane).at("spec.addons").items());
    for addon in
        addons.into_iter().flatten().filter(|addon| addon.key("name").str() == Some("kube-proxy"))
    {
        let field = addon.key("version");
        let Some(version) =
            field.is_set().then(|| versions::read(cx, &field, field.minor())).flatten()
        else {
            continue;
        };
        let (servers, source) = (Servers::at(server.minor), &control_plane.to_string());
        let gap = Gap {
            component: Component::KubeProxy,
            version: &version,
            servers,
            source,
            target: versions::target(cx),
        };
        let from = cx.old().and_then(|old| {
            entries(old.get("spec.addons")).find(|it| text(it, "name") == "kube-proxy")
        });
        let narrows = gap::narrows(
            from.and_then(|it| Minor::parse(text(it, "version"))),
            version.minor,
            servers,
        );
        if let Some(finding) = super::check_gap(&gap) {
            cx.report(if narrows { finding.tolerated(gap::NARROWS) } else { finding });
        }
    }
}
