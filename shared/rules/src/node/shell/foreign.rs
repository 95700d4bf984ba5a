//! Code that is not followed: other languages, traps and scheduled jobs. It may write what it names.

use super::unknown::is_separator;
use super::{Command, Shell};
use crate::node::Text;

/// They run a file that they are given, or else their input.
const RUNNERS: [&str; 7] = ["ansible-playbook", "at", "crontab", "node", "perl", "python", "ruby"];

impl Shell<'_> {
    pub(super) fn foreign_script(&mut self, command: &Command) {
        let program =
            command.program().trim_end_matches(|it: char| it.is_ascii_digit() || it == '.');
        // With these options the code is an argument, or a module of the image.
        if !RUNNERS.contains(&program)
            || (program != "ansible-playbook" && command.has(&["-c", "-e", "-m"]))
        {
            return;
        }
        let files = command.operands(&[]);
        let reads_input = program == "at" || files.first().is_none_or(|first| *first == "-");
        let script = if reads_input {
            self.input.take()
        } else {
            let mut paths = self.each(files).map(|path| self.resolve(path));
            let path = if program == "ansible-playbook" { paths.last() } else { paths.next() };
            path.and_then(|path| Some(self.node.disk.get(&path)?.text.copy(self.cx)))
        };
        let Some(script) = script else { return };
        // What a program prints here is mostly the old crontab.
        if script.gap.as_ref().is_some_and(|gap| gap.cause != Command::MADE) {
            self.report_gap(&script);
        }
        self.may_write_named(script.as_str(), &format!("what {program} runs may change it"));
    }

    /// The lines of cron's tables, and those of tmpfiles.d that make a file.
    pub(super) fn scheduled(&mut self) {
        let tables = ["/etc/cron.d", "/var/spool/cron", "/etc/tmpfiles.d"];
        let files = tables
            .iter()
            .flat_map(|it| self.node.disk.under(it))
            .map(|(path, _, file)| (path, file));
        let files = files.chain(self.node.disk.get("/etc/crontab").map(|file| ("", file)));
        let texts: Vec<(bool, Text)> = files
            .map(|(path, file)| (path.contains("tmpfiles"), file.text.copy(self.cx)))
            .collect();
        for (is_tmpfiles, text) in &texts {
            for (number, line) in text.active_lines() {
                if !is_tmpfiles || line.starts_with(['C', 'F', 'L', 'f', 'w']) {
                    self.at.place = text.place(number);
                    self.may_write_named(line, "the system may change it at a later time");
                }
            }
        }
    }

    /// Each path in the code that a rule reads.
    pub(super) fn may_write_named(&mut self, code: &str, cause: &str) {
        if !super::pay_to_split(self.cx, code) {
            return;
        }
        for word in code.split(is_separator).filter(|word| word.starts_with('/')) {
            if !self.pay_for(1) {
                return;
            }
            let path = self.resolve(word);
            if self.node.is_judged(&path) {
                self.may_write(&path, cause);
            }
        }
    }
}
