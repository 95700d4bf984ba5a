//! Cuts a template into text and the tokens of its actions.

use serde_json::Value;

use super::Attempt;

const UNCLOSED: &str = "the template has an unclosed action, comment or string";
const BAD_ESCAPE: &str = "the template has an unsupported escape in a string";

pub(super) enum Token<'t> {
    Text(&'t str),
    /// A keyword or a function.
    Word(&'t str),
    /// `.`, `.a.b`, `$` or `$x.a`.
    Path(&'t str),
    /// `)`, with the fields that follow it.
    CloseParen(&'t str),
    Literal(Value),
    /// `(`, `|`, `,`, `=`, `:` for `:=`, or `}` for the end of an action.
    Mark(char),
}

pub(super) fn lex(mut rest: &str) -> Attempt<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    while let Some((mut text, mut action)) = rest.split_once("{{") {
        if let Some(trimmed) = action.strip_prefix('-').and_then(|a| a.strip_prefix(is_space)) {
            text = text.trim_end_matches(is_space);
            action = trimmed;
        }
        tokens.push(Token::Text(text));
        rest = match action.strip_prefix("/*") {
            Some(comment) => {
                after_close(comment.split_once("*/").ok_or(UNCLOSED)?.1).ok_or(UNCLOSED)?
            }
            None => lex_action(action, &mut tokens)?,
        };
    }
    tokens.push(Token::Text(rest));
    Ok(tokens)
}

fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\r' | '\n')
}

/// The text after `}}` or ` -}}`, if that comes next.
fn after_close(rest: &str) -> Option<&str> {
    match rest.strip_prefix(is_space).and_then(|r| r.strip_prefix("-}}")) {
        Some(after) => Some(after.trim_start_matches(is_space)),
        None => rest.strip_prefix("}}"),
    }
}

fn lex_action<'t>(mut rest: &'t str, tokens: &mut Vec<Token<'t>>) -> Attempt<&'t str> {
    loop {
        if let Some(after) = after_close(rest) {
            tokens.push(Token::Mark('}'));
            return Ok(after);
        }
        if let Some(after) = rest.strip_prefix(is_space) {
            rest = after;
            continue;
        }
        let (token, after) = next_token(rest)?;
        tokens.push(token);
        rest = after;
    }
}

fn next_token(rest: &str) -> Attempt<(Token<'_>, &str)> {
    let mut chars = rest.chars();
    let first = chars.next().ok_or(UNCLOSED)?;
    let tail = chars.as_str();
    Ok(match first {
        '(' | '|' | ',' | '=' => (Token::Mark(first), tail),
        ':' if tail.starts_with('=') => (Token::Mark(':'), tail.get(1..).unwrap_or_default()),
        ')' => {
            let (fields, after) = split_name(tail, 0);
            (Token::CloseParen(fields), after)
        }
        '"' => quoted(tail)?,
        '`' => {
            let (raw, after) = tail.split_once('`').ok_or(UNCLOSED)?;
            (Token::Literal(super::value::replace(raw, "\r", "")?.into()), after)
        }
        '.' | '$' if first == '$' || !tail.starts_with(|c: char| c.is_ascii_digit()) => {
            let (path, after) = split_name(rest, 1);
            (Token::Path(path), after)
        }
        '0'..='9' | '-' => {
            let (digits, after) = split_name(rest, 1);
            let number = super::value::parse_number(digits)
                .ok_or("the template has an unsupported number")?;
            (Token::Literal(number), after)
        }
        'a'..='z' | 'A'..='Z' | '_' => {
            let (word, after) = split_name(rest, 1);
            let token = match word {
                "true" | "false" => Token::Literal(Value::Bool(word == "true")),
                "nil" => Token::Literal(Value::Null),
                _ => Token::Word(word),
            };
            (token, after)
        }
        _ => return Err("the template has an unexpected character in an action"),
    })
}

/// Splits after a run of name characters and dots, which begins at byte `from`.
fn split_name(text: &str, from: usize) -> (&str, &str) {
    let is_name = |b: &u8| b.is_ascii_alphanumeric() || matches!(b, b'_' | b'.');
    let length = text.bytes().skip(from).take_while(is_name).count();
    text.split_at_checked(from + length).unwrap_or((text, ""))
}

fn quoted(rest: &str) -> Attempt<(Token<'_>, &str)> {
    let mut text = String::new();
    let mut chars = rest.chars();
    loop {
        text.push(match chars.next() {
            None | Some('\n') => return Err(UNCLOSED),
            Some('"') => return Ok((Token::Literal(text.into()), chars.as_str())),
            Some('\\') => escape(&mut chars).ok_or(BAD_ESCAPE)?,
            Some(c) => c,
        });
    }
}

fn escape(chars: &mut std::str::Chars<'_>) -> Option<char> {
    let kind = chars.next()?;
    let mut hex = |digits: usize| {
        let code = (0..digits).try_fold(0, |code, _| Some(code * 16 + chars.next()?.to_digit(16)?));
        char::from_u32(code?)
    };
    match kind {
        'n' => Some('\n'),
        't' => Some('\t'),
        'r' => Some('\r'),
        '\\' | '"' => Some(kind),
        'x' => hex(2).filter(char::is_ascii),
        'u' => hex(4),
        _ => None,
    }
}
