//! Programs that are not followed. One may write whatever it names, unless it is known not to.

use super::{Command, Shell, Status};
use crate::node::files::file_name;

/// They change the content of no file that they are given.
#[rustfmt::skip]
const HARMLESS: &[&str] = &[
    "apt", "apt-get", "apt-mark", "chattr", "chcon", "chgrp", "chmod", "chown", "cmp", "command",
    "crictl", "df", "diff", "dnf", "dpkg", "du", "egrep", "file", "grep", "head", "helm",
    "inotifywait", "journalctl", "jq", "kube-proxy", "kubeadm", "kubelet", "logger", "ls", "md5sum",
    "modprobe", "readlink", "realpath", "restorecon", "rpm", "semanage", "setfacl",
    "sha256sum", "sha512sum", "stat", "sysctl", "systemctl", "tail", "type", "wc", "which", "yum",
    "zypper",
];

/// The part of kube-vip's generated manifest that the kubelet's check depends on.
const KUBE_VIP: &str = "{apiVersion: v1, kind: Pod, metadata: {name: kube-vip, annotations: {generator: kube-vip}}, spec: {";

impl Shell<'_> {
    pub(super) fn other(&mut self, command: &Command) -> Status {
        let names_kube_vip =
            |word: &String| word.to_ascii_lowercase().replace('_', "-").contains("kube-vip");
        let generates = |kind: &str| {
            command.words.windows(2).any(|pair| pair == ["manifest", kind])
                && command.words.iter().any(names_kube_vip)
        };
        if generates("daemonset") || generates("rbac") {
            self.print(
                &command.prints("{apiVersion: v1, kind: List, items: []}\n".to_owned(), false),
            );
            return Status::UNKNOWN;
        }
        if generates("pod") {
            let in_cluster = command.has(&["--inCluster", "--inCluster=true"]);
            let account = if in_cluster { "serviceAccountName: kube-vip" } else { "" };
            self.print(&command.prints(format!("{KUBE_VIP}{account}}}}}\n"), false));
            return Status::UNKNOWN;
        }
        if let Some(status) = self.own_program(command) {
            return status;
        }
        self.foreign_script(command);
        if may_write(command) {
            if let Some(transfer) = command.wrapped(&["cp", "mv", "curl", "wget"]) {
                self.program(&transfer, false);
                return Status::UNKNOWN;
            }
            self.may_write_operands(command);
        }
        self.print_unknown(command)
    }

    /// What is not known of a ConfigMap that passes through a program is still that ConfigMap's.
    pub(super) fn print_unknown(&mut self, command: &Command) -> Status {
        let mut printed = command.prints_unknown();
        printed.live = self.input.as_ref().and_then(|input| input.live);
        self.print(&printed);
        Status::UNKNOWN
    }

    pub(super) fn may_write_operands(&mut self, command: &Command) {
        let cause = format!("{} may change it", command.program());
        let is_inside = self.node.is_judged(self.scope.directory());
        let (cx, in_place) = (self.cx, command.edits_in_place());
        let words = command.arguments().iter().take_while(|word| super::pay_to_split(cx, word));
        for word in words.flat_map(|word| word.split(is_separator)) {
            let word = word
                .strip_prefix('-')
                .map_or(word, |option| option.trim_start_matches(|char: char| char != '/'));
            if word.is_empty() || !self.pay_for(1) || !(word.contains(['/', '.']) || is_inside) {
                continue;
            }
            let named = self.glob(word.to_owned()).into_iter().map(|path| self.resolve(&path));
            for path in named.collect::<Vec<_>>() {
                if in_place {
                    self.doubt(&path, &format!("{} edits the file", command.program()));
                }
                let is_data = self
                    .node
                    .disk
                    .get(&path)
                    .is_some_and(|file| in_place || !file.text.is_script(&path));
                if is_data
                    || self.node.is_judged(&path)
                    || path == "/etc/kubernetes"
                    || path.contains("}/manifests")
                {
                    self.may_write(&path, &cause);
                }
            }
        }
    }

    /// Something that is not known may arrive at a resolved path: a file, or a directory.
    pub(super) fn may_write(&mut self, path: &str, cause: &str) {
        let path = match path {
            "/etc/kubernetes" => format!("{path}/manifests/…"),
            _ if file_name(path).ends_with(".service.d") => format!("{path}/….conf"),
            _ if self.is_directory(path) => format!("{path}/…"),
            _ => path.to_owned(),
        };
        if !self.at.tentative {
            self.write(&path, self.unknown(cause), true);
        }
    }
}

pub(super) fn is_separator(char: char) -> bool {
    char.is_whitespace()
        || matches!(char, '=' | ':' | ',' | ';' | '\'' | '"' | '(' | ')' | '<' | '>')
}

fn may_write(command: &Command) -> bool {
    match command.program() {
        "yq" => command.edits_in_place(),
        "awk" | "gawk" => {
            command.edits_in_place() || command.arguments().iter().any(|word| word.contains('>'))
        }
        "sort" => command.has(&["-o"]),
        "cut" | "tr" | "uniq" => false,
        program => !HARMLESS.contains(&program),
    }
}
