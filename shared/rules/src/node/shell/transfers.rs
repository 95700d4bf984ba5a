//! The programs that bring files somewhere: copies, downloads and archives.

use super::{Command, Shell};
use crate::node::Text;
use crate::node::files::file_name;

impl Shell<'_> {
    pub(super) fn copy(&mut self, command: &Command, stdin: &Text) {
        let mut sources = command.operands(&["-m", "-o", "-g", "-t"]);
        let into = command.option(&["-t", "--target-directory"]);
        let Some(target) = into
            .or_else(|| sources.pop())
            .filter(|_| !command.has(&["-d"]) || command.program() == "cp")
        else {
            return;
        };
        let resolved = self.resolve(target);
        let is_directory = into.is_some()
            || target.ends_with(['/', '.'])
            || sources.len() > 1
            || resolved.ends_with("manifests")
            || ["/tmp", "/root", "/etc/kubernetes", "/usr/local/bin"].contains(&resolved.as_str())
            || self.node.patch_directories.iter().any(|(_, directory)| *directory == resolved)
            || self.node.disk.under(&resolved).next().is_some();
        for source in self.each(sources) {
            let mut matched = self.matches(source);
            if matched.is_empty() {
                matched.push((source.to_owned(), file_name(source).to_owned()));
            }
            for (path, kept) in matched {
                let text = if path == "/dev/stdin" {
                    stdin.copy(self.cx)
                } else {
                    self.read(&path, &command.place)
                };
                let many = source.contains('*') || kept.contains('/');
                let destination = if is_directory || many {
                    format!("{resolved}/{kept}")
                } else {
                    resolved.clone()
                };
                if command.program() == "mv" {
                    self.remove(&path);
                }
                self.write(&destination, text, false);
            }
        }
    }

    pub(super) fn download(&mut self, command: &Command) -> Text {
        let is_curl = command.program() == "curl";
        let named = command
            .option(&["--output", "--output-document"])
            .or_else(|| command.short_option(if is_curl { 'o' } else { 'O' }));
        let keeps_name =
            !is_curl || command.has(&["--remote-name"]) || command.short_option('O').is_some();
        let directory = command.option(&["-P", "--directory-prefix", "--output-dir"]);
        let by_url = || {
            let words = command.operands(&[]);
            let url = words.iter().find(|word| word.contains(['/', '$']))?;
            let name = file_name(url.split('?').next()?);
            Some(format!("{}/{name}", directory.unwrap_or(".")))
        };
        let path = named.map(str::to_owned).or_else(|| keeps_name.then(by_url)?);
        if let Some(path) = path.filter(|path| path != "-") {
            self.write(&path, command.prints_unknown(), false);
        }
        command.prints_unknown()
    }

    /// Files of unknown names arrive in a directory.
    pub(super) fn unpack(&mut self, command: &Command) {
        let directory = match command.program() {
            "find" if command.has(&["cp", "mv", "install"]) => {
                command.arguments().iter().map(String::as_str).rfind(|word| word.starts_with('/'))
            }
            "tar"
                if command.arguments().first().is_some_and(|mode| mode.contains('x'))
                    || command.has(&["-x"]) =>
            {
                command.option(&["-C", "--directory"])
            }
            "unzip" => command.option(&["-d"]),
            _ => None,
        };
        directory.into_iter().for_each(|directory| {
            self.write(&format!("{directory}/…"), command.prints_unknown(), false)
        });
    }
}
