//! The programs that bring files somewhere: copies, downloads and archives.

use upgrade_guard_syntax::glob;

use super::{Command, Shell, Status};
use crate::node::files::file_name;

impl Shell<'_> {
    pub(super) fn copy(&mut self, command: &Command) {
        let program = command.program();
        let valued: &[&str] =
            if program == "install" { &["-m", "-o", "-g", "-t"] } else { &["-t"] };
        let mut sources = command.operands(valued);
        if program == "install" && command.has(&["-d"]) {
            return sources.iter().for_each(|path| self.layout.add_directory(self.resolve(path)));
        }
        let into = command.option(&["-t", "--target-directory"]);
        let Some(target) = into.or_else(|| sources.pop()).filter(|target| !target.contains("://"))
        else {
            return;
        };
        let resolved = self.resolve(target);
        let is_directory = into.is_some()
            || target.ends_with(['/', '.'])
            || sources.len() > 1
            || (!self.layout.removed.remove(&resolved) && self.is_directory(&resolved));
        let is_directory = is_directory && !command.has_letter('T');
        let keeps = command.has(&["--no-clobber"])
            || (["cp", "mv"].contains(&program) && command.has_letter('n'));
        let is_recursive = command.has_letter('r') || command.has_letter('a');
        for source in self.each(sources) {
            let source = if program == "rsync" && source.ends_with('/') {
                &format!("{source}.")
            } else {
                source
            };
            let mut matched = self.matches(source);
            if matched.is_empty() {
                let is_tree = source.ends_with(['/', '.']) || is_recursive;
                // A directory of the image may hold anything.
                if is_tree
                    && (self.node.is_judged(&resolved) || resolved == "/etc/kubernetes")
                    && self.is_directory(&resolved)
                {
                    self.may_write(
                        &resolved,
                        "it comes from a directory that this config does not write",
                    );
                    continue;
                }
                matched.push((source.to_owned(), file_name(source).to_owned()));
            }
            for (path, kept) in matched {
                let text =
                    if path == "/dev/stdin" { self.stdin(command) } else { self.read(&path) };
                let destination = match kept.split_once('/') {
                    _ if is_directory || source.contains('*') || source.ends_with("/.") => {
                        format!("{resolved}/{kept}")
                    }
                    Some((_, within)) => format!("{resolved}/{within}"),
                    None => resolved.clone(),
                };
                if keeps && self.node.disk.get(&destination).is_some() {
                    self.may_write(&destination, "a copy may or may not replace it");
                    continue;
                }
                if program == "mv" {
                    self.remove(&path);
                }
                self.write(&destination, text, false);
                if program == "ln" {
                    self.layout.link(self.resolve(&path), destination);
                }
            }
        }
    }

    pub(super) fn download(&mut self, command: &Command) -> Status {
        let addresses = command
            .operands(&["-o", "--output"])
            .into_iter()
            .filter(|word| word.contains("://") || word.starts_with('$'));
        self.node
            .downloads
            .extend(addresses.map(|address| (address.to_owned(), command.place.clone())));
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
        match path.filter(|path| path != "-") {
            Some(path) => self.write(&path, command.prints_unknown(), false),
            None => self.print(&command.prints_unknown()),
        }
        Status::UNKNOWN
    }

    /// Files of unknown names arrive in a directory.
    pub(super) fn unpack(&mut self, command: &Command) -> Status {
        let is_tar = command.program() == "tar";
        let mode = command.arguments().first().filter(|mode| !mode.starts_with("--"));
        if !is_tar
            || mode.is_some_and(|mode| mode.contains('x'))
            || command.has_letter('x')
            || command.has(&["--extract"])
        {
            let named = if is_tar {
                command.option(&["--directory"]).or_else(|| command.short_option('C'))
            } else {
                command.option(&["-d"])
            };
            let directory = self.resolve(named.unwrap_or("."));
            self.layout.add_directory(directory.clone());
            self.may_write(&directory, "it comes out of an archive");
            self.layout.fetched.insert(directory);
        }
        self.print_unknown(command)
    }

    pub(super) fn git_clone(&mut self, command: &Command) -> Status {
        let last = command.operands(&["-b", "--branch", "--depth"]).pop().unwrap_or_default();
        let folder =
            if last.contains(':') { file_name(last).trim_end_matches(".git") } else { last };
        self.layout.fetched.insert(self.resolve(folder));
        self.other(command)
    }

    /// `find DIRECTORY -name PATTERN -type f` lists the files that this config has written there.
    pub(super) fn find(&mut self, command: &Command) -> Status {
        if command.has(&["-exec", "-execdir", "-delete"]) {
            self.may_write_operands(command);
        }
        let is_plain = command
            .arguments()
            .iter()
            .all(|word| !word.starts_with(['-', '!']) || word == "-name" || word == "-type");
        let directory = command
            .arguments()
            .first()
            .filter(|directory| directory.starts_with('/'))
            .map(|directory| self.resolve(directory));
        let Some(directory) = directory.filter(|it| {
            is_plain && command.option(&["-type"]) != Some("d") && self.is_directory(it)
        }) else {
            return self.print_unknown(command);
        };
        let pattern =
            command.option(&["-name"]).filter(|pattern| pattern.len() < 64).unwrap_or("*");
        let found = self
            .matches(&directory)
            .into_iter()
            .filter(|(path, _)| glob::matches(pattern, file_name(path)));
        self.print(&command.prints(found.map(|(path, _)| path + "\n").collect(), false));
        Status::Success
    }
}
