//! What `kubectl` applies to the cluster, and what it does to kube-proxy and the kubelet's ConfigMap.

use upgrade_guard_syntax::shell::is_known;
use upgrade_guard_syntax::shell::printing::unescape;

use super::{Command, Shell, Status};
use crate::node::files::file_name;
use crate::node::{Component, Text};

const KINDS: [&str; 6] = ["cm", "configmap", "configmaps", "ds", "daemonset", "daemonsets"];

impl Shell<'_> {
    pub(super) fn kubectl(&mut self, command: &Command) -> Status {
        let mut edits = Text::edits();
        edits.live = component(command);
        let is_dry_run = command.arguments().iter().any(|word| word.starts_with("--dry-run"));
        if command.has(&["get"]) && edits.live.is_some() {
            self.print(&edits);
            return Status::UNKNOWN;
        }
        if command.has(&["patch", "edit", "create"]) && edits.live.is_some() {
            let patch = command
                .option(&["-p", "--patch"])
                .filter(|patch| is_known(patch.trim_start().get(..1).unwrap_or_default()));
            let file = command
                .option(&["--patch-file", "--from-file"])
                .and_then(|file| file.rsplit('=').next());
            edits.append(&match (patch, file) {
                (Some(patch), _) => command.prints(unescape(patch), false),
                (_, Some(file)) => self.concatenate(command, &[file]),
                _ => self.unknown("kubectl changes it in a way that is not followed"),
            });
            if is_dry_run {
                self.print(&edits);
                return Status::UNKNOWN;
            }
            self.node.applied.push(edits);
        } else if command.has(&["apply", "replace", "create"]) && !is_dry_run {
            let file = command
                .option(&["-f", "--filename"])
                .or_else(|| command.has(&["-f-"]).then_some("-"));
            if let Some(file) = file {
                let known: Vec<String> =
                    self.matches(file).into_iter().map(|(path, _)| path).collect();
                for path in known.iter().map(String::as_str).chain(known.is_empty().then_some(file))
                {
                    let mut manifests = self.concatenate(command, &[path]);
                    manifests.live =
                        manifests.live.or((manifests.gap.is_some() && path.contains("kube-proxy"))
                            .then_some(Component::KubeProxy));
                    self.node.applied.push(manifests);
                }
            }
        }
        self.print(&command.prints_unknown());
        Status::UNKNOWN
    }
}

/// The component whose ConfigMap or DaemonSet the command names.
fn component(command: &Command) -> Option<Component> {
    let kinds = command.arguments().iter().filter_map(|word| word.split(['/', '.']).next());
    kinds.into_iter().find(|kind| KINDS.contains(&kind.to_ascii_lowercase().as_str()))?;
    command.arguments().iter().find_map(|word| match file_name(word) {
        "kube-proxy" => Some(Component::KubeProxy),
        "kubelet-config" => Some(Component::Kubelet),
        "kubeadm-config" => Some(Component::ApiServer),
        _ => None,
    })
}
