//! Cuts shell into words, operators and redirections. It accepts any input.

/// Words still have their quotes.
#[derive(Debug)]
pub(super) enum Token<'a> {
    Word(&'a str),
    /// A line feed comes as `;`.
    Operator(&'static str),
    Redirect(Redirect<'a>),
}

#[derive(Debug)]
pub(super) struct Located<'a> {
    pub token: Token<'a>,
    /// Counted from 0.
    pub line: usize,
    /// The offset after its last byte.
    pub end: usize,
}

#[derive(Debug)]
pub enum Redirect<'a> {
    Write {
        target: &'a str,
        append: bool,
    },
    /// The file gets what is printed to standard error, or to another descriptor.
    WriteOther(&'a str),
    /// Standard output goes to another descriptor, as in `>&2`.
    Duplicate,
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

/// Longest first.
const OPERATORS: [&str; 11] = [";;&", ";;", ";&", "&&", "||", "|&", ";", "&", "|", "(", ")"];

pub(super) fn lex(script: &str) -> Vec<Located<'_>> {
    let mut lexer =
        Lexer { size: script.len(), rest: script, line: 0, done: Vec::new(), waiting_from: 0 };
    while let Some(byte) = lexer.rest.bytes().next() {
        let line = lexer.line;
        if let Some(token) = lexer.token(byte) {
            lexer.done.push(Located { token, line, end: lexer.size - lexer.rest.len() });
        }
    }
    lexer.read_bodies();
    lexer.done
}

struct Lexer<'a> {
    size: usize,
    rest: &'a str,
    line: usize,
    done: Vec<Located<'a>>,
    /// The first token of this line. Heredoc bodies start after the line's end.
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

    fn token(&mut self, byte: u8) -> Option<Token<'a>> {
        match byte {
            b' ' | b'\t' | b'\r' => drop(self.take(1)),
            b'\\' if self.eat("\\\n") || self.eat("\\\r\n") => {}
            b'#' => drop(self.take(self.rest.find('\n').unwrap_or(self.rest.len()))),
            b'\n' => {
                self.take(1);
                self.read_bodies();
                return Some(Token::Operator(";"));
            }
            b'&' if self.rest.starts_with("&>") => drop(self.take(1)),
            b'(' if self.rest.starts_with("((") => {
                return Some(Token::Word(self.take(closing(self.rest.as_bytes(), 0))));
            }
            b';' | b'&' | b'|' | b'(' | b')' => {
                return OPERATORS
                    .into_iter()
                    .find(|operator| self.eat(operator))
                    .map(Token::Operator);
            }
            b'<' | b'>' if self.rest.as_bytes().get(1) != Some(&b'(') => {
                return self.redirect(true);
            }
            _ => {
                let word = self.word();
                let is_descriptor =
                    word.len() == 1 && byte.is_ascii_digit() && self.rest.starts_with(['<', '>']);
                return if is_descriptor {
                    self.redirect(byte <= b'1')
                } else {
                    Some(Token::Word(word))
                };
            }
        }
        None
    }

    /// `is_standard` is false for a descriptor other than standard input and output.
    fn redirect(&mut self, is_standard: bool) -> Option<Token<'a>> {
        let operators = ["<<<", "<<-", "<<", "<&", "<", ">>", ">&", ">|", ">"];
        let operator = operators.into_iter().find(|operator| self.eat(operator))?;
        self.take(self.rest.len() - self.rest.trim_start_matches([' ', '\t']).len());
        let target = self.word();
        Some(Token::Redirect(match (operator, is_standard) {
            ("<<<", _) => Redirect::HereString(target),
            ("<<" | "<<-", _) => {
                let marker = target.replace(['\'', '"', '\\'], "");
                let (quoted, strip_tabs) = (marker != target, operator == "<<-");
                Redirect::Heredoc(Heredoc { quoted, marker, strip_tabs, ..Heredoc::default() })
            }
            ("<", true) => Redirect::Read(target),
            (">&", true) if target.len() == 1 => Redirect::Duplicate,
            (">" | ">|" | ">>" | ">&", true) => {
                Redirect::Write { target, append: operator == ">>" }
            }
            (">" | ">|" | ">>", false) => Redirect::WriteOther(target),
            _ => return None,
        }))
    }

    fn word(&mut self) -> &'a str {
        let bytes = self.rest.as_bytes();
        let mut at = 0;
        while let Some(byte) = bytes.get(at) {
            at = match (byte, bytes.get(at + 1)) {
                (b'<' | b'>' | b'=', Some(b'(')) | (b'$', Some(b'(' | b'{')) => {
                    closing(bytes, at + 1)
                }
                // A template's action may hold spaces.
                (b'{', Some(b'{')) => closing(bytes, at + 1),
                (
                    b' ' | b'\t' | b'\r' | b'\n' | b';' | b'&' | b'|' | b'<' | b'>' | b'(' | b')',
                    _,
                ) => break,
                (b'\\', _) => at + 2,
                (b'\'' | b'"' | b'`', _) => closing(bytes, at),
                _ => at + 1,
            };
        }
        self.take(at.min(bytes.len()))
    }

    fn read_bodies(&mut self) {
        let mut done = std::mem::take(&mut self.done);
        for located in done.iter_mut().skip(self.waiting_from) {
            let Token::Redirect(Redirect::Heredoc(heredoc)) = &mut located.token else { continue };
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
