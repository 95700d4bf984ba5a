//! From the words and redirections of a command, as written, to their values.

use std::rc::Rc;

use upgrade_guard_syntax::Allowance;
use upgrade_guard_syntax::shell::Expander;
use upgrade_guard_syntax::shell::lex::{Heredoc, Redirect};
use upgrade_guard_syntax::shell::words::{self, Quoting};

use super::scope::Variable;
use super::{Shell, Status};
use crate::node::Text;
use crate::node::literals::Literal;
use crate::object::Place;

impl Shell<'_> {
    /// Follows one command, and notes where the versions in it were written.
    pub(super) fn at_place(
        &mut self,
        place: Place,
        follow: impl FnOnce(&mut Self) -> Status,
    ) -> Status {
        let outer = (self.at.place.replace(place), std::mem::take(&mut self.sources));
        let status = follow(self);
        let place = std::mem::replace(&mut self.at.place, outer.0);
        let literals = std::mem::replace(&mut self.sources, outer.1).literals;
        if self.output.is_some() {
            Literal::add(&literals, &mut self.sources.literals);
        }
        self.node
            .literals
            .extend(place.filter(|_| !literals.is_empty()).map(|place| (place, literals)));
        status
    }

    pub(super) fn note_literals(&mut self, raw: &str) {
        Literal::collect(raw, &|| self.at.place.clone(), &mut self.sources.literals);
    }

    pub(super) fn words(&mut self, raw: &[&str]) -> Vec<String> {
        let mut all = Vec::new();
        for word in raw {
            self.note_literals(word);
            let fields = match word.strip_prefix("<(").and_then(|rest| rest.strip_suffix(')')) {
                Some(script) => {
                    let (path, text) =
                        (self.layout.temporary("/proc/self/fd/"), self.substitution(script));
                    self.write(&path, text, false);
                    vec![path]
                }
                None => words::fields(word, self),
            };
            if !self.pay_for(fields.len() + word.len() * fields.len().saturating_sub(1) / 16) {
                break;
            }
            all.extend(fields);
        }
        all
    }

    fn substitution(&mut self, script: &str) -> Text {
        let script = script
            .trim_start()
            .strip_prefix('<')
            .map_or_else(|| script.to_owned(), |file| format!("cat {file}"));
        let text =
            self.at.place.clone().map(|place| Text::new(script, place, false)).unwrap_or_default();
        self.capture(|shell| shell.in_child(|shell| shell.script(&text))).1
    }

    /// Follows a command with its input and output where its redirections put them.
    pub(super) fn redirected(
        &mut self,
        script: &Text,
        redirects: &[Redirect<'_>],
        follow: impl FnOnce(&mut Self) -> Status,
    ) -> Status {
        let (mut input, mut targets, mut is_captured) = (None, Vec::new(), false);
        for redirect in redirects {
            let mut path = |raw: &str| {
                let path = self.words(&[raw]).join(" ");
                self.resolve(&path)
            };
            match redirect {
                Redirect::Write { target, append } => {
                    let path = path(target);
                    is_captured |= path != "/dev/stdout";
                    targets.push((path, *append));
                }
                Redirect::WriteOther(target) => {
                    let path = path(target);
                    self.may_write(&path, "a command sends its errors there");
                }
                Redirect::Duplicate => is_captured = true,
                Redirect::Read(source) => {
                    let path = path(source);
                    input = Some(self.read(&path));
                }
                Redirect::HereString(word) => {
                    self.note_literals(word);
                    let line = words::expand(word, Quoting::Bare, self) + "\n";
                    input = self.at.place.clone().map(|place| Text::new(line, place, false));
                }
                Redirect::Heredoc(heredoc) => input = Some(self.heredoc(script, heredoc)),
            }
        }
        if !is_captured {
            return self.feed(input, follow);
        }
        let (status, mut output) = self.capture(|shell| shell.feed(input, follow));
        for (path, append) in targets.into_iter().rev() {
            self.write(&path, std::mem::take(&mut output), append);
        }
        status
    }

    fn heredoc(&mut self, script: &Text, heredoc: &Heredoc<'_>) -> Text {
        let mut body = String::new();
        for (number, line) in (heredoc.line..).zip(heredoc.body.split_terminator('\n')) {
            Literal::collect(line, &|| script.place(number), &mut self.sources.literals);
            body.extend([
                if heredoc.strip_tabs { line.trim_start_matches('\t') } else { line },
                "\n",
            ]);
        }
        script.excerpt(
            heredoc.line,
            if heredoc.quoted { body } else { words::expand(&body, Quoting::Heredoc, self) },
        )
    }

    /// A variable that this script can see.
    pub(super) fn visible(&self, name: &str) -> Option<&Rc<Variable>> {
        self.scope
            .get(name)
            .filter(|it| it.seen_by.is_none_or(|process| process == self.at.process))
    }

    pub(super) fn set(&mut self, name: &str, elements: Vec<String>) {
        let is_exported = self.visible(name).is_some_and(|it| it.seen_by.is_none());
        let variable = Variable {
            elements,
            seen_by: (!is_exported).then_some(self.at.process),
            is_conditional: self.sources.has_conditional_value,
            origins: self.sources.literals.clone(),
        };
        self.scope.set(name, Some(Rc::new(variable)));
    }
}

impl Expander for Shell<'_> {
    fn variable(&mut self, name: &str) -> Option<Vec<String>> {
        let position = name.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let stored = match name {
            "BASH_SOURCE" => "0",
            "PWD" => return Some(vec![self.scope.directory().to_owned()]),
            _ if name == "#" || position.is_some() => "@",
            _ => name,
        };
        let variable = Rc::clone(self.visible(stored)?);
        let size = variable.elements.iter().map(|element| element.len() + 4).sum();
        self.pay_to_expand(size).then_some(())?;
        self.sources.has_conditional_value |= variable.is_conditional;
        Literal::add(&variable.origins, &mut self.sources.literals);
        Some(match position {
            Some(position) => variable.elements.iter().skip(position).take(1).cloned().collect(),
            None if name == "#" => vec![variable.elements.len().to_string()],
            None => variable.elements.clone(),
        })
    }

    fn assign(&mut self, name: &str, value: String) {
        self.set(name, vec![value]);
    }

    fn output(&mut self, script: &str) -> Option<String> {
        self.pay_for(4).then_some(())?;
        let printed = self.substitution(script);
        (printed.gap.is_none() && !printed.partial)
            .then(|| printed.as_str().trim_end_matches('\n').to_owned())
    }

    fn allowance(&self) -> &Allowance {
        &self.cx.allowance
    }
}
