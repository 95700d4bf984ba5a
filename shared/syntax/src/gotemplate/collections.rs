//! The functions on lists and maps.

use serde_json::Value::{self, Array, Bool, Null, Object, String as Text};

use super::format::plain;
use super::value::{NO_MATCH, OUT_OF_RANGE, Outcome, count, is_true, sorted};
use crate::budget::{Attempt, STEP, check_size};

pub(super) fn lists(name: &str, arguments: &[Value]) -> Outcome {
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
        ("initial", [Array(items)]) => {
            Array(items.split_last().map(|(_, rest)| rest.to_vec()).unwrap_or_default())
        }
        ("reverse", [Array(items)]) => items.iter().rev().cloned().collect(),
        ("toStrings", [Array(items)]) => {
            items.iter().filter(|item| !item.is_null()).map(plain).collect()
        }
        ("slice", [Array(items), from, to @ ..]) if to.len() < 2 => {
            let to = to.first().map_or(Ok(items.len()), count)?;
            Array(
                items
                    .get(count(from)?..to)
                    .filter(|_| !items.is_empty())
                    .ok_or(OUT_OF_RANGE)?
                    .to_vec(),
            )
        }
        ("untilStep", [from, to, step]) if count(step)? > 0 => {
            check_size(count(to)?.saturating_mul(STEP))?;
            (count(from)?..count(to)?).step_by(count(step)?).collect()
        }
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

pub(super) fn maps(name: &str, arguments: &[Value]) -> Outcome {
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
        ("deepCopy", [value @ (Object(_) | Array(_))]) => value.clone(),
        ("pick" | "omit", [Object(map), keys @ ..]) if keys.len() <= STEP => {
            let is_kept =
                |key: &String| keys.iter().any(|it| it == key.as_str()) == (name == "pick");
            Object(map.clone().into_iter().filter(|(key, _)| is_kept(key)).collect())
        }
        ("pluck", [Text(key), maps @ ..]) => {
            maps.iter().filter_map(|map| map.get(key).cloned()).collect()
        }
        ("set", [Object(map), Text(key), value]) => {
            Object(map.clone().into_iter().chain([(key.clone(), value.clone())]).collect())
        }
        ("unset", [Object(map), Text(key)]) => {
            Object(map.clone().into_iter().filter(|(own, _)| own != key).collect())
        }
        // How nested maps and empty values merge differs between releases of Sprig.
        ("merge" | "mergeOverwrite", [Object(_), ..]) => {
            let mut merged = serde_json::Map::new();
            for map in arguments {
                for (key, value) in map.as_object().ok_or(NO_MATCH)? {
                    match merged.get(key) {
                        Some(old)
                            if [old, value].iter().any(|it| !is_true(it) || it.is_object()) =>
                        {
                            return Err(NO_MATCH);
                        }
                        Some(_) if name == "merge" => {}
                        _ => drop(merged.insert(key.clone(), value.clone())),
                    }
                }
            }
            Object(merged)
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
