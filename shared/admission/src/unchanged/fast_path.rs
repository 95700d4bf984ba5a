//! The fast path: tells from a request's text that it changes nothing a rule reads.
//!
//! The engine writes keys in order, so equal values are equal text. The first object is scanned,
//! and the second only compared with it. Anything unusual is left to the full comparison.

use upgrade_guard_rules::waiver;

use super::SCALING;
use crate::cursor::Cursor;
use crate::prune;

/// True only where [`crate::unchanged::is_unchanged`] is.
pub(crate) fn is_plainly_unchanged(payload: &str) -> bool {
    let mut is_unchanged = false;
    let read = Cursor(payload).members(&mut |key, at| match key {
        "request" => request(at).map(|()| is_unchanged = true),
        _ => at.skip(),
    });
    read.is_some() && is_unchanged
}

fn request(at: &mut Cursor<'_>) -> Option<()> {
    let mut first = Vec::new();
    let (mut is_update, mut seen) = (false, Vec::new());
    at.members(&mut |key, at| match key {
        "operation" => at.expect("\"UPDATE\"").map(|()| is_update = true),
        "object" | "oldObject" if seen.is_empty() => {
            seen.push(key);
            relevant(at, &mut |field, at| at.value().map(|text| first.push((field, text))))
        }
        "object" | "oldObject" => {
            seen.push(key);
            let mut left = first.iter();
            relevant(at, &mut |field, at| {
                at.expect(left.next().filter(|(known, _)| *known == field)?.1)
            })?;
            left.next().is_none().then_some(())
        }
        _ => at.skip(),
    })?;
    (is_update && matches!(seen.as_slice(), [one, other] if one != other)).then_some(())
}

/// A top-level key, and a key below it or none.
type Field<'a> = (&'a str, &'a str);

/// Hands `visit` each field of an object that a rule might read.
fn relevant<'a>(
    at: &mut Cursor<'a>,
    visit: &mut dyn FnMut(Field<'a>, &mut Cursor<'a>) -> Option<()>,
) -> Option<()> {
    let mut may_be_crd = true;
    at.members(&mut |top, at| match top {
        "apiVersion" => visit((top, ""), at),
        "kind" => {
            may_be_crd = Cursor(at.0).plain_string()? == prune::CRD;
            visit((top, ""), at)
        }
        "metadata" => at.members(&mut |key, at| match key {
            "annotations" => at.members(&mut |key, at| {
                if key.starts_with(waiver::PREFIX) { visit((top, key), at) } else { at.skip() }
            }),
            _ => at.skip(),
        }),
        "spec" => at.members(&mut |key, at| {
            if SCALING.contains(&key) { at.skip() } else { visit((top, key), at) }
        }),
        "status" if may_be_crd => visit((top, ""), at),
        "status" => at.skip(),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};
    use upgrade_guard_rules::Object;

    use super::is_plainly_unchanged;
    use crate::unchanged::is_unchanged;

    fn pool() -> Value {
        json!({
            "apiVersion": "cluster.x-k8s.io/v1beta2",
            "kind": "MachineDeployment",
            "metadata": {"annotations": {"a": "\"}", "upgrade-guard/cgroup": "v2"}, "name": "a"},
            "spec": {"minReadySeconds": 1, "replicas": 1, "template": {"spec": {"version": "v1.36.0"}}},
            "status": {"replicas": 1},
        })
    }

    fn payload(operation: &str, old: &Value, new: &Value) -> Value {
        json!({"request": {"operation": operation, "object": new, "oldObject": old}, "settings": {}})
    }

    /// The answer for one edit of the text, which must be the same in both directions and layouts.
    fn after(old: &Value, from: &str, to: &str) -> bool {
        assert!(old.to_string().contains(from), "{from}");
        let new: Value = serde_json::from_str(&old.to_string().replacen(from, to, 1)).unwrap();
        let answer = is_plainly_unchanged(&payload("UPDATE", old, &new).to_string());
        assert_eq!(is_plainly_unchanged(&format!("{:#}", payload("UPDATE", &new, old))), answer);
        assert!(!answer || is_unchanged(&Object::new(old.clone()), &Object::new(new)), "{to}");
        answer
    }

    #[test]
    fn scaling_metadata_and_status_are_settled() {
        for (from, to) in [
            (r#""replicas":1,"#, r#""replicas":20,"#),
            (r#""replicas":1,"#, r#""paused":true,"#),
            (r#""name":"a""#, r#""name":"a","labels":{"b":"c"}"#),
            (r#""a":"\"}","#, ""),
            (r#""status":{"replicas":1}"#, r#""status":null"#),
        ] {
            assert!(after(&pool(), from, to), "{to}");
        }
    }

    #[test]
    fn every_other_edit_is_left_to_the_full_comparison() {
        for (from, to) in [
            ("v1.36.0", "v1.37.0"),
            ("v1.36.0", "v1.36.1"),
            (r#""minReadySeconds":1"#, r#""minReadySeconds":10"#),
            (r#""minReadySeconds""#, r#""minReadyMinutes""#),
            (r#""replicas":1,"#, r#""zone":1,"#),
            (r#""v2""#, r#""v1""#),
            (r#""a":"#, r#""upgrade-guard/ignore":"#),
            (r#""status":"#, r#""data":"#),
        ] {
            assert!(!after(&pool(), from, to), "{to}");
        }
        let crd =
            json!({"kind": "CustomResourceDefinition", "status": {"storedVersions": ["v1", "v2"]}});
        assert!(!after(&crd, r#""v1","#, ""));
    }

    #[test]
    fn only_a_whole_update_is_settled() {
        let update = payload("UPDATE", &pool(), &pool()).to_string();
        assert!(is_plainly_unchanged(&update));
        assert!(!is_plainly_unchanged(&update.replace("UPDATE", "CREATE")));
        assert!(!is_plainly_unchanged(&update.replace("oldObject", "object")));
        assert!(!is_plainly_unchanged(&payload("UPDATE", &Value::Null, &pool()).to_string()));
        assert!((0..update.len()).all(|end| !is_plainly_unchanged(update.get(..end).unwrap())));
    }
}
