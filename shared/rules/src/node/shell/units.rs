//! The commands in systemd units.

use std::borrow::Cow;

use upgrade_guard_syntax::shell::words::assignment;

use super::{Command, Reach, Shell, Status};
use crate::node::Text;
use crate::node::files::file_name;

const DIRECTORIES: [&str; 4] = [
    "/usr/lib/systemd/system",
    "/lib/systemd/system",
    "/run/systemd/system",
    "/etc/systemd/system",
];

/// In the order in which they take effect.
const KEYS: [&str; 4] = ["Environment", "ExecStartPre", "ExecStart", "ExecStartPost"];

impl Shell<'_> {
    pub(super) fn systemctl(&mut self, command: &Command) -> Status {
        if command.has(&["start", "restart", "--now"]) && !command.has(&["disable", "mask"]) {
            for name in self.each(command.operands(&[])).skip(1) {
                self.unit(&format!("{}.service", name.trim_end_matches(".service")));
            }
        }
        self.print_unknown(command)
    }

    /// The units that no command starts. The next boot, a timer or another unit may.
    pub(super) fn other_units(&mut self) {
        let files = DIRECTORIES.iter().flat_map(|directory| self.node.disk.under(directory));
        let names = files
            .filter_map(|(_, rest, _)| Some(format!("{}.service", rest.split_once(".service")?.0)));
        for name in names.collect::<Vec<_>>() {
            self.branch(Reach::Maybe, |shell| shell.unit(&name));
        }
    }

    /// Follows a unit and its drop-ins, the first time that it starts.
    fn unit(&mut self, name: &str) -> Status {
        if !self.pay_for(16) || !self.followed.insert(name.to_owned()) {
            return Status::UNKNOWN;
        }
        let paths = DIRECTORIES.iter().flat_map(|directory| {
            [format!("{directory}/{name}"), format!("{directory}/{name}.d/*.conf")]
        });
        let paths: Vec<String> =
            paths.flat_map(|pattern| self.matches(&pattern)).map(|(path, _)| path).collect();
        let texts: Vec<Text> = paths.iter().map(|path| self.read(path)).collect();
        let mut script = Text::default();
        for key in KEYS {
            for (text, (line, value)) in texts
                .iter()
                .flat_map(|text| settings(text, key).into_iter().map(move |found| (text, found)))
            {
                as_shell(key, &value)
                    .into_iter()
                    .for_each(|command| _ = script.append_line(&text.excerpt(line, command)));
            }
        }
        let files = texts.iter().flat_map(|text| settings(text, "EnvironmentFile"));
        let files: Vec<Text> = files
            .filter_map(|(_, path)| {
                Some(self.node.disk.get(path.trim_start_matches('-'))?.text.copy(self.cx))
            })
            .collect();
        self.in_process(None, false, |shell| {
            shell.scope.export("PWD", vec!["/".to_owned()]);
            for (name, value) in
                files.iter().flat_map(Text::active_lines).filter_map(|(_, line)| assignment(line))
            {
                shell.scope.export(name, vec![value.trim_matches(['"', '\'']).to_owned()]);
            }
            shell.script(&script)
        })
    }
}

/// The values of a key, each with its first line.
fn settings(unit: &Text, key: &str) -> Vec<(usize, String)> {
    if !unit.as_str().contains(key) {
        return Vec::new();
    }
    let (mut found, mut lines) = (Vec::new(), unit.active_lines());
    while let Some((number, line)) = lines.next() {
        let mut whole = Cow::Borrowed(line);
        while whole.ends_with('\\')
            && let Some((_, more)) = lines.next()
        {
            whole.to_mut().extend(["\n", more]);
        }
        found.extend(
            whole
                .split_once('=')
                .filter(|(own, _)| own.trim() == key)
                .map(|(_, value)| (number, value.trim().to_owned())),
        );
    }
    found
}

/// The command that does what a setting does. The flags of the kubelet's own line are read apart.
fn as_shell(key: &str, value: &str) -> Option<String> {
    let value = value.trim_start_matches(['-', '+', '!', ':', '@']);
    let program = file_name(value.split_whitespace().next()?);
    Some(match key {
        "Environment" if assignment(value.trim_start_matches(['"', '\''])).is_some() => {
            format!("export {value}")
        }
        _ if key == "Environment" || ["kubelet", "kube-proxy"].contains(&program) => return None,
        _ => value.replace("$$", "$").replace("%%", "%"),
    })
}
