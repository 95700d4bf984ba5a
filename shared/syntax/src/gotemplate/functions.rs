//! Go's built-in functions, and the part of Sprig that cluster classes use.
//!
//! Each family matches on the name and the types of the arguments together. Whatever no arm
//! matches is an error, as a wrong type is in Go.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value::{self, Array, Bool, Null, Object, String as Text};

use super::format::{self, Style, joined, plain};
use super::semver;
use super::value::{equal, is_true, order, replace, sorted, to_int, with_floats};
use crate::budget::{Attempt, Budget, STEP, check_size};
use crate::regex::Regex;

const NO_MATCH: &str = "not supported, or not with these arguments";
const OUT_OF_RANGE: &str = "an index or a number is out of range";
/// The work of finding a function and passing its arguments.
const CALL_WORK: usize = 128;

/// `None` where the function is not of this family.
type Outcome = Attempt<Option<Value>>;

pub(super) fn call(name: &str, arguments: &[Value], budget: &mut Budget) -> Attempt<Value> {
    budget.spend(CALL_WORK)?;
    let families: [fn(&str, &[Value]) -> Outcome; 6] =
        [logic, printing, strings, numbers, lists, maps];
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
        ("toJson" | "mustToJson", [value]) => format::json(value, true),
        ("toRawJson" | "mustToRawJson", [value]) => format::json(value, false),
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
        ("fromJson" | "mustFromJson", [Text(text)]) => {
            with_floats(&serde_json::from_str(text).map_err(|_| "the argument is not JSON")?)
        }
        ("semver", [Text(text)]) => semver::to_value(text)?,
        _ => return Ok(None),
    }))
}

/// An argument that Go declares as `int`, and that cannot be negative.
fn count(value: &Value) -> Attempt<usize> {
    usize::try_from(value.as_i64().ok_or(NO_MATCH)?).map_err(|_| OUT_OF_RANGE)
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

fn lists(name: &str, arguments: &[Value]) -> Outcome {
    Ok(Some(match (name, arguments) {
        ("len", [Array(items)]) => items.len().into(),
        ("len", [Object(map)]) => map.len().into(),
        ("len", [Text(text)]) => text.len().into(),
        ("index", [value, keys @ ..]) => keys.iter().try_fold(value, index)?.clone(),
        ("list" | "tuple", _) => Array(arguments.to_vec()),
        ("until", [end]) => {
            check_size(count(end)?.saturating_mul(STEP))?;
            Array((0..count(end)?).map(Value::from).collect())
        }
        ("first", [Array(items)]) => items.first().unwrap_or(&Null).clone(),
        ("last", [Array(items)]) => items.last().unwrap_or(&Null).clone(),
        ("rest", [Array(items)]) => Array(items.get(1..).unwrap_or_default().to_vec()),
        ("append" | "push", [Array(items), item]) => concat(&[items, std::slice::from_ref(item)]),
        ("prepend", [Array(items), item]) => concat(&[std::slice::from_ref(item), items]),
        ("concat", _) => {
            let mut all = Vec::new();
            for list in arguments {
                all.extend_from_slice(list.as_array().ok_or(NO_MATCH)?);
            }
            Array(all)
        }
        ("has", [item, Array(items)]) => Bool(items.contains(item)),
        ("has", [_, Null]) => Bool(false),
        ("compact", [Array(items)]) => keep(items, &|item, _| is_true(item)),
        // These two compare every pair, so they are kept to short lists.
        ("without", [Array(items), unwanted @ ..]) if unwanted.len() <= STEP => {
            keep(items, &|item, _| !unwanted.contains(item))
        }
        ("uniq", [Array(items)]) if items.len() <= STEP * 8 => {
            keep(items, &|item, kept| !kept.contains(item))
        }
        ("sortAlpha", [Array(items)]) => {
            check_size(items.len().saturating_mul(items.len()))?;
            let mut texts: Vec<Value> = Vec::new();
            for text in items.iter().filter(|item| !item.is_null()).map(plain) {
                texts.insert(
                    texts.partition_point(|other| other.as_str() < Some(&text)),
                    Text(text),
                );
            }
            Array(texts)
        }
        _ => return Ok(None),
    }))
}

fn concat(parts: &[&[Value]]) -> Value {
    Array(parts.concat())
}

fn keep(items: &[Value], wanted: &dyn Fn(&Value, &[Value]) -> bool) -> Value {
    let mut kept = Vec::new();
    for item in items {
        if wanted(item, &kept) {
            kept.push(item.clone());
        }
    }
    Array(kept)
}

fn index<'v>(value: &'v Value, key: &Value) -> Attempt<&'v Value> {
    match (value, key) {
        (Object(map), Text(key)) => Ok(map.get(key).unwrap_or(&Null)),
        (Array(items), _) => items.get(count(key)?).ok_or(OUT_OF_RANGE),
        _ => Err("the value cannot be indexed in this way"),
    }
}

fn maps(name: &str, arguments: &[Value]) -> Outcome {
    Ok(Some(match (name, arguments) {
        ("dict", _) => {
            let mut map = serde_json::Map::new();
            let mut rest = arguments.iter();
            while let Some(key) = rest.next() {
                map.insert(plain(key), rest.next().map_or_else(|| "".into(), Value::clone));
            }
            Object(map)
        }
        ("hasKey", [map @ (Object(_) | Null), Text(key)]) => Bool(map.get(key).is_some()),
        ("get", [map @ (Object(_) | Null), Text(key)]) => {
            map.get(key).map_or_else(|| "".into(), Value::clone)
        }
        ("keys", [Object(map)]) => {
            Array(sorted(map).iter().map(|(key, _)| (*key).into()).collect())
        }
        ("dig", [keys @ .., fallback, map @ Object(_)]) if !keys.is_empty() => {
            let mut found = map;
            for key in keys {
                match found
                    .as_object()
                    .zip(key.as_str())
                    .map(|(map, key)| map.get(key))
                    .ok_or(NO_MATCH)?
                {
                    Some(next) => found = next,
                    None => return Ok(Some(fallback.clone())),
                }
            }
            found.clone()
        }
        _ => return Ok(None),
    }))
}

fn patterns(name: &str, arguments: &[Value], budget: &mut Budget) -> Outcome {
    let [Text(pattern), Text(text), rest @ ..] = arguments else {
        return Ok(None);
    };
    if name == "semverCompare" && rest.is_empty() {
        budget.spend(pattern.len().saturating_mul(text.len()))?;
        return Ok(Some(Bool(semver::satisfies(text, pattern)?)));
    }
    let Some(operation) = name.strip_prefix("regex").or_else(|| name.strip_prefix("mustRegex"))
    else {
        return Ok(None);
    };
    let regex = Regex::new(pattern, budget)?;
    Ok(Some(match (operation, rest) {
        ("Match", []) => Bool(regex.find(text, budget)?.is_some()),
        ("Find", []) => regex.find(text, budget)?.unwrap_or_default().into(),
        ("ReplaceAll", [Text(new)]) => regex.replace(text, new, true, budget)?.into(),
        ("ReplaceAllLiteral", [Text(new)]) => {
            regex.replace(text, &replace(new, "$", "$$")?, true, budget)?.into()
        }
        _ => return Ok(None),
    }))
}
