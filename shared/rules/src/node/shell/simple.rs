//! A simple command: its assignments, then a function, a builtin or a program.

use std::rc::Rc;

use upgrade_guard_syntax::shell::parse::{Form, parse};
use upgrade_guard_syntax::shell::words::{self, Quoting, assignment};
use upgrade_guard_syntax::shell::{Expander, UNKNOWN, is_known};

use super::flow::reach_of;
use super::scope::Variable;
use super::{Command, Jump, Shell, Status, wrappers};
use crate::node::Text;

const DECLARATIONS: [&str; 5] = ["export", "local", "readonly", "declare", "typeset"];
const USUAL_WORDS: usize = 32;

impl Shell<'_> {
    pub(super) fn simple(&mut self, raw: &[&str]) -> Status {
        if let Some((keyword, names)) =
            raw.split_first().filter(|(first, _)| DECLARATIONS.contains(first))
        {
            self.declare(keyword, names);
            return Status::Success;
        }
        let (assignments, rest) =
            raw.split_at(raw.iter().map_while(|word| assignment(word)).count());
        if rest.is_empty() {
            let written = assignments.iter().filter_map(|word| self.assign_word(word)).collect();
            self.record(written);
            let runs = assignments.iter().any(|word| word.contains("$(") || word.contains('`'));
            return if runs { Status::UNKNOWN } else { Status::Success };
        }
        let words = match rest {
            ["[[", ..] => {
                rest.iter().map(|word| words::expand(word, Quoting::Bare, self)).collect()
            }
            _ => self.words(rest),
        };
        let names = assignments.iter().filter_map(|word| Some(name_of(assignment(word)?.0)));
        let saved = names.map(|name| self.scope.save(name)).collect();
        self.declare("export", assignments);
        let status = self.run(words, raw.iter().any(|word| word.contains('\n')));
        self.scope.restore(saved);
        let is_test = self.at.in_condition || matches!(rest.first(), Some(&("[" | "[[" | "test")));
        if status == Status::UNKNOWN && is_test { Status::Unknown(reach_of(raw)) } else { status }
    }

    /// An installer takes its arguments in a variable, so assignments are kept as commands too.
    fn record(&mut self, words: Vec<String>) -> Option<Command> {
        let place = self.at.place.clone().filter(|_| !words.is_empty())?;
        let command = Command { words, place, late: self.at.late };
        self.node.commands.push(command.clone());
        Some(command)
    }

    /// Follows a command whose words are expanded. `spans_lines` says that one was written over several lines.
    pub(super) fn run(&mut self, words: Vec<String>, spans_lines: bool) -> Status {
        // The words are copied and searched several times. A command's own price covers a usual number.
        if !self.pay_for(words.len().saturating_sub(USUAL_WORDS)) {
            return Status::UNKNOWN;
        }
        if let Some((name, arguments)) = words.split_first()
            && let Some(body) = self.functions.get(name).cloned()
        {
            return self.call(&body, arguments);
        }
        let (environment, words) = wrappers::unwrap(&words);
        let saved = environment.iter().map(|(name, _)| self.scope.save(name)).collect();
        environment
            .iter()
            .for_each(|(name, value)| self.scope.export(name, vec![(*value).to_owned()]));
        self.record(environment.iter().map(|(name, value)| format!("{name}={value}")).collect());
        let status = match self.record(words.to_vec()) {
            None => Status::Success,
            Some(command) if !is_known(command.program()) => {
                self.give_up(Some(command.place), "the command is a value that is not known")
            }
            Some(command) => {
                self.builtin(&command).unwrap_or_else(|| self.program(&command, spans_lines))
            }
        };
        self.scope.restore(saved);
        status
    }

    fn call(&mut self, body: &Text, arguments: &[String]) -> Status {
        self.landing(Jump::Return, |shell| {
            shell.locals.push(vec![shell.scope.save("@")]);
            shell.set("@", arguments.to_vec());
            let status = shell.script(body);
            let hidden = shell.locals.pop().unwrap_or_default();
            shell.scope.restore(hidden);
            status
        })
    }

    fn declare(&mut self, keyword: &str, raw: &[&str]) {
        let has =
            |letter: char| raw.iter().any(|word| word.starts_with('-') && word.contains(letter));
        let is_local = matches!(keyword, "local" | "declare" | "typeset") && !has('g');
        let (is_exported, is_opaque) =
            (keyword == "export" || has('x'), ['n', 'i', 'l', 'u', 'A'].into_iter().any(has));
        let mut written = Vec::new();
        for word in raw.iter().filter(|word| !word.starts_with('-')) {
            let expanded =
                if assignment(word).is_some() { Vec::new() } else { self.words(&[word]) };
            let quoted: Vec<String> = expanded
                .iter()
                .map(|word| word.replacen('=', "='", 1) + if word.contains('=') { "'" } else { "" })
                .collect();
            for word in quoted.iter().map(String::as_str).chain(assignment(word).map(|_| *word)) {
                let name = name_of(assignment(word).map_or(word, |(target, _)| target));
                let hidden = self.scope.save(name);
                self.locals
                    .last_mut()
                    .filter(|_| is_local)
                    .into_iter()
                    .for_each(|frame| frame.push(hidden.clone()));
                match self.assign_word(word) {
                    Some(pair) => written.push(pair),
                    None if is_local && !self.locals.is_empty() => self.set(name, Vec::new()),
                    None => {}
                }
                if is_opaque {
                    self.set(name, vec![UNKNOWN.to_owned()]);
                }
                if let Some(variable) = self.visible(name).filter(|_| is_exported) {
                    self.scope.set(
                        name,
                        Some(Rc::new(Variable { seen_by: None, ..Variable::clone(variable) })),
                    );
                }
            }
        }
        self.record(written);
    }

    /// Makes an assignment, if the word is one. Returns `NAME=value`.
    fn assign_word(&mut self, word: &str) -> Option<String> {
        let (target, value) = assignment(word)?;
        let name = name_of(target);
        self.note_literals(value);
        let list = value.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let mut elements = if target.ends_with('+') {
            self.variable(name).unwrap_or_default()
        } else {
            Vec::new()
        };
        match (list, elements.first_mut()) {
            _ if target.contains('[') => elements = vec![UNKNOWN.to_owned()],
            (Some(list), _) => {
                let script = parse(list, &self.cx.allowance);
                for command in script.list.iter().flat_map(|pipeline| &pipeline.commands) {
                    let raw = if let Form::Simple(raw) = &command.form {
                        raw.as_slice()
                    } else {
                        &[UNKNOWN]
                    };
                    elements.extend(self.words(raw).into_iter().flat_map(|word| self.glob(word)));
                }
            }
            (None, Some(first)) => first.push_str(&words::expand(value, Quoting::Bare, self)),
            (None, None) => elements.push(words::expand(value, Quoting::Bare, self)),
        }
        let pair = format!("{name}={}", elements.join(" "));
        self.set(name, elements);
        Some(pair)
    }
}

/// The name in `NAME+` or `NAME[key]`.
fn name_of(target: &str) -> &str {
    target.split(['+', '[']).next().unwrap_or(target)
}
