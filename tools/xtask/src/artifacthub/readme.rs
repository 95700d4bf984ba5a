//! A policy's README, made fit for a page outside the repository.

use anyhow::Result;

use crate::project::{Package, Project};

pub(super) fn of(project: &Project, package: &Package) -> Result<String> {
    let text = crate::readme::of(project, package)?;
    let tree = project
        .repository
        .as_ref()
        .map(|repository| format!("{repository}/blob/{}", package.git_tag()));
    Ok(relink(&text, &format!("policies/{}", package.policy.name), tree.as_deref()))
}

/// Points each relative link into `tree`, or leaves only its text while there is no such address.
fn relink(mut rest: &str, folder: &str, tree: Option<&str>) -> String {
    let mut result = String::new();
    while let Some((before, label, target, after)) = next_link(rest) {
        result.push_str(before);
        result.push_str(&match tree {
            _ if target.contains(':') || target.starts_with('#') => format!("[{label}]({target})"),
            Some(tree) => format!("[{label}]({tree}/{})", resolve(folder, target)),
            None => label.to_owned(),
        });
        rest = after;
    }
    result + rest
}

fn next_link(text: &str) -> Option<(&str, &str, &str, &str)> {
    let (head, tail) = text.split_once("](")?;
    let ((before, label), (target, after)) = (head.rsplit_once('[')?, tail.split_once(')')?);
    Some((before, label, target, after))
}

fn resolve(folder: &str, target: &str) -> String {
    let mut steps: Vec<&str> = folder.split('/').collect();
    for step in target.split('/') {
        match step {
            "." => {}
            ".." => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "`files[0]`, [verdicts](../../docs/verdicts.md#rows), [a KEP](https://example.com/k), [up](#rules).";

    #[test]
    fn relative_links_lead_to_the_tagged_tree() {
        let expected = TEXT.replace("../..", "https://example.com/r");
        assert_eq!(relink(TEXT, "policies/a", Some("https://example.com/r")), expected);
    }

    #[test]
    fn without_an_address_they_become_text() {
        assert_eq!(
            relink(TEXT, "policies/a", None),
            TEXT.replace("[verdicts](../../docs/verdicts.md#rows)", "verdicts")
        );
    }
}
