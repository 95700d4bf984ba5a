//! The commands that change the shell itself: its variables, its directory and its flow.

use upgrade_guard_syntax::shell::{Expander, UNKNOWN, conditions, is_known};

use super::{Command, Jump, Shell, Status};

impl Shell<'_> {
    /// `None` for any other command.
    pub(super) fn builtin(&mut self, command: &Command) -> Option<Status> {
        let operands = command.operands(&[]);
        let first = operands.first().copied();
        match command.program() {
            ":" | "true" | "umask" | "shopt" | "wait" => {}
            "trap" => self.may_write_named(first.unwrap_or_default(), "a trap may change it"),
            "false" => return Some(Status::Failure),
            "[" | "[[" | "test" => return Some(self.test(command)),
            "eval" => {
                return Some(self.script(&command.prints(command.arguments().join(" "), true)));
            }
            "source" | "." => return Some(self.source(command)),
            "break" | "continue" | "return" | "exit" => {
                return Some(self.jump(command.program(), first));
            }
            "cd" if first == Some("-") => {
                let previous = self.variable("OLDPWD").unwrap_or_default().concat();
                self.enter(&previous);
            }
            "cd" => self.enter(first.unwrap_or("/root")),
            "pushd" => {
                let mut stack = self.variable("DIRSTACK").unwrap_or_default();
                stack.push(self.scope.directory().to_owned());
                self.set("DIRSTACK", stack);
                self.enter(first.unwrap_or("."));
            }
            "popd" => {
                let mut stack = self.variable("DIRSTACK").unwrap_or_default();
                self.enter(&stack.pop().unwrap_or_default());
                self.set("DIRSTACK", stack);
            }
            "set" => {
                let list = command.arguments().split_first().filter(|(first, _)| *first == "--");
                list.into_iter().for_each(|(_, list)| self.set("@", list.to_vec()));
            }
            "shift" => {
                let rest =
                    self.variable("@").zip(first.map_or(Some(1), |count| count.parse().ok()));
                let rest = rest
                    .filter(|(all, _)| all != &["${@}"])
                    .map(|(all, count)| all.into_iter().skip(count).collect());
                self.set("@", rest.unwrap_or_else(|| vec!["${@}".to_owned()]));
            }
            "unset" => operands.iter().for_each(|name| self.set(name, Vec::new())),
            "read" | "mapfile" | "readarray" | "getopts" | "let" => {
                return Some(self.read_line(command));
            }
            program if program.starts_with("((") => return Some(self.read_line(command)),
            _ => return None,
        }
        Some(Status::Success)
    }

    fn enter(&mut self, directory: &str) {
        let directory = self.resolve(directory);
        self.scope.export("OLDPWD", vec![self.scope.directory().to_owned()]);
        self.scope.export("PWD", vec![directory]);
    }

    fn jump(&mut self, keyword: &str, operand: Option<&str>) -> Status {
        let fails = operand.filter(|code| is_known(code)).map(|code| code != "0");
        self.jump = Some(match keyword {
            "continue" if operand.is_none() => Jump::Continue,
            "break" | "continue" => Jump::Break,
            "return" => Jump::Return,
            _ if fails == Some(true) => Jump::Abort,
            _ => Jump::Exit,
        });
        Status::of(fails.map(|fails| !fails))
    }

    fn test(&self, command: &Command) -> Status {
        let mut words: Vec<&str> = command.arguments().iter().map(String::as_str).collect();
        words.pop_if(|last| command.program() != "test" && last.starts_with(']'));
        // The image may hold any file, so only one that surely was written gives an answer.
        let file = |operator: &str, path: &str| {
            (matches!(operator, "-e" | "-f" | "-r") && self.surely_exists(path)).then_some(true)
        };
        let holds = conditions::test(&words, command.program() == "[[", &file, &self.cx.allowance);
        Status::of(holds.filter(|_| !self.sources.has_conditional_value))
    }

    /// `read` of one known line is followed. Otherwise every name that the command mentions gets a
    /// value that is not known.
    fn read_line(&mut self, command: &Command) -> Status {
        let is_plain = command.program() == "read"
            && !self.at.in_condition
            && command.arguments().iter().all(|word| word == "-r" || !word.starts_with('-'));
        let line = self
            .input
            .take()
            .filter(|text| is_plain && text.gap.is_none() && is_known(text.as_str()));
        let separators: Vec<char> =
            self.variable("IFS").map_or(" \t".to_owned(), |it| it.concat()).chars().collect();
        if let Some(mut rest) = line.as_ref().and_then(|text| text.as_str().lines().next()) {
            let names = command.operands(&[]);
            for (index, name) in names.iter().enumerate() {
                rest = rest.trim_matches(|char| char == ' ' && separators.contains(&char));
                let cut =
                    rest.split_once(separators.as_slice()).filter(|_| index + 1 < names.len());
                let (value, later) = cut.unwrap_or((rest, ""));
                self.set(name, vec![value.to_owned()]);
                rest = later;
            }
            return Status::Success;
        }
        let words = command
            .words
            .iter()
            .flat_map(|word| word.split(|char: char| !char.is_alphanumeric() && char != '_'));
        for name in words.filter(|word| word.starts_with(|first: char| first.is_alphabetic())) {
            self.set(name, vec![UNKNOWN.to_owned()]);
        }
        Status::UNKNOWN
    }
}
