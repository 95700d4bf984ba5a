//! Go's view of a JSON value. An integer `Number` is an `int`, and any other a `float64`.

use std::cmp::Ordering;

use serde_json::{Map, Value};

use super::{Attempt, check_size};

const INCOMPARABLE: &str = "the values cannot be compared";

/// `data` as Go's JSON decoder gives it, which knows no integers.
pub(crate) fn with_floats(data: &Value) -> Value {
    fn convert(value: &mut Value) {
        match value {
            Value::Number(number) => *value = number.as_f64().into(),
            Value::Array(items) => items.iter_mut().for_each(convert),
            Value::Object(map) => map.values_mut().for_each(convert),
            _ => {}
        }
    }
    let mut copy = data.clone();
    convert(&mut copy);
    copy
}

pub(super) fn is_true(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(flag) => *flag,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(map) => !map.is_empty(),
    }
}

/// A map's entries by key, as Go visits them, whichever order `Map` was built to keep.
pub(super) fn sorted(map: &Map<String, Value>) -> Vec<(&str, &Value)> {
    let mut entries: Vec<(&str, &Value)> = Vec::new();
    for (key, value) in map {
        let at = entries.partition_point(|(other, _)| *other < key.as_str());
        entries.insert(at, (key, value));
    }
    entries
}

/// `eq`: nil equals only nil, and other values must be of one type.
pub(super) fn equal(a: &Value, b: &Value) -> Attempt<bool> {
    match (a, b) {
        (Value::Null, other) | (other, Value::Null) => Ok(other.is_null()),
        (Value::Bool(a), Value::Bool(b)) => Ok(a == b),
        _ => order(a, b).map(Ordering::is_eq),
    }
}

/// `lt` and its kin, which refuse to compare an integer with a float.
pub(super) fn order(a: &Value, b: &Value) -> Attempt<Ordering> {
    match (a, b) {
        (Value::String(a), Value::String(b)) => Ok(a.cmp(b)),
        _ if a.is_i64() && b.is_i64() => Ok(a.as_i64().cmp(&b.as_i64())),
        _ if a.is_f64() && b.is_f64() => a.as_f64().partial_cmp(&b.as_f64()).ok_or(INCOMPARABLE),
        _ => Err(INCOMPARABLE),
    }
}

pub(super) fn parse_number(text: &str) -> Option<Value> {
    serde_json::from_str::<Value>(text).ok().filter(|n| n.is_i64() || n.is_f64())
}

/// Sprig's lenient cast, under `int` and the arithmetic functions.
pub(super) fn to_int(value: &Value) -> Attempt<i64> {
    Ok(match value {
        Value::Bool(flag) => i64::from(*flag),
        Value::Number(n) => n.as_i64().unwrap_or_else(|| n.as_f64().unwrap_or_default() as i64),
        Value::String(text) => match parse_number(text).and_then(|n| n.as_i64()) {
            Some(number) => number,
            // Go also reads `0x1f`, `010` and `1.0`, in ways that differ between its releases.
            None if text.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '+' | '-')) => {
                return Err("only plain decimal integers are supported");
            }
            None => 0,
        },
        _ => 0,
    })
}

/// `str::replace`, but refusing a result that would be too large before making it.
pub(super) fn replace(text: &str, old: &str, new: &str) -> Attempt<String> {
    let mut result = String::new();
    for (index, part) in text.split(old).enumerate() {
        if index > 0 {
            result.push_str(new);
        }
        result.push_str(part);
        check_size(result.len())?;
    }
    Ok(result)
}

pub(super) const NO_MATCH: &str = "not supported, or not with these arguments";

pub(super) const OUT_OF_RANGE: &str = "an index or a number is out of range";

/// `None` where the function is not of this family.
pub(super) type Outcome = Attempt<Option<Value>>;

/// An argument that Go declares as `int`, and that cannot be negative.
pub(super) fn count(value: &Value) -> Attempt<usize> {
    usize::try_from(value.as_i64().ok_or(NO_MATCH)?).map_err(|_| OUT_OF_RANGE)
}
