//! Seeded changes to JSON.

use serde_json::{Value, json};
use upgrade_guard_host::workloads::Random;

/// Replaces one value at any depth: by an odd one, by another part, or by a damaged copy.
pub fn mutate(random: &mut Random, value: &mut Value) {
    let all = pointers(value, "");
    let other = value.pointer(random.pick(&all).as_str()).unwrap().clone();
    let slot = value.pointer_mut(random.pick(&all[usize::from(all.len() > 1)..]).as_str()).unwrap();
    let odd = json!([
        null,
        true,
        -1,
        u64::MAX,
        1.3,
        "",
        "é\u{0}\n",
        "${A}",
        "{{",
        "v1.999",
        [],
        [null],
        {}
    ]);
    *slot = match (random.below(3), slot.as_str()) {
        (0, _) => other,
        (1, Some(text)) => damaged(random, text).into(),
        _ => random.pick(odd.as_array().unwrap()).clone(),
    };
}

fn damaged(random: &mut Random, text: &str) -> String {
    let mut chars: Vec<char> = text.chars().collect();
    let at = random.below(chars.len() + 1);
    match random.below(3) {
        0 => chars.truncate(at),
        _ => chars
            .insert(at, *random.pick(&['€', '\\', '\'', '"', '\n', '$', '(', '{', '[', '*', '/'])),
    }
    chars.into_iter().collect()
}

/// JSON with the keys of every map in a random order.
pub fn shuffled(random: &mut Random, value: &Value) -> String {
    match value {
        Value::Object(map) => {
            let mut entries = Vec::new();
            for (key, item) in map {
                let entry = format!("{}: {}", json!(key), shuffled(random, item));
                entries.insert(random.below(entries.len() + 1), entry);
            }
            format!("{{{}}}", entries.join(", "))
        }
        Value::Array(items) => {
            let items: Vec<String> = items.iter().map(|item| shuffled(random, item)).collect();
            format!("[{}]", items.join(", "))
        }
        scalar => scalar.to_string(),
    }
}

fn pointers(value: &Value, own: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(map) => map
            .iter()
            .map(|(key, item)| (key.replace('~', "~0").replace('/', "~1"), item))
            .collect(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(at, item)| (at.to_string(), item)).collect()
        }
        _ => Vec::new(),
    };
    let below =
        children.into_iter().flat_map(|(step, item)| pointers(item, &format!("{own}/{step}")));
    [own.to_owned()].into_iter().chain(below).collect()
}
