//! SARIF 2.1.0, as code scanning services take it.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use upgrade_guard_manifests::{Located, Problem, Report};
use upgrade_guard_rules::Level;

use super::{message_and_fix, problem};

pub fn log(report: &Report) -> Value {
    let used: BTreeSet<&str> = report.findings.iter().map(|finding| finding.rule).collect();
    let rules: Vec<Value> = used.into_iter().map(rule).collect();
    json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "upgrade-guard", "version": env!("CARGO_PKG_VERSION"), "rules": rules}},
            "invocations": [{
                "executionSuccessful": report.problems.is_empty(),
                "toolExecutionNotifications": report.problems.iter().map(notification).collect::<Vec<_>>(),
            }],
            "columnKind": "utf16CodeUnits",
            "properties": {"inventory": report.inventory},
            "results": report.findings.iter().map(result).collect::<Vec<_>>(),
        }],
    })
}

fn rule(id: &str) -> Value {
    let Some((policy, rule)) = crate::catalog::find(id) else {
        return json!({"id": id});
    };
    json!({
        "id": id,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": rule.why},
        "help": {"text": format!("{}\n\nFix: {}", rule.why, rule.fix)},
        "properties": {"tags": [policy]},
    })
}

fn result(finding: &Located) -> Value {
    let level = match finding.level {
        Level::Error => "error",
        Level::Warning | Level::Unverified => "warning",
        Level::Note => "note",
    };
    let name = finding
        .context
        .iter()
        .cloned()
        .chain([finding.object.to_string()])
        .collect::<Vec<_>>()
        .join(": ");
    let mut location = physical_location(finding.file.as_deref(), finding.line);
    location.insert(
        "logicalLocations".to_owned(),
        json!([{"fullyQualifiedName": name, "kind": "resource"}]),
    );
    let mut result = json!({
        "ruleId": finding.rule,
        "level": level,
        "message": message(&message_and_fix(finding)),
        "locations": [location],
        "properties": {
            "policy": finding.policy,
            "level": finding.level,
            "breaksAt": finding.breaks_at,
            "path": finding.path,
            "inBaseline": finding.in_baseline,
        },
    });
    result.as_object_mut().into_iter().for_each(|fields| {
        fields.extend(fix(finding).map(|fix| ("fixes".to_owned(), json!([fix]))))
    });
    result
}

fn fix(finding: &Located) -> Option<Value> {
    let (file, edit) = finding.file.as_ref().zip(finding.replacement.as_ref())?;
    let region = json!({"startLine": edit.start_line, "startColumn": edit.start_column, "endLine": edit.end_line, "endColumn": edit.end_column});
    let description = if edit.safe {
        finding.fix.clone()
    } else {
        format!("{} (this changes behaviour)", finding.fix)
    };
    let replacement = json!({"deletedRegion": region, "insertedContent": {"text": edit.text}});
    Some(
        json!({"description": message(&description), "artifactChanges": [{"artifactLocation": {"uri": uri(file)}, "replacements": [replacement]}]}),
    )
}

fn notification(unread: &Problem) -> Value {
    let location = physical_location(unread.file.as_deref(), unread.line);
    json!({"level": "error", "message": message(&problem(unread)), "locations": [location]})
}

/// In a SARIF message, `[text](target)` is a link and `{0}` an argument.
fn message(text: &str) -> Value {
    let text = if text.contains("](") {
        text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]")
    } else {
        text.to_owned()
    };
    json!({"text": text.replace('{', "{{").replace('}', "}}")})
}

fn physical_location(file: Option<&str>, line: Option<usize>) -> serde_json::Map<String, Value> {
    let physical = file.map(|file| {
        let artifact = json!({"uri": uri(file)});
        match line {
            Some(line) => json!({"artifactLocation": artifact, "region": {"startLine": line}}),
            None => json!({"artifactLocation": artifact}),
        }
    });
    physical.map(|physical| ("physicalLocation".to_owned(), physical)).into_iter().collect()
}

fn uri(file: &str) -> String {
    let mut uri = String::from(if file.starts_with('/') { "file://" } else { "" });
    for byte in if file == "-" { "stdin" } else { file }.bytes() {
        if byte.is_ascii_alphanumeric() || b"-._~/".contains(&byte) {
            uri.push(char::from(byte));
        } else {
            uri += &format!("%{byte:02X}");
        }
    }
    uri
}
