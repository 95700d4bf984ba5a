//! Lists, pipes, conditions and loops.

use upgrade_guard_syntax::shell::parse::{Command, Form, List, Pipeline};
use upgrade_guard_syntax::shell::words::{self, Quoting};
use upgrade_guard_syntax::shell::{conditions, is_known};

use super::{Jump, Reach, Shell, Status};
use crate::node::Text;

const NESTING: usize = 64;

/// Whether a condition on these words picks between releases.
pub(super) fn reach_of(words: &[&str]) -> Reach {
    let names = |word: &&str| {
        ["version", "VERSION", "minor", "MINOR"].iter().any(|name| word.contains(name))
    };
    if words.iter().any(names) { Reach::ByVersion } else { Reach::Maybe }
}

impl Shell<'_> {
    pub(super) fn list(&mut self, script: &Text, list: &List<'_>) -> Status {
        let mut status = Status::Success;
        for pipeline in list {
            if self.jump.is_some() || self.cx.is_spent() {
                break;
            }
            status = match (pipeline.needs, status) {
                (Some(true), Status::Failure) | (Some(false), Status::Success) => status,
                (Some(needs), Status::Unknown(reach)) => {
                    match self.branch(reach, |shell| shell.pipeline(script, pipeline)) {
                        Status::Unknown(inner) => Status::Unknown(inner.max(reach)),
                        inner if inner == Status::of(Some(!needs)) => inner,
                        _ => status,
                    }
                }
                _ => self.pipeline(script, pipeline),
            };
        }
        status
    }

    /// Follows commands that may not run.
    pub(super) fn branch(
        &mut self,
        reach: Reach,
        follow: impl FnOnce(&mut Self) -> Status,
    ) -> Status {
        self.changing_branch(reach, follow).0
    }

    /// Also returns whether they changed a variable.
    fn changing_branch(
        &mut self,
        reach: Reach,
        follow: impl FnOnce(&mut Self) -> Status,
    ) -> (Status, bool) {
        let (mark, outer) = (self.scope.mark(), (self.at.reach, self.at.branch));
        (self.at.reach, self.at.branch) = (reach.max(outer.0), self.layout.start_branch());
        let status = follow(self);
        (self.at.reach, self.at.branch) = outer;
        match self.jump.take() {
            Some(Jump::Abort) => self.scope.return_to(mark),
            jump => self.possible_jump = self.possible_jump.max(jump),
        }
        (status, self.pay_for(2 * (self.scope.mark() - mark)) && self.scope.merge(mark))
    }

    /// Follows commands out of which `jump`, or a nearer one, leads.
    pub(super) fn landing(
        &mut self,
        jump: Jump,
        follow: impl FnOnce(&mut Self) -> Status,
    ) -> Status {
        let (mark, outer, reach) = (self.scope.mark(), self.possible_jump, self.at.reach);
        (self.at.reach, self.possible_jump) = (self.reach(), None);
        let status = follow(self);
        self.at.reach = reach;
        self.jump = self.jump.filter(|it| *it > jump);
        let inner = self.possible_jump;
        self.possible_jump = outer.max(inner.filter(|it| *it > jump));
        if inner.is_none() || !self.pay_for(2 * (self.scope.mark() - mark)) {
            return status;
        }
        self.scope.merge(mark);
        Status::UNKNOWN
    }

    fn pipeline(&mut self, script: &Text, pipeline: &Pipeline<'_>) -> Status {
        let status = match pipeline.commands.as_slice() {
            [only] => self.command(script, only),
            [earlier @ .., last] => {
                let stage = |shell: &mut Self, input: Option<Text>, command: &Command<'_>| {
                    shell
                        .in_child(|shell| shell.feed(input, |shell| shell.command(script, command)))
                };
                let (mut piped, mut reach) = (None, Reach::Maybe);
                for command in earlier {
                    let (status, output) =
                        self.capture(|shell| stage(shell, piped.take(), command));
                    reach = if let Status::Unknown(own) = status { reach.max(own) } else { reach };
                    piped = Some(output);
                }
                match stage(self, piped, last) {
                    Status::Unknown(own) => Status::Unknown(own.max(reach)),
                    status => status,
                }
            }
            [] => Status::Success,
        };
        match status {
            Status::Success | Status::Failure if pipeline.is_negated => {
                Status::of(Some(status == Status::Failure))
            }
            status => status,
        }
    }

    fn command(&mut self, script: &Text, command: &Command<'_>) -> Status {
        let place =
            script.place(command.line).filter(|_| self.pay_for(4 + 2 * command.redirects.len()));
        let Some(mut place) = place else { return Status::UNKNOWN };
        if self.at.nesting >= NESTING {
            return self.give_up(Some(place), "commands are nested too deeply");
        }
        if self.at.reach == Reach::ByVersion {
            place.doubt = Some("a test of a version decides whether it runs".to_owned());
        }
        if self.at.depth == 0 {
            self.at.late = command.line >= self.at.late_from;
        }
        self.at.nesting += 1;
        let status = self.at_place(place, |shell| {
            shell.redirected(script, &command.redirects, |shell| shell.form(script, command))
        });
        self.at.nesting -= 1;
        status
    }

    fn form(&mut self, script: &Text, command: &Command<'_>) -> Status {
        match &command.form {
            Form::Simple(raw) => self.simple(raw),
            Form::Group(list) => self.list(script, list),
            Form::Subshell(list) => self.in_child(|shell| shell.list(script, list)),
            Form::If(arms) => self.choose(
                script,
                &mut arms.iter().map(|(condition, body)| {
                    (move |shell: &mut Self| shell.condition(script, condition), body)
                }),
            ),
            Form::Case(raw, arms) => {
                let word = &words::expand(raw, Quoting::Bare, self);
                self.choose(
                    script,
                    &mut arms.iter().map(|(patterns, body)| {
                        (move |shell: &mut Self| shell.matches_any(raw, word, patterns), body)
                    }),
                )
            }
            Form::For { name, words, body } => self.for_loop(script, name, words, body),
            Form::While { goes_on_if, condition, body } => self.landing(Jump::Break, |shell| {
                let pass = |shell: &mut Self| {
                    let stops = shell.condition(script, condition) == Status::of(Some(!goes_on_if));
                    if stops { Status::Success } else { shell.list(script, body) }
                };
                shell.repeat(&pass)
            }),
            Form::Function { name, body } => {
                self.functions.insert(
                    (*name).to_owned(),
                    script.excerpt(command.line, (*body).to_owned()).into(),
                );
                Status::Success
            }
        }
    }

    fn condition(&mut self, script: &Text, list: &List<'_>) -> Status {
        let outer = std::mem::replace(&mut self.at.in_condition, true);
        let status = self.list(script, list);
        self.at.in_condition = outer;
        status
    }

    fn matches_any(&mut self, raw: &str, word: &str, patterns: &[&str]) -> Status {
        let mut status = Status::Failure;
        for pattern in patterns {
            let pattern = words::expand(pattern, Quoting::Bare, self);
            match conditions::matches(&pattern, word, &self.cx.allowance)
                .filter(|_| !self.sources.has_conditional_value)
            {
                Some(true) => return Status::Success,
                Some(false) => {}
                None => status = Status::Unknown(reach_of(&[raw])),
            }
        }
        status
    }

    /// Follows the first arm whose condition holds, and every earlier one whose condition may.
    fn choose<'l, C: Fn(&mut Self) -> Status>(
        &mut self,
        script: &Text,
        arms: &mut dyn Iterator<Item = (C, &'l List<'l>)>,
    ) -> Status {
        let mut reach = Reach::Sure;
        for (condition, body) in arms {
            let holds = condition(self);
            match holds {
                Status::Failure => continue,
                Status::Success if reach == Reach::Sure => return self.list(script, body),
                Status::Success => {}
                Status::Unknown(own) => reach = reach.max(own),
            }
            self.branch(reach, |shell| shell.list(script, body));
            if holds == Status::Success {
                break;
            }
        }
        if reach == Reach::Sure { Status::Success } else { Status::UNKNOWN }
    }

    fn for_loop(&mut self, script: &Text, name: &str, raw: &[&str], body: &List<'_>) -> Status {
        let values: Vec<String> =
            self.words(raw).into_iter().flat_map(|word| self.glob(word)).collect();
        self.landing(Jump::Break, |shell| {
            for value in &values {
                if shell.jump.is_some() || shell.cx.is_spent() {
                    break;
                }
                shell.set(name, vec![value.clone()]);
                if is_known(value) {
                    shell.landing(Jump::Continue, |shell| shell.list(script, body));
                } else {
                    shell.repeat(&|shell| shell.list(script, body));
                }
            }
            Status::UNKNOWN
        })
    }

    /// A loop that runs any number of times. In its second pass, what the first one changed is not known.
    fn repeat(&mut self, pass: &dyn Fn(&mut Self) -> Status) -> Status {
        for _ in 0..2 {
            if !self.changing_branch(Reach::Maybe, |shell| shell.landing(Jump::Continue, pass)).1 {
                break;
            }
        }
        Status::UNKNOWN
    }
}
