//! The paths that rules read, and the files that may be at one of them without saying so.

use upgrade_guard_syntax::glob;
use upgrade_guard_syntax::shell::is_known;

use super::files::file_name;
use super::{NodeConfig, Text};
use crate::finding::Context;

/// Where kubeadm writes the kubelet's configuration, after applying patches to it.
pub(super) const KUBELET_CONFIG: &str = "/var/lib/kubelet/config.yaml";
/// The files that the packaged unit reads.
pub(super) const KUBELET_ENVIRONMENT: [&str; 3] =
    ["/etc/default/kubelet", "/etc/sysconfig/kubelet", "/var/lib/kubelet/kubeadm-flags.env"];
const JOIN_CONFIG: &str = "/run/kubeadm/kubeadm-join-config.yaml";

/// Words by which content is known to be meant for static Pods.
const POD_WORDS: [&str; 4] = ["kind: Pod", "\"Pod\"", "serviceAccountName", "secretName"];

impl NodeConfig {
    /// Whether Cluster API writes this file for kubeadm, from the fields of the config.
    pub(crate) fn is_written_by_cluster_api(path: &str) -> bool {
        Self::is_kubeadm_input(path) || path == JOIN_CONFIG
    }

    /// Whether a rule reads what is at a path, or in it.
    pub(super) fn is_judged(&self, path: &str) -> bool {
        let is_in = |directory: &str| {
            path.strip_prefix(directory)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        (!self.dialect.static_pods.is_empty() && is_in(self.dialect.static_pods))
            || self.patch_directories.iter().any(|(_, directory)| is_in(directory))
            || path == KUBELET_CONFIG
            || KUBELET_ENVIRONMENT.contains(&path)
            || Self::is_written_by_cluster_api(path)
            || path.contains("/kubelet.service")
            || path.contains("/kubelet.conf.d")
            || (path.starts_with("/etc/rancher/") && path.contains("/config.yaml"))
    }

    /// Puts each file whose path is partly unknown, in doubt, where a rule would read such content.
    pub(super) fn place_strays(&mut self, cx: &Context<'_>) {
        let strays = self
            .disk
            .iter()
            .filter(|(path, file)| !file.staged && !is_known(path) && !self.is_judged(path));
        let strays: Vec<(String, Text)> =
            strays.map(|(path, file)| (path.to_owned(), file.text.copy(cx))).collect();
        for (path, mut text) in strays.into_iter().filter(|(path, _)| path.len() < 512) {
            let (pattern, name) = (as_pattern(&path), as_pattern(file_name(&path)));
            let says = |words: &[&str]| words.iter().any(|word| cx.contains(text.as_str(), word));
            let is_opaque = text.gap.is_some();
            let may_be_manifest = name == "*"
                || [".yaml", ".yml", ".json"].iter().any(|ending| name.ends_with(ending));
            let manifest = format!("{}/{}", self.dialect.static_pods, name.replace('*', "…"));
            let places = [
                (manifest.as_str(), says(&POD_WORDS) || (is_opaque && may_be_manifest)),
                (KUBELET_CONFIG, says(&["KubeletConfiguration", "featureGates"])),
                (KUBELET_ENVIRONMENT[0], says(&["KUBELET_"])),
            ];
            let Some((place, _)) =
                places.into_iter().find(|(place, fits)| *fits && glob::matches(&pattern, place))
            else {
                continue;
            };
            text.doubt(cx, "the path that it is written to is a value that is not known");
            if self.disk.get(place).is_some() {
                self.disk.add_earlier(cx, place, text);
            } else {
                self.disk.write(cx, place.to_owned(), text, false);
            }
        }
    }
}

/// A path with `*` for each placeholder.
pub(super) fn as_pattern(mut path: &str) -> String {
    let mut pattern = String::new();
    while let Some((before, rest)) = path.find(['$', '{']).map(|at| path.split_at(at)) {
        pattern.extend([before, "*"]);
        let is_name = |char: char| char == '$' || char == '_' || char.is_alphanumeric();
        path = match rest.trim_start_matches('$').starts_with(['{', '(']) {
            true => {
                rest.split_once(['}', ')']).map_or("", |(_, after)| after.trim_start_matches('}'))
            }
            false => rest.trim_start_matches(is_name),
        };
    }
    pattern + path
}
