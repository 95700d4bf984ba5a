//! Go's built-in functions, and the part of Sprig that cluster classes use.
//!
//! Each family matches on the name and the types of the arguments together. Whatever no arm
//! matches is an error, as a wrong type is in Go.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value::{self, Array, Bool, Null, Object, String as Text};

use super::collections::{lists, maps};
use super::format::{self, Style, joined, plain};
use super::semver;
use super::value::{
    NO_MATCH, OUT_OF_RANGE, Outcome, count, equal, is_true, order, replace, to_int, with_floats,
};
use crate::budget::{Attempt, Budget, STEP, check_size};
use crate::regex::Regex;

const HAVE_MUST: &str = "append compact deepCopy first fromJson has initial last merge mergeOverwrite prepend push rest reverse slice toJson toRawJson uniq without";

/// The work of finding a function and passing its arguments.
const CALL_WORK: usize = 128;

pub(super) fn call(name: &str, arguments: &[Value], budget: &mut Budget) -> Attempt<Value> {
    budget.spend(CALL_WORK)?;
    let families: [fn(&str, &[Value]) -> Outcome; 6] =
        [logic, printing, strings, numbers, lists, maps];
    // `mustFirst` differs from `first` only in how it fails.
    let plain_name = name
        .strip_prefix("must")
        .and_then(|rest| Some(rest.get(..1)?.to_ascii_lowercase() + rest.get(1..)?));
    let name = plain_name
        .as_deref()
        .filter(|name| HAVE_MUST.split(' ').any(|it| it == *name) || name.starts_with("regex"))
        .unwrap_or(name);
    for family in families {
        if let Some(value) = family(name, arguments)? {
            return Ok(value);
        }
    }
    patterns(name, arguments, budget)?.ok_or(NO_MATCH)
}

fn logic(name: &str, arguments: &[Value]) -> Outcome {
    Ok(Some(match (name, arguments) {
        // The evaluator has already stopped at any earlier argument that decides the matter.
        ("and" | "or", [.., last]) => last.clone(),
        ("not" | "empty", [value]) => Bool(!is_true(value)),
        ("eq", [value, others @ ..]) if !others.is_empty() => Bool(
            others
                .iter()
                .try_fold(false, |found, other| Attempt::Ok(found || equal(value, other)?))?,
        ),
        ("ne", [a, b]) => Bool(!equal(a, b)?),
        ("lt", [a, b]) => Bool(order(a, b)?.is_lt()),
        ("le", [a, b]) => Bool(order(a, b)?.is_le()),
        ("gt", [a, b]) => Bool(order(a, b)?.is_gt()),
        ("ge", [a, b]) => Bool(order(a, b)?.is_ge()),
        ("default", [_, value]) if is_true(value) => value.clone(),
        ("default", [fallback] | [fallback, _]) => fallback.clone(),
        ("coalesce", _) => arguments.iter().find(|value| is_true(value)).unwrap_or(&Null).clone(),
        ("all", _) => Bool(arguments.iter().all(is_true)),
        ("any", _) => Bool(arguments.iter().any(is_true)),
        ("ternary", [yes, no, Bool(choice)]) => if *choice { yes } else { no }.clone(),
        ("kindOf", [value]) => kind(value).into(),
        ("kindIs", [Text(wanted), value]) => Bool(kind(value) == wanted),
        ("fail", [_]) => return Err("the template refuses these variables"),
        _ => return Ok(None),
    }))
}

fn kind(value: &Value) -> &'static str {
    match value {
        Null => "invalid",
        Bool(_) => "bool",
        Value::Number(number) if number.is_f64() => "float64",
        Value::Number(_) => "int",
        Text(_) => "string",
        Array(_) => "slice",
        Object(_) => "map",
    }
}

/// Sprig drops nils when it joins or quotes.
fn join(values: &[Value], separator: &str, wrap: fn(String) -> String) -> Attempt<String> {
    check_size(values.len().saturating_mul(separator.len()))?;
    let present = values.iter().filter(|value| !value.is_null());
    Ok(joined(&mut present.map(|value| wrap(plain(value))), separator))
}

fn printing(name: &str, arguments: &[Value]) -> Outcome {
    Ok(Some(Text(match (name, arguments) {
        ("print", _) => format::print(arguments),
        ("println", _) => joined(&mut arguments.iter().map(plain), " ") + "\n",
        ("printf", [Text(pattern), values @ ..]) => format::printf(pattern, values)?,
        ("toString", [value]) => plain(value),
        ("toJson", [value]) => format::json(value, true),
        ("toRawJson", [value]) => format::json(value, false),
        ("quote", _) => join(arguments, " ", |text| format::quote(&text, Style::Go))?,
        ("squote", _) => join(arguments, " ", |text| ["'", &text, "'"].concat())?,
        ("cat", _) => join(arguments, " ", |text| text)?,
        ("join", [Text(separator), Array(items)]) => join(items, separator, |text| text)?,
        ("join", [Text(_), single]) => join(std::slice::from_ref(single), "", |text| text)?,
        ("b64enc", [Text(text)]) => STANDARD.encode(text),
        ("b64dec", [Text(text)]) => {
            let bytes = STANDARD.decode(replace(text, "\n", "")?).ok();
            bytes
                .and_then(|b| String::from_utf8(b).ok())
                .ok_or("the argument is not base64 text")?
        }
        _ => return Ok(None),
    })))
}

fn strings(name: &str, arguments: &[Value]) -> Outcome {
    Ok(Some(match (name, arguments) {
        ("trim", [Text(text)]) => text.trim().into(),
        ("trimAll", [Text(set), Text(text)]) if set.len() <= STEP => {
            text.trim_matches(|c| set.contains(c)).into()
        }
        ("trimPrefix", [Text(prefix), Text(text)]) => {
            text.strip_prefix(prefix.as_str()).unwrap_or(text).into()
        }
        ("trimSuffix", [Text(suffix), Text(text)]) => {
            text.strip_suffix(suffix.as_str()).unwrap_or(text).into()
        }
        ("upper", [Text(text)]) if text.is_ascii() => text.to_ascii_uppercase().into(),
        ("lower", [Text(text)]) if text.is_ascii() => text.to_ascii_lowercase().into(),
        ("nospace", [Text(text)]) if text.is_ascii() => {
            text.split_whitespace().collect::<String>().into()
        }
        ("title", [Text(text)]) if text.is_ascii() => {
            let befores = " ".chars().chain(text.chars());
            let starts = |before: char| !before.is_ascii_alphanumeric() && before != '_';
            befores
                .zip(text.chars())
                .map(|(before, char)| if starts(before) { char.to_ascii_uppercase() } else { char })
                .collect::<String>()
                .into()
        }
        ("base", [Text(path)]) if !path.is_empty() && !path.ends_with('/') => {
            path.rsplit('/').next().unwrap_or(path).into()
        }
        ("splitn", [Text(separator), most, Text(text)])
            if !separator.is_empty() && count(most)? <= STEP =>
        {
            Object(
                text.splitn(count(most)?, separator.as_str())
                    .enumerate()
                    .map(|(index, part)| (format!("_{index}"), part.into()))
                    .collect(),
            )
        }
        ("contains", [Text(part), Text(text)]) => Bool(text.contains(part.as_str())),
        ("hasPrefix", [Text(prefix), Text(text)]) => Bool(text.starts_with(prefix.as_str())),
        ("hasSuffix", [Text(suffix), Text(text)]) => Bool(text.ends_with(suffix.as_str())),
        ("replace", [Text(old), Text(new), Text(text)]) => replace(text, old, new)?.into(),
        ("repeat", [times, Text(text)]) => repeat(text, count(times)?)?.into(),
        ("indent", [width, Text(text)]) => indent(text, count(width)?)?.into(),
        ("nindent", [width, Text(text)]) => ["\n", &indent(text, count(width)?)?].concat().into(),
        ("trunc", [length, Text(text)]) => {
            let length = length.as_i64().ok_or(NO_MATCH)?;
            let kept = length.unsigned_abs().min(text.len() as u64) as usize;
            let start = if length < 0 { text.len() - kept } else { 0 };
            text.get(start..start + kept).ok_or(OUT_OF_RANGE)?.into()
        }
        ("substr", [start, end, Text(text)]) => {
            let end = count(end).unwrap_or(usize::MAX).min(text.len());
            text.get(count(start)?..end).ok_or(OUT_OF_RANGE)?.into()
        }
        ("splitList", [Text(separator), Text(text)]) => Array(split(text, separator)?),
        ("split", [Text(separator), Text(text)]) => {
            let mut map = serde_json::Map::new();
            for (index, part) in split(text, separator)?.into_iter().enumerate() {
                map.insert(format!("_{index}"), part);
            }
            Object(map)
        }
        ("fromJson", [Text(text)]) => {
            with_floats(&serde_json::from_str(text).map_err(|_| "the argument is not JSON")?)
        }
        ("semver", [Text(text)]) => semver::to_value(text)?,
        _ => return Ok(None),
    }))
}

fn repeat(text: &str, times: usize) -> Attempt<String> {
    check_size(text.len().saturating_mul(times))?;
    Ok(text.repeat(times))
}

fn indent(text: &str, width: usize) -> Attempt<String> {
    let pad = repeat(" ", width)?;
    let rest = replace(text, "\n", &["\n", &pad].concat())?;
    Ok(pad + &rest)
}

fn split(text: &str, separator: &str) -> Attempt<Vec<Value>> {
    let mut parts = Vec::new();
    for part in text.split(separator).filter(|part| !(part.is_empty() && separator.is_empty())) {
        parts.push(part.into());
        check_size(parts.len() * STEP)?;
    }
    Ok(parts)
}

fn numbers(name: &str, arguments: &[Value]) -> Outcome {
    let combine: fn(i64, i64) -> Option<i64> = match (name, arguments) {
        ("int" | "int64", [value]) | ("atoi", [value @ Text(_)]) => {
            return Ok(Some(to_int(value)?.into()));
        }
        ("float64", [Value::Number(number)]) => return Ok(Some(number.as_f64().into())),
        ("floor", [Value::Number(number)]) => {
            return Ok(Some(number.as_f64().map(f64::floor).into()));
        }
        ("ceil", [Value::Number(number)]) => {
            return Ok(Some(number.as_f64().map(f64::ceil).into()));
        }
        ("add1", [value]) => return Ok(Some(to_int(value)?.wrapping_add(1).into())),
        ("add", _) => i64::checked_add,
        ("mul", _) => i64::checked_mul,
        ("sub", [_, _]) => i64::checked_sub,
        ("div", [_, _]) => i64::checked_div,
        ("mod", [_, _]) => i64::checked_rem,
        ("max", _) => |a, b| Some(a.max(b)),
        ("min", _) => |a, b| Some(a.min(b)),
        _ => return Ok(None),
    };
    let (first, rest) = arguments.split_first().ok_or(NO_MATCH)?;
    let total =
        rest.iter().try_fold(to_int(first)?, |a, b| combine(a, to_int(b)?).ok_or(OUT_OF_RANGE))?;
    Ok(Some(total.into()))
}

fn patterns(name: &str, arguments: &[Value], budget: &mut Budget) -> Outcome {
    let [Text(pattern), Text(text), rest @ ..] = arguments else {
        return Ok(None);
    };
    if name == "semverCompare" && rest.is_empty() {
        budget.spend(pattern.len().saturating_mul(text.len()))?;
        return Ok(Some(Bool(semver::satisfies(text, pattern)?)));
    }
    let Some(operation) = name.strip_prefix("regex") else {
        return Ok(None);
    };
    let regex = Regex::new(pattern, budget)?;
    Ok(Some(match (operation, rest) {
        ("Match", []) => Bool(regex.find(text, budget)?.is_some()),
        ("Find", []) => regex.find(text, budget)?.unwrap_or_default().into(),
        ("FindAll" | "Split", [most])
            if most.as_i64() == Some(-1) && !text.is_empty() && !text.contains('\0') =>
        {
            regex.find("", budget)?.map_or(Ok(()), |_| Err(NO_MATCH))?;
            let marked = regex.replace(text, "\0${0}\0", true, budget)?;
            marked.split('\0').skip(usize::from(operation == "FindAll")).step_by(2).collect()
        }
        ("ReplaceAll", [Text(new)]) => regex.replace(text, new, true, budget)?.into(),
        ("ReplaceAllLiteral", [Text(new)]) => {
            regex.replace(text, &replace(new, "$", "$$")?, true, budget)?.into()
        }
        _ => return Ok(None),
    }))
}
