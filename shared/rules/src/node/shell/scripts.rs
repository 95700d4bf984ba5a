//! Which scripts a command starts, and those that no command does.

use super::{Command, Entry, Shell};
use crate::node::Text;

impl Shell<'_> {
    /// Follows a shell of its own, whose variables and directory end with it.
    pub(super) fn in_child<T>(&mut self, follow: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.scope.mark();
        let printed = follow(self);
        self.scope.return_to(mark);
        printed
    }

    /// `sh` or `source`, with a script in an argument, a file or its input.
    pub(super) fn interpreter(&mut self, command: &Command, input: Option<Text>) -> Option<Text> {
        let is_inline =
            |word: &String| word.starts_with('-') && !word.starts_with("--") && word.ends_with('c');
        if let Some([_, script]) =
            command.arguments().windows(2).find(|pair| pair.first().is_some_and(is_inline))
        {
            return Some(self.script(&command.prints(script.clone(), true)));
        }
        match command
            .operands(&["-o"])
            .first()
            .filter(|operand| **operand != "-" && !command.has(&["-s"]))
        {
            Some(path) => self.script_file(&self.resolve(path)),
            None => input.map(|script| self.script(&script)),
        }
    }

    /// A program that is a script of this config.
    pub(super) fn own_program(&mut self, command: &Command) -> Option<Text> {
        let word = command.words.first().map_or("", String::as_str);
        let on_path = ["/usr/local/bin", "/usr/local/sbin", "/usr/bin", "/opt/bin"]
            .map(|directory| format!("{directory}/{word}"));
        let candidates =
            if word.contains('/') { vec![self.resolve(word)] } else { on_path.to_vec() };
        // A downloaded program is not a script of this config.
        let is_script = |path: &&String| {
            self.node
                .disk
                .get(path)
                .is_some_and(|file| file.text.is_script(path) || file.text.gap.is_none())
        };
        let path = candidates.iter().find(is_script)?;
        self.in_child(|shell| shell.script_file(path))
    }

    /// Follows a script file, if the config writes it.
    fn script_file(&mut self, path: &str) -> Option<Text> {
        let text = self.node.disk.get(path)?.text.copy(self.cx);
        text.report_gap(self.cx, path);
        self.followed.insert(path.to_owned());
        let interpreter = text.as_str().lines().next().and_then(|line| line.strip_prefix("#!"));
        let is_shell =
            interpreter.is_none_or(|line| line.split_whitespace().any(|word| word.ends_with("sh")));
        is_shell.then(|| self.script(&text))
    }

    /// Scripts that no command runs by name. A loop over their directory, a systemd unit or
    /// cloud-init may; where nothing points at one, what it writes is not certain.
    pub(super) fn other_scripts(&mut self, entries: &[Entry]) {
        let is_unit = |path: &str| path.contains("/systemd/") || path.contains("/cron");
        let waiting = self.node.disk.iter().filter(|(path, file)| {
            !file.staged && file.text.is_script(path) && !self.followed.contains(*path)
        });
        let waiting: Vec<String> = waiting.map(|(path, _)| path.to_owned()).collect();
        let units = self
            .node
            .disk
            .iter()
            .filter(|(path, _)| !waiting.is_empty() && is_unit(path))
            .map(|(_, file)| &file.text);
        let lines = entries
            .iter()
            .map(|entry| &entry.text)
            .chain(units)
            .flat_map(Text::active_lines)
            .map(|(_, line)| line);
        let callers = lines
            .filter(|line| {
                !["chmod ", "chown ", "mkdir "].iter().any(|setup| line.starts_with(setup))
                    || line.contains("&&")
            })
            .collect::<Vec<_>>()
            .join("\n");
        for path in waiting {
            if self.followed.contains(&path) || self.cx.is_spent() {
                continue;
            }
            let directory = path.rsplit_once('/').map_or("", |(directory, _)| directory);
            let is_own_directory = !["", "/etc", "/tmp", "/opt", "/root", "/run"]
                .contains(&directory)
                && !directory.ends_with("bin");
            self.tentative = !(self.cx.contains(&callers, &path)
                || (is_own_directory && callers.contains(directory))
                || path.starts_with("/var/lib/cloud/scripts/"));
            if let Some(file) = self.node.disk.get_mut(&path).filter(|_| self.tentative) {
                file.text.doubt(self.cx, &format!("nothing in the config runs {path}"));
                file.text.gap = None;
            }
            self.in_child(|shell| shell.script_file(&path));
        }
    }
}
