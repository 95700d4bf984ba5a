//! What the programs that write files do to them.

use upgrade_guard_syntax::sed::Sed;
use upgrade_guard_syntax::shell::words::{printf, unescape};

use super::{Command, Shell};
use crate::node::files::file_name;
use crate::node::{Component, Text};

/// Programs that print nothing worth keeping, so a group of commands is still known with them in it.
const SILENT: &[&str] = &[
    ":", "true", "set", "[", "[[", "test", "fi", "done", "esac", "for", "mkdir", "chmod", "chown",
    "sleep",
];

/// The part of kube-vip's generated manifest that the kubelet's check depends on.
const KUBE_VIP: &str = "{apiVersion: v1, kind: Pod, metadata: {name: kube-vip, annotations: {generator: kube-vip}}, spec: {";

impl<'a> Shell<'a> {
    /// The operands, until the allowance of work is used up.
    pub(super) fn each<'w>(
        &self,
        operands: Vec<&'w str>,
    ) -> impl Iterator<Item = &'w str> + use<'a, 'w> {
        let cx = self.cx;
        operands.into_iter().take_while(move |_| !cx.is_spent())
    }

    /// Does what the command does to files, and returns what it prints.
    pub(super) fn program(
        &mut self,
        command: &Command,
        input: Option<Text>,
        spans_lines: bool,
    ) -> Text {
        let stdin = || input.clone().unwrap_or_else(|| command.prints_unknown());
        match command.program() {
            "echo" => return echo(command, spans_lines),
            "printf" => {
                let arguments = command
                    .arguments()
                    .strip_prefix(&["--".to_owned()])
                    .unwrap_or(command.arguments());
                let printed = arguments
                    .split_first()
                    .map(|(format, rest)| printf(format, rest, &self.cx.allowance));
                return command.prints(printed.unwrap_or_default(), false);
            }
            "cat" => return self.concatenate(command, &command.operands(&[]), &stdin()),
            "envsubst" => return stdin(),
            "base64" if command.has(&["-d", "--decode"]) => {
                let encoded = self.concatenate(command, &command.operands(&[]), &stdin());
                let plain = encoded.gap.is_none().then(|| {
                    Text::decoded(self.cx, command.place.clone(), encoded.as_str(), "base64")
                });
                return plain.unwrap_or_else(|| command.prints_unknown());
            }
            "tee" => {
                let (text, append) = (stdin(), command.has(&["-a", "--append"]));
                for path in self.each(command.operands(&[])) {
                    self.write(path, text.copy(self.cx), append);
                }
                return text;
            }
            "sed" => return self.sed(command, &stdin()),
            "dd" => return self.dd(command, stdin()),
            "sh" | "bash" | "dash" => {
                return self
                    .in_child(|shell| shell.interpreter(command, input))
                    .unwrap_or_else(|| command.prints_unknown());
            }
            "source" | "." => {
                return self
                    .interpreter(command, input)
                    .unwrap_or_else(|| command.prints_unknown());
            }
            "kubectl" => return self.kubectl(command, &stdin()),
            "tar" | "unzip" | "find" => self.unpack(command),
            "cp" | "mv" | "install" | "ln" | "rsync" | "scp" => self.copy(command, &stdin()),
            "rm" => {
                for (path, _) in self
                    .each(command.operands(&[]))
                    .flat_map(|operand| self.matches(operand))
                    .collect::<Vec<_>>()
                {
                    self.remove(&path);
                }
            }
            "touch" => self
                .each(command.operands(&[]))
                .for_each(|path| self.write(path, Text::default(), true)),
            "cd" if command.has(&["-"]) => self.scope.enter_previous(),
            "cd" => self.scope.enter(self.destination(command).into()),
            "pushd" => self.scope.push_directory(self.destination(command).into()),
            "popd" => self.scope.pop_directory(),
            "curl" | "wget" => return self.download(command),
            "kubeadm" if command.has(&["addon"]) && command.has(&["kube-proxy", "all"]) => {
                self.node.without_proxy = false
            }
            program if SILENT.contains(&program) => {}
            _ => return self.other(command, input),
        }
        Text::default()
    }

    fn destination(&self, command: &Command) -> String {
        self.resolve(command.operands(&[]).first().unwrap_or(&"/root"))
    }

    fn dd(&mut self, command: &Command, stdin: Text) -> Text {
        let text = self.concatenate(command, command.option(&["if"]).as_slice(), &stdin);
        let Some(path) = command.option(&["of"]) else { return text };
        let append = command.option(&["oflag"]).is_some_and(|flags| flags.contains("append"));
        self.write(path, text, append);
        Text::default()
    }

    fn other(&mut self, command: &Command, input: Option<Text>) -> Text {
        let generates_pod = command.words.windows(2).any(|pair| pair == ["manifest", "pod"]);
        if generates_pod
            && command
                .words
                .iter()
                .any(|word| word.to_ascii_lowercase().replace('_', "-").contains("kube-vip"))
        {
            let account = if command.has(&["--inCluster", "--inCluster=true"]) {
                "serviceAccountName: kube-vip"
            } else {
                ""
            };
            return command.prints(format!("{KUBE_VIP}{account}}}}}\n"), false);
        }
        if let Some(printed) = self.own_program(command) {
            return printed;
        }
        if let Some(transfer) = command.wrapped(&["cp", "mv", "curl", "wget"]) {
            return self.program(&transfer, input, false);
        }
        if command.edits_in_place() {
            let operands = self.each(command.operands(&[]));
            for (path, _) in operands.flat_map(|operand| self.matches(operand)).collect::<Vec<_>>()
            {
                self.doubt(&path, &format!("{} edits the file", command.program()));
            }
        }
        let mut printed = command.prints_unknown();
        printed.live = input.and_then(|input| input.live);
        printed
    }

    fn concatenate(&mut self, command: &Command, operands: &[&str], stdin: &Text) -> Text {
        let mut text = Text::default();
        let operands = if operands.is_empty() { &["-"] } else { operands };
        for operand in self.each(operands.to_vec()) {
            let matched = if operand.contains('*') { self.matches(operand) } else { Vec::new() };
            match operand {
                "-" | "/dev/stdin" => text.append(&stdin.copy(self.cx)),
                path if matched.is_empty() => text.append(&self.read(path, &command.place)),
                _ => matched
                    .iter()
                    .for_each(|(path, _)| text.append(&self.read(path, &command.place))),
            }
        }
        text
    }

    fn sed(&mut self, command: &Command, stdin: &Text) -> Text {
        let short = |letter: char| {
            command.arguments().iter().any(|word| {
                word.strip_prefix('-')
                    .and_then(|flags| flags.split(['.', '-']).next())
                    .is_some_and(|flags| flags.contains(letter))
            })
        };
        let valued = ["-e", "--expression", "-ie", "-re", "-Ee"];
        let mut operands = command.operands(&valued);
        let scripts: Vec<&str> = command
            .words
            .windows(2)
            .filter_map(|pair| {
                pair.last().filter(|_| {
                    pair.first().is_some_and(|option| valued.contains(&option.as_str()))
                })
            })
            .map(String::as_str)
            .collect();
        let script = if scripts.is_empty() && !operands.is_empty() {
            operands.remove(0).to_owned()
        } else {
            scripts.join("\n")
        };
        let extended = short('E') || short('r') || command.has(&["--regexp-extended"]);
        let sed = (!short('n') && !short('f'))
            .then(|| Sed::parse(&script, extended, &self.cx.allowance))
            .flatten();
        let cx = self.cx;
        let edit = |mut text: Text| {
            let edited = sed.as_ref().and_then(|sed| text.edited(cx, sed, &command.place));
            edited.unwrap_or_else(|| {
                text.append(&Text::unknown(
                    command.place.clone(),
                    "it is edited by a sed script that these rules cannot follow",
                ));
                text
            })
        };
        if !short('i') && !command.arguments().iter().any(|word| word.starts_with("--in-place")) {
            return edit(self.concatenate(command, &operands, stdin));
        }
        for operand in self.each(operands) {
            let mut paths: Vec<String> =
                self.matches(operand).into_iter().map(|(path, _)| path).collect();
            paths.extend(paths.is_empty().then(|| self.resolve(operand)));
            for path in paths {
                let text =
                    self.node.disk.get(&path).map_or_else(Text::edits, |file| file.text.copy(cx));
                self.write(&path, edit(text), false);
            }
        }
        Text::default()
    }

    fn kubectl(&mut self, command: &Command, stdin: &Text) -> Text {
        let names = |name: &str| command.arguments().iter().any(|word| file_name(word) == name);
        let is_config_map = command.arguments().iter().any(|word| {
            ["cm", "configmap", "configmaps"].contains(&word.split('/').next().unwrap_or_default())
        });
        let live = [(Component::KubeProxy, "kube-proxy"), (Component::Kubelet, "kubelet-config")]
            .into_iter()
            .find(|(_, name)| is_config_map && names(name));
        let mut text = Text::edits();
        text.live = live.map(|(component, _)| component);
        if command.has(&["get"]) && live.is_some() {
            return text;
        }
        if command.has(&["patch"]) && live.is_some() {
            text.append(
                &command.prints(
                    unescape(command.option(&["-p", "--patch"]).unwrap_or_default()),
                    false,
                ),
            );
            self.node.applied.push(text);
        } else if command.has(&["apply", "replace", "create"])
            && !command.arguments().iter().any(|word| word.starts_with("--dry-run"))
        {
            let file = command
                .option(&["-f", "--filename"])
                .or_else(|| command.has(&["-f-"]).then_some("-"));
            let manifests = file.map(|file| self.concatenate(command, &[file], stdin));
            self.node.applied.extend(manifests);
        }
        command.prints_unknown()
    }
}

fn echo(command: &Command, spans_lines: bool) -> Text {
    let is_option = |word: &&String| {
        word.strip_prefix('-').is_some_and(|flags| {
            !flags.is_empty() && flags.chars().all(|flag| "neE".contains(flag))
        })
    };
    let options: String =
        command.arguments().iter().take_while(is_option).map(String::as_str).collect();
    let line = command
        .arguments()
        .iter()
        .skip_while(is_option)
        .map(String::as_str)
        .collect::<Vec<_>>()
        .join(" ");
    // cloud-init runs commands with sh, whose echo reads escapes without `-e` on Debian and Ubuntu.
    let line = if options.contains('E') || spans_lines { line } else { unescape(&line) };
    command.prints(if options.contains('n') { line } else { line + "\n" }, spans_lines)
}
