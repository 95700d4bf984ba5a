//! What the common programs print, and what they do to files.

use std::collections::BTreeSet;

use upgrade_guard_syntax::shell::printing::{printf, unescape};
use upgrade_guard_syntax::shell::{Expander, UNKNOWN, filters, is_known, words};

use super::{Command, Shell, Status};
use crate::node::Text;
use crate::node::files::file_name;

impl<'a> Shell<'a> {
    /// The operands, until the allowance of work is used up.
    pub(super) fn each<'w>(
        &self,
        operands: Vec<&'w str>,
    ) -> impl Iterator<Item = &'w str> + use<'a, 'w> {
        let cx = self.cx;
        operands.into_iter().take_while(move |_| !cx.is_spent())
    }

    pub(super) fn stdin(&mut self, command: &Command) -> Text {
        self.input.take().unwrap_or_else(|| command.prints_unknown())
    }

    pub(super) fn program(&mut self, command: &Command, spans_lines: bool) -> Status {
        let operands = || command.operands(&[]);
        let line = |text: &str| command.prints(format!("{text}\n"), false);
        let first = operands().first().copied().filter(|first| is_known(first));
        let printed = match (command.program(), first) {
            ("echo", _) => echo(command, spans_lines, self.at.is_bash),
            ("printf", _) => self.printf(command),
            ("cat", _) => self.concatenate(command, &operands()),
            ("envsubst", _) => self.envsubst(command),
            ("base64", _) if command.has(&["-d", "--decode"]) => {
                let encoded = self.concatenate(command, &operands());
                let decode =
                    || Text::decoded(self.cx, command.place.clone(), encoded.as_str(), "base64");
                encoded.gap.is_none().then(decode).unwrap_or_else(|| command.prints_unknown())
            }
            ("tee", _) => {
                let (text, append) = (self.stdin(command), command.has(&["-a", "--append"]));
                for path in self.each(operands()) {
                    self.write(path, text.copy(self.cx), append);
                }
                text
            }
            ("sed", _) => self.sed(command),
            ("dd", _) => self.dd(command),
            ("id", _) if command.arguments() == ["-u"] => line("0"),
            ("whoami", _) => line("root"),
            ("pwd", _) => line(self.scope.directory()),
            ("basename", Some(path)) if command.arguments().len() < 3 => {
                let name = file_name(path.trim_end_matches('/'));
                line(operands().get(1).and_then(|suffix| name.strip_suffix(suffix)).unwrap_or(name))
            }
            ("dirname", Some(path)) => line(match path.trim_end_matches('/').rsplit_once('/') {
                Some(("", _)) => "/",
                parts => parts.map_or(".", |(directory, _)| directory),
            }),
            ("mktemp", _) => {
                let path = self.layout.temporary("/tmp/tmp.");
                if command.has(&["-d"]) {
                    self.layout.add_directory(path.clone());
                }
                line(&path)
            }
            ("sh" | "bash" | "dash", _) => return self.interpreter(command),
            ("su" | "runuser" | "flock", _) if command.has(&["-c"]) => {
                return self.interpreter(command);
            }
            ("systemctl", _) => return self.systemctl(command),
            ("kubectl", _) => return self.kubectl(command),
            ("curl" | "wget", _) => return self.download(command),
            ("tar" | "unzip", _) => return self.unpack(command),
            ("git", Some("clone")) => return self.git_clone(command),
            ("find", _) => return self.find(command),
            (program, _) if program == "sort" || filters::PROGRAMS.contains(&program) => {
                return self.filter(command);
            }
            _ if self.changes_files(command) => Text::default(),
            _ => return self.other(command),
        };
        self.print(&printed);
        if self.sources.has_unknown_file { Status::UNKNOWN } else { Status::Success }
    }

    /// Follows a program that prints nothing. False for any other.
    fn changes_files(&mut self, command: &Command) -> bool {
        match command.program() {
            "cp" | "mv" | "install" | "ln" | "rsync" | "scp" => self.copy(command),
            "rm" => {
                let named =
                    self.each(command.operands(&[])).flat_map(|operand| self.matches(operand));
                let is_recursive = command.has_letter('r')
                    || command.has_letter('R')
                    || command.has(&["--recursive"]);
                for (path, _) in named
                    .filter(|(_, kept)| is_recursive || !kept.contains('/'))
                    .collect::<Vec<_>>()
                {
                    self.remove(&path);
                }
                if is_recursive {
                    self.note_removed(command);
                }
            }
            "rmdir" => self.note_removed(command),
            "touch" => self
                .each(command.operands(&[]))
                .for_each(|path| self.write(path, Text::default(), true)),
            "mkdir" => {
                for path in self.each(command.operands(&["-m"])) {
                    self.layout.add_directory(self.resolve(path));
                }
            }
            "kubeadm" if command.has(&["addon"]) && command.has(&["kube-proxy", "all"]) => {
                self.node.without_proxy = false
            }
            "chmod" | "chown" | "sleep" => {}
            _ => return false,
        }
        true
    }

    /// So that a move or a link to the same path takes the directory's place.
    fn note_removed(&mut self, command: &Command) {
        for path in self.each(command.operands(&[])) {
            let path = self.resolve(path);
            if self.node.is_judged(&path) && self.node.disk.under(&path).next().is_none() {
                self.layout.removed.insert(path);
            }
        }
    }

    fn printf(&mut self, command: &Command) -> Text {
        let (variable, arguments) = match command.arguments() {
            [option, name, rest @ ..] if option == "-v" => (Some(name), rest),
            [dashes, rest @ ..] if dashes == "--" => (None, rest),
            all => (None, all),
        };
        let printed = arguments
            .split_first()
            .and_then(|(format, rest)| printf(format, rest, &self.cx.allowance));
        let Some(name) = variable else {
            return printed
                .map_or_else(|| command.prints_unknown(), |text| command.prints(text, false));
        };
        self.assign(name, printed.unwrap_or_else(|| UNKNOWN.to_owned()));
        Text::default()
    }

    fn envsubst(&mut self, command: &Command) -> Text {
        let (text, listed) = (self.stdin(command), command.arguments().first());
        let listed: Option<BTreeSet<&str>> = listed.map(|list| {
            let mut names = BTreeSet::new();
            names.extend(list.split(|char: char| !char.is_alphanumeric() && char != '_'));
            names
        });
        let filled = words::substitute(text.as_str(), &mut |name| {
            let is_exported = self.scope.get(name)?.seen_by.is_none();
            (is_exported && listed.as_ref().is_none_or(|names| names.contains(name)))
                .then(|| self.variable(name))?
                .map(|elements| elements.concat())
        });
        text.rewritten(filled)
    }

    fn filter(&mut self, command: &Command) -> Status {
        let input = self.input.as_ref().filter(|input| input.gap.is_none() && !input.partial);
        let printed = input.and_then(|input| match (command.program(), command.arguments()) {
            ("sort", []) => {
                let mut lines: Vec<&str> = input.as_str().lines().collect();
                lines.sort_unstable();
                Some(lines.iter().flat_map(|line| [line, "\n"]).collect())
            }
            (program, arguments) => {
                filters::apply(program, arguments, input.as_str(), &self.cx.allowance)
            }
        });
        let Some(printed) = printed else { return self.other(command) };
        let status = Status::of(Some(command.program() != "grep" || !printed.is_empty()));
        self.print(&command.prints(printed, false));
        status
    }

    fn dd(&mut self, command: &Command) -> Text {
        let is_whole = command.option(&["count", "skip", "seek", "conv"]).is_none();
        let text = if is_whole {
            self.concatenate(command, command.option(&["if"]).as_slice())
        } else {
            command.prints_unknown()
        };
        let Some(path) = command.option(&["of"]) else { return text };
        self.write(
            path,
            text,
            command.option(&["oflag"]).is_some_and(|flags| flags.contains("append")),
        );
        Text::default()
    }

    pub(super) fn concatenate(&mut self, command: &Command, operands: &[&str]) -> Text {
        let mut text = Text::default();
        for operand in self.each(if operands.is_empty() { vec!["-"] } else { operands.to_vec() }) {
            for path in self.glob(operand.to_owned()) {
                text.append(&match path.as_str() {
                    "-" | "/dev/stdin" => self.stdin(command),
                    path => self.read(path),
                });
            }
        }
        text
    }
}

fn echo(command: &Command, spans_lines: bool, is_bash: bool) -> Text {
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
    let reads_escapes = options.contains('e') || !(options.contains('E') || spans_lines || is_bash);
    let line = if reads_escapes { unescape(&line) } else { line };
    command.prints(if options.contains('n') { line } else { line + "\n" }, spans_lines)
}
