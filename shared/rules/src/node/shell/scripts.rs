//! Which scripts a command starts, and those that no command does.

use upgrade_guard_syntax::shell::is_known;

use super::{Command, Entry, Jump, Shell, Status};
use crate::node::Text;

const PATH: [&str; 5] = ["/usr/local/bin", "/usr/local/sbin", "/usr/bin", "/usr/sbin", "/opt/bin"];

impl Shell<'_> {
    /// Follows another shell, which sees only exported variables. `arguments` are `None` if not known.
    pub(super) fn in_process(
        &mut self,
        arguments: Option<&[String]>,
        is_bash: bool,
        follow: impl FnOnce(&mut Self) -> Status,
    ) -> Status {
        let outer = (std::mem::take(&mut self.functions), std::mem::take(&mut self.locals));
        let status = self.in_child(|shell| {
            (shell.at.process, shell.at.is_bash, shell.at.in_condition) =
                (shell.at.depth + 1, is_bash, false);
            arguments.into_iter().for_each(|arguments| shell.set("@", arguments.to_vec()));
            follow(shell)
        });
        (self.functions, self.locals) = outer;
        status
    }

    /// `sh`, with a script in an argument, a file or its input.
    pub(super) fn interpreter(&mut self, command: &Command) -> Status {
        let (words, is_bash) = (command.arguments(), command.program() == "bash");
        let is_inline =
            |word: &String| word.starts_with('-') && !word.starts_with("--") && word.ends_with('c');
        let is_option = |(before, word): &(&String, &String)| {
            word.starts_with(['-', '+']) || (before.starts_with('-') && before.ends_with('o'))
        };
        let (options, operands) = match command.program() {
            "su" | "runuser" | "flock" => {
                words.split_at(words.iter().position(is_inline).map_or(0, |at| at + 1))
            }
            _ => words.split_at(command.words.iter().zip(words).take_while(is_option).count()),
        };
        let inline = options.iter().any(is_inline);
        let status =
            match operands.split_first().filter(|_| !options.iter().any(|option| option == "-s")) {
                Some((script, rest)) if inline => {
                    let script = command.prints(script.clone(), true);
                    return self.in_process(
                        Some(rest.get(1..).unwrap_or_default()),
                        is_bash,
                        |shell| {
                            shell.set("0", rest.iter().take(1).cloned().collect());
                            shell.script(&script)
                        },
                    );
                }
                Some((word, arguments)) => {
                    let (path, mut status) = (self.resolve(word), None);
                    self.in_process(Some(arguments), is_bash, |shell| {
                        status = shell.script_file(&path);
                        Status::UNKNOWN
                    });
                    status.or_else(|| self.missing_script(command, word))
                }
                None => self.input.take().map(|script| {
                    self.report_gap(&script);
                    self.in_process(Some(operands), is_bash, |shell| shell.script(&script))
                }),
            };
        status.unwrap_or_else(|| self.print_unknown(command))
    }

    /// A script of the image is a program like any other.
    fn missing_script(&mut self, command: &Command, word: &str) -> Option<Status> {
        self.may_write_operands(command);
        if !is_known(crate::node::files::file_name(word)) {
            let cause = "the script that it runs is a value that is not known";
            return Some(self.give_up(Some(command.place.clone()), cause));
        }
        self.fetched_script(command, word)
    }

    /// One that came with an archive or a repository. Of the root folder, most is the image's.
    fn fetched_script(&mut self, command: &Command, word: &str) -> Option<Status> {
        let path = self.resolve(word);
        let folders = path.match_indices('/').filter_map(|(at, _)| path.get(..at.max(1)));
        let mut folders = folders.filter(|folder| *folder != "/" || !word.starts_with('/'));
        let cause = "the script that it runs comes out of an archive or a repository";
        (super::pay_to_split(self.cx, &path) && folders.any(|it| self.layout.fetched.contains(it)))
            .then(|| self.give_up(Some(command.place.clone()), cause))
    }

    pub(super) fn report_gap(&self, script: &Text) {
        if let Some(gap) = &script.gap {
            self.give_up(
                Some(gap.place.clone()),
                &format!("it gives a script that is run, and {}", gap.cause),
            );
        }
    }

    pub(super) fn source(&mut self, command: &Command) -> Status {
        let Some((path, arguments)) = command.arguments().split_first() else {
            return Status::UNKNOWN;
        };
        let path = self.resolve(path);
        let saved = arguments.first().map(|_| self.scope.save("@")).into_iter().collect();
        arguments.first().into_iter().for_each(|_| self.set("@", arguments.to_vec()));
        // Completions and environment files that a program prints define things, and write no file.
        let is_printed =
            |text: &Text| text.gap.as_ref().is_some_and(|gap| gap.cause == Command::MADE);
        let text = self
            .node
            .disk
            .get(&path)
            .map(|file| file.text.copy(self.cx))
            .filter(|text| !is_printed(text));
        let status = self.landing(Jump::Return, |shell| {
            text.map_or(Status::UNKNOWN, |text| shell.follow(&path, &text))
        });
        self.scope.restore(saved);
        status
    }

    /// A program that is a script of this config, or one that it downloads.
    pub(super) fn own_program(&mut self, command: &Command) -> Option<Status> {
        let word = command.words.first()?;
        let on_path = || PATH.map(|directory| [directory, "/", word].concat()).into();
        let candidates = if word.contains('/') { vec![self.resolve(word)] } else { on_path() };
        // What arrives among the binaries is taken for one.
        let is_script = |path: &&String| {
            self.node.disk.get(path).is_some_and(|file| {
                file.text.is_script(path) || file.text.gap.is_none() || !path.contains("bin/")
            })
        };
        let Some(path) = candidates.iter().find(is_script) else {
            let is_shell = word.contains('/') && word.ends_with(".sh");
            return is_shell.then(|| self.fetched_script(command, word))?;
        };
        let mut status = None;
        self.in_process(Some(command.arguments()), false, |shell| {
            status = shell.script_file(path);
            Status::UNKNOWN
        });
        status
    }

    /// Follows a script file, if the config writes it.
    fn script_file(&mut self, path: &str) -> Option<Status> {
        self.node.disk.get(path)?;
        let text = self.read(path);
        let interpreter = text.as_str().lines().next().and_then(|line| line.strip_prefix("#!"));
        if interpreter.is_some_and(|line| !line.split_whitespace().any(|word| word.ends_with("sh")))
        {
            self.followed.insert(path.to_owned());
            let words = vec![path.to_owned(), text.as_str().to_owned()];
            self.may_write_operands(&Command {
                words,
                place: self.at.place.clone().or(text.place(0))?,
                late: self.at.late,
            });
            return None;
        }
        self.at.is_bash |= interpreter.is_some_and(|line| line.contains("bash"));
        self.set("0", vec![path.to_owned()]);
        let status = self.follow(path, &text);
        Some(if self.possible_jump.is_some() { Status::UNKNOWN } else { status })
    }

    fn follow(&mut self, path: &str, text: &Text) -> Status {
        text.report_gap(self.cx, path);
        self.followed.insert(path.to_owned());
        self.script(text)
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
            self.at.tentative = !(self.cx.contains(&callers, &path)
                || (is_own_directory && callers.contains(directory))
                || path.starts_with("/var/lib/cloud/scripts/"));
            if let Some(file) = self.node.disk.get_mut(&path).filter(|_| self.at.tentative) {
                file.text.doubt(self.cx, &format!("nothing in the config runs {path}"));
                file.text.gap = None;
            }
            self.in_process(None, false, |shell| {
                shell.script_file(&path).unwrap_or(Status::UNKNOWN)
            });
        }
    }
}
