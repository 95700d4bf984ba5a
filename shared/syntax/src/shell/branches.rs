//! Tells the commands that surely run from those that may not.

use super::lex::Simple;

/// Whether a command runs. The order is from certain to doubtful.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Sure,
    Maybe,
    /// Its condition tests a version, as in a config that serves several releases.
    ByVersion,
}

/// The constructs that are open at a point of the shell.
#[derive(Default)]
pub struct Branches {
    /// Each `if`, `case`, `while` and `{`. What is inside a doubtful one is doubtful, so the
    /// innermost tells for all.
    open: Vec<Reach>,
    /// Between `if` and `then`.
    in_condition: bool,
    /// A command of the current `&&` or `||` list tests a version.
    list_tests_version: bool,
    /// The last command was the `()` of a function's head.
    after_head: bool,
    after_open_parenthesis: bool,
}

impl Branches {
    /// Takes in the next command, and returns whether it runs.
    pub fn step(&mut self, simple: &Simple<'_>) -> Reach {
        let first = simple.words.first().copied().unwrap_or_default();
        let ends_head = first == ")" && self.after_open_parenthesis;
        let is_body = ends_head || self.after_head;
        self.after_head = ends_head && simple.words.len() == 1;
        self.after_open_parenthesis = first == "(";

        self.list_tests_version &= simple.guarded;
        let guard = match (simple.guarded, self.list_tests_version) {
            (_, true) => Reach::ByVersion,
            (true, _) => Reach::Maybe,
            _ => Reach::Sure,
        };
        self.list_tests_version |= ["[", "[[", "test"].contains(&first) && names_version(simple);

        let has_brace = simple.words.contains(&"{");
        let mut is_tested = false;
        for word in &simple.words {
            match *word {
                "if" | "case" | "while" | "until" => self.enter(Reach::Maybe),
                "for" => self.enter(Reach::Sure),
                "{" => self.enter(if is_body { Reach::Maybe } else { guard }),
                "function" if has_brace => self.enter(Reach::Maybe),
                "fi" | "esac" | "done" | "}" => drop(self.open.pop()),
                "elif" | "then" | "else" | "do" | "!" | ")" => {}
                _ => break,
            }
            self.in_condition = (self.in_condition || word.ends_with("if")) && *word != "then";
            is_tested |= *word == "case";
        }
        if (is_tested || self.in_condition) && names_version(simple) {
            self.open.last_mut().into_iter().for_each(|open| *open = Reach::ByVersion);
        }
        guard.max(self.inside())
    }

    fn inside(&self) -> Reach {
        self.open.last().copied().unwrap_or(Reach::Sure)
    }

    fn enter(&mut self, reach: Reach) {
        self.open.push(reach.max(self.inside()));
    }
}

fn names_version(simple: &Simple<'_>) -> bool {
    let names = |word: &&str| {
        ["version", "VERSION", "minor", "MINOR"].iter().any(|name| word.contains(name))
    };
    simple.words.iter().any(names)
}
