//! Builds the tree of a script's commands. It accepts any input, and says how far it understood it.

use std::iter::Peekable;
use std::vec;

use super::lex::{Located, Redirect, Token, lex};
use crate::{Allowance, Work};

/// Levels of compound commands.
const DEPTH: usize = 24;

/// The words that end a list.
const CLOSERS: [&str; 8] = ["then", "elif", "else", "fi", "do", "done", "esac", "}"];

#[derive(Debug, Default)]
pub struct Script<'a> {
    pub list: List<'a>,
    /// It ends inside a compound command, or after `&&`, `||` or `|`.
    pub is_open: bool,
    /// The marker of a heredoc that it does not close.
    pub open_heredoc: Option<String>,
    /// The first line, counted from 0, whose syntax was not understood.
    pub broken_at: Option<usize>,
}

pub type List<'a> = Vec<Pipeline<'a>>;

#[derive(Debug)]
pub struct Pipeline<'a> {
    /// After `&&` it runs if the last one succeeded (true), and after `||` if that failed (false).
    pub needs: Option<bool>,
    pub is_negated: bool,
    pub commands: Vec<Command<'a>>,
}

#[derive(Debug)]
pub struct Command<'a> {
    /// Its first line, counted from 0.
    pub line: usize,
    pub form: Form<'a>,
    pub redirects: Vec<Redirect<'a>>,
}

/// Words still have their quotes.
#[derive(Debug)]
pub enum Form<'a> {
    Simple(Vec<&'a str>),
    Group(List<'a>),
    Subshell(List<'a>),
    /// Each condition with its commands. That of `else` is empty.
    If(Vec<(List<'a>, List<'a>)>),
    For {
        name: &'a str,
        words: Vec<&'a str>,
        body: List<'a>,
    },
    /// `until` goes on for as long as its condition is false.
    While {
        goes_on_if: bool,
        condition: List<'a>,
        body: List<'a>,
    },
    /// The word, and each arm's patterns with its commands.
    Case(&'a str, Vec<(Vec<&'a str>, List<'a>)>),
    /// `body` starts on the line of the name.
    Function {
        name: &'a str,
        body: &'a str,
    },
}

/// An empty script once the allowance is used up.
pub fn parse<'a>(source: &'a str, allowance: &Allowance) -> Script<'a> {
    if !allowance.pay(Work::Shell(source)) {
        return Script::default();
    }
    let tokens = lex(source);
    let open_heredoc = tokens.iter().find_map(|located| match &located.token {
        Token::Redirect(Redirect::Heredoc(heredoc)) if !heredoc.closed => {
            Some(heredoc.marker.clone())
        }
        _ => None,
    });
    let script = Script { open_heredoc, ..Script::default() };
    let mut parser =
        Parser { source, tokens: tokens.into_iter().peekable(), script, depth: 0, line: 0, end: 0 };
    let mut list = parser.list();
    while parser.next().is_some() {
        parser.complain();
        list.append(&mut parser.list());
    }
    Script { list, ..parser.script }
}

struct Parser<'a> {
    source: &'a str,
    tokens: Peekable<vec::IntoIter<Located<'a>>>,
    script: Script<'a>,
    depth: usize,
    /// Of the last token that was taken.
    line: usize,
    end: usize,
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Option<Token<'a>> {
        let Located { token, line, end } = self.tokens.next()?;
        (self.line, self.end) = (line, end);
        Some(token)
    }

    /// The next word or operator. A redirection is the empty string.
    fn peek(&mut self) -> Option<&'a str> {
        Some(match self.tokens.peek()?.token {
            Token::Word(text) | Token::Operator(text) => text,
            Token::Redirect(_) => "",
        })
    }

    fn eat(&mut self, wanted: &str) -> bool {
        self.peek() == Some(wanted) && self.next().is_some()
    }

    fn expect(&mut self, wanted: &str) {
        match self.peek() {
            None => self.script.is_open = true,
            Some(_) if self.eat(wanted) => {}
            Some(_) => self.complain(),
        }
    }

    fn complain(&mut self) {
        self.script.broken_at.get_or_insert(self.line);
    }

    fn word(&mut self) -> Option<&'a str> {
        let Token::Word(word) = self.tokens.peek()?.token else { return None };
        self.next().map(|_| word)
    }

    fn skip_separators(&mut self) {
        while self.eat(";") || self.eat("&") {}
    }

    fn list(&mut self) -> List<'a> {
        let (mut list, mut needs) = (Vec::new(), None);
        loop {
            self.skip_separators();
            match self.peek() {
                None => self.script.is_open |= needs.is_some(),
                Some(")" | ";;" | ";&" | ";;&") => {}
                Some(word) if CLOSERS.contains(&word) => {}
                Some(_) => {
                    list.push(self.pipeline(needs));
                    needs =
                        self.eat("&&").then_some(true).or_else(|| self.eat("||").then_some(false));
                    continue;
                }
            }
            return list;
        }
    }

    fn list_until(&mut self, closer: &str) -> List<'a> {
        let list = self.list();
        self.expect(closer);
        list
    }

    fn pipeline(&mut self, needs: Option<bool>) -> Pipeline<'a> {
        let is_negated = self.eat("!");
        let mut commands = vec![self.command()];
        while self.eat("|") || self.eat("|&") {
            self.skip_separators();
            self.script.is_open |= self.peek().is_none();
            commands.push(self.command());
        }
        Pipeline { needs, is_negated, commands }
    }

    fn command(&mut self) -> Command<'a> {
        let line = self.tokens.peek().map_or(self.line, |located| located.line);
        let mut redirects = Vec::new();
        self.depth += 1;
        if self.depth > DEPTH {
            self.complain();
        }
        let form = match self.peek().filter(|_| self.depth <= DEPTH).unwrap_or_default() {
            "{" if self.eat("{") => Form::Group(self.list_until("}")),
            "(" if self.eat("(") => Form::Subshell(self.list_until(")")),
            "if" => self.branches(),
            "for" => self.for_loop(),
            "case" => self.case(),
            word @ ("while" | "until") if self.eat(word) => {
                let (condition, body) = (self.list_until("do"), self.list_until("done"));
                Form::While { goes_on_if: word == "while", condition, body }
            }
            "function" if self.eat("function") => {
                let name = self.word().unwrap_or_default();
                self.function(name)
            }
            "[[" => self.extended_test(),
            _ => self.simple(&mut redirects),
        };
        self.depth -= 1;
        self.redirects(&mut redirects);
        Command { line, form, redirects }
    }

    fn redirects(&mut self, found: &mut Vec<Redirect<'a>>) {
        while self.peek() == Some("")
            && let Some(Token::Redirect(redirect)) = self.next()
        {
            found.push(redirect);
        }
    }

    fn simple(&mut self, redirects: &mut Vec<Redirect<'a>>) -> Form<'a> {
        let mut words = Vec::new();
        self.redirects(redirects);
        while let Some(word) = self.word() {
            words.push(word);
            self.redirects(redirects);
        }
        match (words.as_slice(), self.peek()) {
            ([name], Some("(")) => return self.function(name),
            ([], Some(_)) if redirects.is_empty() => {
                self.next();
                self.complain();
            }
            (_, Some("(")) => self.complain(),
            _ => {}
        }
        Form::Simple(words)
    }

    fn function(&mut self, name: &'a str) -> Form<'a> {
        if self.eat("(") {
            self.expect(")");
        }
        let start = self.end;
        self.skip_separators();
        self.script.is_open |= self.peek().is_none();
        self.command();
        Form::Function { name, body: self.source.get(start..self.end).unwrap_or_default() }
    }

    fn branches(&mut self) -> Form<'a> {
        let mut arms = Vec::new();
        while self.eat(if arms.is_empty() { "if" } else { "elif" }) {
            arms.push((self.list_until("then"), self.list()));
        }
        if self.eat("else") {
            arms.push((Vec::new(), self.list()));
        }
        self.expect("fi");
        Form::If(arms)
    }

    fn for_loop(&mut self) -> Form<'a> {
        self.next();
        let name = self.word().unwrap_or_default();
        let words = match name.strip_prefix("((") {
            _ if self.eat("in") => std::iter::from_fn(|| self.word()).collect(),
            Some(_) => vec!["$((…))"],
            None => vec!["\"$@\""],
        };
        self.skip_separators();
        self.expect("do");
        let name = name.trim_start_matches(['(', ' ']).split('=').next().unwrap_or_default();
        Form::For { name, words, body: self.list_until("done") }
    }

    fn case(&mut self) -> Form<'a> {
        self.next();
        let (word, mut arms) = (self.word().unwrap_or_default(), Vec::new());
        self.skip_separators();
        self.expect("in");
        loop {
            self.skip_separators();
            self.eat("(");
            let Some(first) = self.peek().filter(|word| *word != "esac").and_then(|_| self.word())
            else {
                break;
            };
            let others = std::iter::from_fn(|| self.eat("|").then(|| self.word())?);
            let patterns = [first].into_iter().chain(others).collect();
            self.expect(")");
            arms.push((patterns, self.list()));
            // An arm that falls through to the next is not followed.
            if !self.eat(";;") && (self.eat(";&") || self.eat(";;&")) {
                self.complain();
            }
        }
        self.expect("esac");
        Form::Case(word, arms)
    }

    /// Between `[[` and `]]`, operators are only words.
    fn extended_test(&mut self) -> Form<'a> {
        let mut words = Vec::new();
        while words.last() != Some(&"]]")
            && let Some(word) = self.peek()
        {
            words.push(if word.is_empty() { "<" } else { word });
            self.next();
        }
        self.script.is_open |= words.last() != Some(&"]]");
        Form::Simple(words)
    }
}
