//! `upgrade-guard rules` and `upgrade-guard explain`.

use std::io::{self, Write};

use serde_json::{Value, json};
use upgrade_guard_rules::{Policy, Rule, policies};

use crate::catalog::{EVERY_POLICY, all, find, groups};
use crate::outcome::Failure;
use crate::output;
use crate::output::style::Style;

pub fn list(out: &mut dyn Write, style: Style) -> io::Result<()> {
    for (policy, rules) in groups() {
        writeln!(out, "{}", style.bold(policy))?;
        write_rules(out, rules)?;
    }
    writeln!(out, "\nFor the reason and the fix: upgrade-guard explain RULE")
}

fn write_rules(out: &mut dyn Write, rules: &[&Rule]) -> io::Result<()> {
    let width = all().map(|(_, rule)| rule.id.len()).max().unwrap_or(0);
    rules.iter().try_for_each(|rule| writeln!(out, "  {:width$}  {}", rule.id, rule.summary))
}

pub fn list_json(out: &mut dyn Write) -> io::Result<()> {
    let rules = all().map(|(policy, rule)| {
        let policy = Some(policy).filter(|policy| *policy != EVERY_POLICY);
        json!({"id": rule.id, "policy": policy, "summary": rule.summary, "why": rule.why, "fix": rule.fix})
    });
    output::json(out, &rules.collect::<Vec<Value>>())
}

pub fn explain(name: &str, out: &mut dyn Write, style: Style) -> Result<(), Failure> {
    if let Some((policy, rule)) = find(name) {
        return Ok(explain_rule(policy, rule, out, style)?);
    }
    if let Some(policy) = policies::ALL.iter().find(|policy| policy.name == name) {
        return Ok(explain_policy(policy, out, style)?);
    }
    let similar: Vec<_> =
        all().map(|(_, rule)| rule.id).filter(|id| id.contains(&name.to_lowercase())).collect();
    let hint = if similar.is_empty() {
        "`upgrade-guard rules` lists them".to_owned()
    } else {
        format!("did you mean {}?", similar.join(", "))
    };
    Err(format!("there is no rule \"{name}\"; {hint}").into())
}

fn explain_rule(policy: &str, rule: &Rule, out: &mut dyn Write, style: Style) -> io::Result<()> {
    writeln!(out, "{} ({policy})\n\n{}\n\n{}", style.bold(rule.id), rule.summary, rule.why)?;
    writeln!(out, "\n{} {}", style.good("Fix:"), rule.fix)?;
    writeln!(
        out,
        "\nTo waive it, copy the annotation from the denial, which names the releases that it is for.\nThis one counts until you remove it from the object:\n  upgrade-guard/ignore: \"{}: your reason\"",
        rule.id
    )
}

fn explain_policy(policy: &Policy, out: &mut dyn Write, style: Style) -> io::Result<()> {
    writeln!(out, "{}\n\n{}\n\nRules:", style.bold(policy.name), policy.summary)?;
    write_rules(out, policy.rules)?;
    writeln!(out, "\nSettings:")?;
    policy
        .all_settings()
        .try_for_each(|setting| writeln!(out, "  {}: {}", setting.key, setting.description))
}
