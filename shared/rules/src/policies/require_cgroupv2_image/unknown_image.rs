//! The rule `unknown-image`.

use super::evidence::{self, Evidence};
use super::node::Node;
use crate::facts::image::Cgroup;
use crate::facts::releases::CGROUP_V1_REFUSED;
use crate::finding::{Finding, Level, Rule};
use crate::fleet::{Image, Pool};

pub(super) static RULE: Rule = Rule {
    id: "unknown-image",
    summary: "Nothing tells which cgroup hierarchy an image boots.",
    why: "Unverified. The name is an id, a placeholder or one of your own, and no running Machine was made from that template. A note where the machines are containers, or where cgroup v2 is likely but unconfirmed.",
    fix: "check it with `stat -fc %T /sys/fs/cgroup` (cgroup2fs is v2), then say so with the annotation upgrade-guard/cgroup: v2 or the setting images",
};

/// For an image that is not known to boot cgroup v1.
pub(super) fn of_pool(pool: &Pool, image: &Image, evidence: Option<&Evidence>) -> Option<Finding> {
    let on_image = evidence::on_image(pool, image);
    let (level, message) = match evidence {
        Some(Evidence { cgroup: Cgroup::Host, .. }) => (
            Level::Note,
            format!(
                "{} in containers ({}), which have the cgroups of their host.",
                pool.would_run("kubelet"),
                image.place
            ),
        ),
        Some(Evidence { confirmed: true, .. }) => return None,
        Some(Evidence { grounds, .. }) => {
            (Level::Note, format!("{on_image}. {grounds}, though that is not confirmed."))
        }
        None if image.row.is_none() && image.names.is_empty() => (
            Level::Unverified,
            format!(
                "{} is of a kind that these rules do not know, so its image was not checked. The setting imageFields can name its image field.",
                image.template
            ),
        ),
        None if image.has_placeholder() => {
            (Level::Unverified, format!("{on_image}, which is an unfilled placeholder."))
        }
        None => (
            Level::Unverified,
            format!("{on_image}, and nothing tells which cgroup version that boots."),
        ),
    };
    let finding = Finding::new(&RULE, level, image.place.clone(), message);
    Some(
        finding.breaking_at(CGROUP_V1_REFUSED, pool.span).identified_by("", &image.names.join(" ")),
    )
}

/// For a Node whose `osImage` tells nothing.
pub(super) fn of_node(node: &Node<'_>) -> Option<Finding> {
    let message = format!("{}, which does not tell its cgroup version.", node.lead);
    (!node.is_past_it && !node.is_windows())
        .then(|| node.finding(&RULE, Level::Unverified, message))
}
