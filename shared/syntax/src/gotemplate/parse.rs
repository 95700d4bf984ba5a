//! Builds the tree of a template from its tokens.

use serde_json::Value;

use super::lex::Token;
use super::{Attempt, MAX_DEPTH, TOO_DEEP};

const MALFORMED: &str = "the template has a malformed action";
const UNBALANCED: &str = "the template's `end` and `else` actions do not match its blocks";

pub(super) enum Node<'t> {
    Text(&'t str),
    Action(Pipeline<'t>),
    Block(Block<'t>),
    Break,
    Continue,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keyword {
    If,
    With,
    Range,
}

pub(super) struct Block<'t> {
    pub keyword: Keyword,
    pub pipeline: Pipeline<'t>,
    pub body: Vec<Node<'t>>,
    pub otherwise: Vec<Node<'t>>,
}

pub(super) struct Pipeline<'t> {
    pub variables: Vec<&'t str>,
    /// `:=`, not `=`.
    pub declares: bool,
    /// Each command is a function and its arguments, or a single operand.
    pub commands: Vec<Vec<Operand<'t>>>,
}

pub(super) enum Operand<'t> {
    Function(&'t str),
    Literal(&'t Value),
    Path(&'t str),
    /// A pipeline in parentheses, and the fields that follow it.
    Group(Pipeline<'t>, &'t str),
}

pub(super) fn parse<'t>(tokens: &'t [Token<'t>]) -> Attempt<Vec<Node<'t>>> {
    let mut parser = Parser { rest: tokens };
    let nodes = parser.nodes(MAX_DEPTH)?;
    parser.rest.is_empty().then_some(nodes).ok_or(UNBALANCED)
}

struct Parser<'t> {
    rest: &'t [Token<'t>],
}

impl<'t> Parser<'t> {
    fn next(&mut self) -> Option<&'t Token<'t>> {
        self.rest.split_off_first()
    }

    fn eat_word(&mut self, word: &str) -> bool {
        matches!(self.rest, [Token::Word(found), ..] if *found == word) && self.next().is_some()
    }

    fn eat_mark(&mut self, mark: char) -> bool {
        matches!(self.rest, [Token::Mark(found), ..] if *found == mark) && self.next().is_some()
    }

    fn close(&mut self) -> Attempt<()> {
        self.eat_mark('}').then_some(()).ok_or(MALFORMED)
    }

    /// Reads up to the next `end` or `else` of this level.
    fn nodes(&mut self, depth: usize) -> Attempt<Vec<Node<'t>>> {
        let mut nodes = Vec::new();
        loop {
            nodes.push(match self.rest {
                [] | [Token::Word("end" | "else"), ..] => return Ok(nodes),
                [Token::Text(text), rest @ ..] => {
                    self.rest = rest;
                    Node::Text(text)
                }
                [Token::Word("if" | "with" | "range"), ..] => self.block(depth)?,
                [Token::Word("define" | "template" | "block"), ..] => {
                    return Err(
                        "named templates (`define`, `template`, `block`) are not supported",
                    );
                }
                _ => self.action(depth)?,
            });
        }
    }

    fn action(&mut self, depth: usize) -> Attempt<Node<'t>> {
        let node = if self.eat_word("break") {
            Node::Break
        } else if self.eat_word("continue") {
            Node::Continue
        } else {
            Node::Action(self.pipeline(depth)?)
        };
        self.close()?;
        Ok(node)
    }

    fn block(&mut self, depth: usize) -> Attempt<Node<'t>> {
        let depth = depth.checked_sub(1).ok_or(TOO_DEEP)?;
        let keyword = match self.next() {
            Some(Token::Word("if")) => Keyword::If,
            Some(Token::Word("with")) => Keyword::With,
            _ => Keyword::Range,
        };
        let pipeline = self.pipeline(depth)?;
        self.close()?;
        let body = self.nodes(depth)?;
        let otherwise = self.otherwise(depth)?;
        Ok(Node::Block(Block { keyword, pipeline, body, otherwise }))
    }

    /// Reads from the `else` or `end` of a block to the block's end.
    fn otherwise(&mut self, depth: usize) -> Attempt<Vec<Node<'t>>> {
        let mut nodes = Vec::new();
        if self.eat_word("else") {
            if let [Token::Word("if" | "with"), ..] = self.rest {
                return Ok(vec![self.block(depth)?]);
            }
            self.close()?;
            nodes = self.nodes(depth)?;
        }
        if !self.eat_word("end") {
            return Err(UNBALANCED);
        }
        self.close()?;
        Ok(nodes)
    }

    fn pipeline(&mut self, depth: usize) -> Attempt<Pipeline<'t>> {
        use Token::{Mark, Path};
        let depth = depth.checked_sub(1).ok_or(TOO_DEEP)?;
        let (variables, declares, rest) = match self.rest {
            [Path(a), Mark(sign @ (':' | '=')), rest @ ..] => (vec![*a], *sign == ':', rest),
            [Path(a), Mark(','), Path(b), Mark(sign @ (':' | '=')), rest @ ..] => {
                (vec![*a, *b], *sign == ':', rest)
            }
            rest => (Vec::new(), false, rest),
        };
        if variables.iter().any(|name| name.contains('.')) {
            return Err(MALFORMED);
        }
        self.rest = rest;
        let mut commands = vec![self.command(depth)?];
        while self.eat_mark('|') {
            commands.push(self.command(depth)?);
        }
        Ok(Pipeline { variables, declares, commands })
    }

    fn command(&mut self, depth: usize) -> Attempt<Vec<Operand<'t>>> {
        let mut operands = Vec::new();
        while !matches!(self.rest, [Token::Mark('|' | '}') | Token::CloseParen(_), ..]) {
            operands.push(match self.next() {
                Some(Token::Word(name)) => Operand::Function(name),
                Some(Token::Literal(value)) => Operand::Literal(value),
                Some(Token::Path(path)) => Operand::Path(path),
                Some(Token::Mark('(')) => match (self.pipeline(depth)?, self.next()) {
                    (inner, Some(Token::CloseParen(fields))) => Operand::Group(inner, fields),
                    _ => return Err(MALFORMED),
                },
                _ => return Err(MALFORMED),
            });
        }
        (!operands.is_empty()).then_some(operands).ok_or(MALFORMED)
    }
}
