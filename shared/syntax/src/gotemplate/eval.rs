//! Walks the tree of a template.

use std::borrow::Cow;

use serde_json::Value;

use super::parse::{Block, Keyword, Node, Operand, Pipeline};
use super::value::{is_true, sorted};
use super::{Attempt, Budget, Error, Result, check_size, format, functions, semver};

const UNDEFINED: &str = "the template uses an undefined variable";

pub(super) fn run(nodes: &[Node], data: &Value, budget: &mut Budget) -> Result<String> {
    let mut state = State {
        variables: vec![("$", Cow::Borrowed(data))],
        unshared: Vec::new(),
        output: String::new(),
        budget,
    };
    match state.nodes(nodes, data)? {
        Flow::Onward => Ok(state.output),
        _ => Err("the template has `break` or `continue` outside `range`".into()),
    }
}

#[derive(PartialEq)]
enum Flow {
    Onward,
    Break,
    Continue,
}

struct State<'t> {
    /// Innermost last.
    variables: Vec<(&'t str, Cow<'t, Value>)>,
    /// The variables that hold a map of their own, which `set` and `merge` can change unseen by others.
    unshared: Vec<&'t str>,
    output: String,
    budget: &'t mut Budget,
}

impl<'t> State<'t> {
    fn nodes(&mut self, nodes: &[Node<'t>], dot: &Value) -> Result<Flow> {
        for node in nodes {
            self.budget.spend(0)?;
            let flow = self.node(node, dot)?;
            check_size(self.output.len())?;
            if flow != Flow::Onward {
                return Ok(flow);
            }
        }
        Ok(Flow::Onward)
    }

    fn node(&mut self, node: &Node<'t>, dot: &Value) -> Result<Flow> {
        match node {
            Node::Text(text) => self.output.push_str(text),
            Node::Action(pipeline) => match self.pipeline(pipeline, dot)? {
                _ if !pipeline.variables.is_empty() => {}
                Value::Null => self.output.push_str("<no value>"),
                value => self.output.push_str(&format::plain(&value)),
            },
            Node::Block(block) => {
                let scope = self.variables.len();
                let flow = self.block(block, dot);
                self.variables.truncate(scope);
                return flow;
            }
            Node::Break => return Ok(Flow::Break),
            Node::Continue => return Ok(Flow::Continue),
        }
        Ok(Flow::Onward)
    }

    fn block(&mut self, block: &Block<'t>, dot: &Value) -> Result<Flow> {
        let value = self.pipeline(&block.pipeline, dot)?;
        match block.keyword {
            Keyword::If if is_true(&value) => self.nodes(&block.body, dot),
            Keyword::With if is_true(&value) => self.nodes(&block.body, &value),
            Keyword::Range if self.range(block, &value)? => Ok(Flow::Onward),
            _ => self.nodes(&block.otherwise, dot),
        }
    }

    /// Runs the body for each element, and says whether there was one.
    fn range(&mut self, block: &Block<'t>, over: &Value) -> Result<bool> {
        let mut entries: Vec<(Value, &Value)> = Vec::new();
        match over {
            Value::Null => {}
            Value::Array(items) => {
                entries.extend(items.iter().enumerate().map(|(i, v)| (i.into(), v)))
            }
            Value::Object(map) => {
                entries.extend(sorted(map).into_iter().map(|(k, v)| (k.into(), v)))
            }
            _ => return Err("the template ranges over something that is no list or map".into()),
        }
        let scope = self.variables.len();
        for (key, element) in &entries {
            for (name, value) in block.pipeline.variables.iter().rev().zip([element, key]) {
                self.assign(name, value, false)?;
            }
            let flow = self.nodes(&block.body, element)?;
            self.variables.truncate(scope);
            if flow == Flow::Break {
                break;
            }
        }
        Ok(!entries.is_empty())
    }

    fn pipeline(&mut self, pipeline: &Pipeline<'t>, dot: &Value) -> Result<Value> {
        let mut piped = None;
        for command in &pipeline.commands {
            piped = Some(match (command.as_slice(), piped) {
                ([Operand::Function(name), operands @ ..], piped) => {
                    self.call(name, operands, piped, dot)?
                }
                ([operand], None) => self.operand(operand, dot)?,
                _ => {
                    return Err(
                        "the template gives arguments to something that is no function".into()
                    );
                }
            });
        }
        let value = piped.unwrap_or_default();
        for name in &pipeline.variables {
            self.assign(name, &value, pipeline.declares)?;
            if *name != "$_" && (value.is_object() || value.is_array()) {
                // It may now hold any of the others.
                let words = pipeline.commands.iter().flatten();
                let is_grouped = words.clone().any(|word| matches!(word, Operand::Group(..)));
                self.unshared.retain(|own| {
                    own != name
                        && !is_grouped
                        && !words
                            .clone()
                            .any(|word| matches!(word, Operand::Path(path) if path == own))
                });
                let last = pipeline.commands.last().and_then(|command| command.first());
                self.unshared.extend(
                    matches!(last, Some(Operand::Function("dict" | "deepCopy"))).then_some(*name),
                );
            }
        }
        Ok(value)
    }

    fn assign(&mut self, name: &'t str, value: &Value, declare: bool) -> Attempt<()> {
        self.budget.spend_on(value)?;
        if declare {
            self.variables.push((name, Cow::Owned(Value::Null)));
        }
        let at = self.position(name)?;
        self.variables.get_mut(at).ok_or(UNDEFINED)?.1 = Cow::Owned(value.clone());
        Ok(())
    }

    fn position(&mut self, name: &str) -> Attempt<usize> {
        let at = self.variables.iter().rposition(|(known, _)| *known == name).ok_or(UNDEFINED)?;
        self.budget.spend((self.variables.len() - at).saturating_mul(name.len()))?;
        Ok(at)
    }

    fn call(
        &mut self,
        name: &str,
        operands: &[Operand<'t>],
        piped: Option<Value>,
        dot: &Value,
    ) -> Result<Value> {
        let mut arguments = Vec::new();
        for operand in operands {
            let value = self.operand(operand, dot)?;
            if matches!((name, is_true(&value)), ("and", false) | ("or", true)) {
                return Ok(value);
            }
            arguments.push(value);
        }
        arguments.extend(piped);
        let result = functions::call(name, &arguments, self.budget)
            .and_then(|value| self.budget.spend_on(&value).map(|()| value));
        let changes =
            ["set", "unset"].contains(&name) || name.to_ascii_lowercase().contains("merge");
        let result = if changes {
            result.and_then(|value| self.write_back(operands, value))
        } else {
            result
        };
        result.map_err(|cause| Error::from(cause).in_function(name))
    }

    /// These functions change their first argument in place.
    fn write_back(&mut self, operands: &[Operand<'t>], value: Value) -> Attempt<Value> {
        let is_new = |pipeline: &Pipeline<'t>| {
            matches!(
                pipeline.commands.last().and_then(|it| it.first()),
                Some(Operand::Function("dict" | "deepCopy"))
            )
        };
        match operands.split_first() {
            Some((Operand::Path(name), rest)) if self.unshared.contains(name) => {
                self.unshared.retain(|own| {
                    !rest.iter().any(|word| matches!(word, Operand::Path(path) if path == own))
                });
                self.assign(name, &value, false)?;
            }
            Some((Operand::Function("dict"), _)) => {}
            Some((Operand::Group(pipeline, ""), _)) if is_new(pipeline) => {}
            _ => return Err("it changes a map that may be shared"),
        }
        Ok(value)
    }

    fn operand(&mut self, operand: &Operand<'t>, dot: &Value) -> Result<Value> {
        let group;
        let (base, fields) = match operand {
            Operand::Function(name) => return self.call(name, &[], None, dot),
            Operand::Literal(value) => (*value, ""),
            Operand::Group(pipeline, fields) => {
                group = self.pipeline(pipeline, dot)?;
                (&group, *fields)
            }
            Operand::Path(path) => match path.split_once('.').unwrap_or((path, "")) {
                ("", fields) => (dot, fields),
                (name, fields) => {
                    let at = self.position(name)?;
                    (&*self.variables.get(at).ok_or(UNDEFINED)?.1, fields)
                }
            },
        };
        self.budget.spend(fields.len())?;
        let value = select(base, fields)?;
        self.budget.spend_on(value)?;
        Ok(value.clone())
    }
}

/// Follows `a.b.c`. Go passes over a missing key in silence, but not over an explicit null.
fn select<'v>(mut value: &'v Value, fields: &str) -> Attempt<&'v Value> {
    if value.is_null() {
        return Ok(value);
    }
    for field in fields.split('.').filter(|field| !field.is_empty()) {
        let map =
            value.as_object().ok_or("the template reads a field of something that is no map")?;
        value = match map.get(field) {
            Some(found) => found,
            None if semver::text(value).is_some() => {
                return Err("this method of a version is not supported");
            }
            None => return Ok(&Value::Null),
        };
    }
    Ok(value)
}
