//! Cuts shell into simple commands. It accepts any input, and knows only the syntax that is needed
//! to follow which files a script writes.

use crate::{Allowance, Work};

/// A simple command. Its words still have their quotes.
#[derive(Debug, Default)]
pub struct Simple<'a> {
    pub words: Vec<&'a str>,
    pub redirects: Vec<Redirect<'a>>,
    /// Its first line, counted from 0.
    pub line: usize,
    /// Its output goes to the next command.
    pub piped: bool,
    /// It follows `&&` or `||`.
    pub guarded: bool,
}

#[derive(Debug)]
pub enum Redirect<'a> {
    Write { target: &'a str, append: bool },
    Read(&'a str),
    HereString(&'a str),
    Heredoc(Heredoc<'a>),
}

#[derive(Debug, Default)]
pub struct Heredoc<'a> {
    pub marker: String,
    /// With a quoted marker, nothing in the body is expanded.
    pub quoted: bool,
    pub strip_tabs: bool,
    pub body: &'a str,
    pub line: usize,
    pub closed: bool,
}

/// The number of line feeds in a text.
pub fn feeds(text: &str) -> usize {
    text.bytes().filter(|byte| *byte == b'\n').count()
}

/// The commands of a script; none once the allowance is used up. `(` and `)` come back as commands
/// of one word.
pub fn lex<'a>(script: &'a str, allowance: &Allowance) -> Vec<Simple<'a>> {
    if !allowance.pay(Work::Shell(script)) {
        return Vec::new();
    }
    let mut lexer = Lexer {
        rest: script,
        line: 0,
        done: Vec::new(),
        current: Simple::default(),
        waiting_from: 0,
    };
    while let Some(byte) = lexer.rest.bytes().next() {
        lexer.step(byte);
    }
    lexer.finish(false);
    lexer.read_bodies();
    lexer.done
}

struct Lexer<'a> {
    rest: &'a str,
    line: usize,
    done: Vec<Simple<'a>>,
    current: Simple<'a>,
    /// The first command of this line. Heredoc bodies start after the line's end.
    waiting_from: usize,
}

impl<'a> Lexer<'a> {
    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at_checked(bytes).unwrap_or((self.rest, ""));
        self.rest = rest;
        self.line += feeds(taken);
        taken
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.starts_with(prefix) && !self.take(prefix.len()).is_empty()
    }

    fn step(&mut self, byte: u8) {
        if self.current.words.is_empty() && self.current.redirects.is_empty() {
            self.current.line = self.line;
        }
        match byte {
            b' ' | b'\t' | b'\r' => drop(self.take(1)),
            b'\\' if self.eat("\\\n") || self.eat("\\\r\n") => {}
            b'#' => drop(self.take(self.rest.find('\n').unwrap_or(self.rest.len()))),
            b'\n' => {
                self.finish(false);
                self.take(1);
                self.read_bodies();
            }
            b'&' if self.rest.starts_with("&>") => drop(self.take(1)),
            b'|' if !self.rest.starts_with("||") => {
                self.take(1);
                self.finish(true);
            }
            b';' | b'&' | b'|' => {
                let guards = self.eat("&&") || self.eat("||");
                self.take(usize::from(!guards));
                self.finish(false);
                self.current.guarded = guards;
            }
            b'(' | b')' => {
                self.finish(false);
                self.current.line = self.line;
                let parenthesis = self.take(1);
                self.current.words.push(parenthesis);
                if byte == b'(' {
                    self.finish(false);
                }
            }
            b'<' | b'>' if self.rest.as_bytes().get(1) != Some(&b'(') => self.redirect(true),
            _ => {
                let word = self.word();
                if word.len() == 1 && byte.is_ascii_digit() && self.rest.starts_with(['<', '>']) {
                    self.redirect(byte <= b'1');
                } else {
                    self.current.words.push(word);
                }
            }
        }
    }

    fn finish(&mut self, piped: bool) {
        if !self.current.words.is_empty() || !self.current.redirects.is_empty() {
            self.done.push(Simple { piped, ..std::mem::take(&mut self.current) });
        }
    }

    /// `kept` is false for a descriptor other than standard input and output.
    fn redirect(&mut self, kept: bool) {
        let operators = ["<<<", "<<-", "<<", "<&", "<", ">>", ">&", ">|", ">"];
        let operator =
            operators.into_iter().find(|operator| self.eat(operator)).unwrap_or_default();
        self.take(self.rest.len() - self.rest.trim_start_matches([' ', '\t']).len());
        let target = self.word();
        let redirect = match operator {
            "<<<" => Redirect::HereString(target),
            "<<" | "<<-" => {
                let marker = target.replace(['\'', '"', '\\'], "");
                Redirect::Heredoc(Heredoc {
                    quoted: marker != target,
                    marker,
                    strip_tabs: operator == "<<-",
                    ..Heredoc::default()
                })
            }
            "<" => Redirect::Read(target),
            ">" | ">|" | ">>" if kept => Redirect::Write { target, append: operator == ">>" },
            _ => return,
        };
        self.current.redirects.push(redirect);
    }

    fn word(&mut self) -> &'a str {
        let bytes = self.rest.as_bytes();
        let mut at = 0;
        while let Some(byte) = bytes.get(at) {
            at = match (byte, bytes.get(at + 1)) {
                (b'<' | b'>', Some(b'(')) => closing(bytes, at + 1),
                (
                    b' ' | b'\t' | b'\r' | b'\n' | b';' | b'&' | b'|' | b'<' | b'>' | b'(' | b')',
                    _,
                ) => break,
                (b'\\', _) => at + 2,
                (b'$', Some(b'(' | b'{')) => closing(bytes, at + 1),
                (b'\'' | b'"' | b'`', _) => closing(bytes, at),
                _ => at + 1,
            };
        }
        self.take(at.min(bytes.len()))
    }

    fn read_bodies(&mut self) {
        let mut done = std::mem::take(&mut self.done);
        for redirect in
            done.iter_mut().skip(self.waiting_from).flat_map(|simple| &mut simple.redirects)
        {
            let Redirect::Heredoc(heredoc) = redirect else { continue };
            heredoc.line = self.line;
            let mut length = 0;
            // A shell closes a heredoc at the end of its input too, with a warning.
            let marker = self.rest.split_inclusive('\n').find(|line| {
                heredoc.closed = line.trim() == heredoc.marker;
                length += if heredoc.closed { 0 } else { line.len() };
                heredoc.closed
            });
            heredoc.body = self.take(length);
            self.take(marker.map_or(0, str::len));
        }
        self.waiting_from = done.len();
        self.done = done;
    }
}

/// The position after whatever closes the quote or bracket at `open`, or the end.
pub(super) fn closing(bytes: &[u8], open: usize) -> usize {
    let closer = |opener: u8| match opener {
        b'(' => b')',
        b'{' => b'}',
        quote => quote,
    };
    let mut expected: Vec<u8> = bytes.get(open).map(|opener| closer(*opener)).into_iter().collect();
    let mut at = open + 1;
    while let (Some(&byte), Some(&wanted)) = (bytes.get(at), expected.last()) {
        match (byte, bytes.get(at + 1)) {
            _ if byte == wanted => drop(expected.pop()),
            _ if wanted == b'\'' => {}
            (b'\\', _) => at += 1,
            (b'$', Some(&opener @ (b'(' | b'{'))) => {
                expected.push(closer(opener));
                at += 1;
            }
            (b'\'' | b'"' | b'(', _) if wanted == b')' => expected.push(closer(byte)),
            _ => {}
        }
        at += 1;
    }
    at.min(bytes.len())
}
