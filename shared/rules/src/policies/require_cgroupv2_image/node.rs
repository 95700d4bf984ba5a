//! A Node has no field for its hierarchy, so it is told from `osImage`.

use super::evidence::Evidence;
use crate::facts::Span;
use crate::facts::image::{self, Cgroup};
use crate::facts::releases::CGROUP_V1_REFUSED;
use crate::finding::{Context, Field, Finding, Level, Rule};
use crate::object::Object;

pub(super) struct Node<'a> {
    info: Field<'a>,
    system: &'a str,
    span: Span,
    /// The start of a message.
    pub lead: String,
    /// It is Ready on a kubelet that needs cgroup v2 or the override.
    pub is_past_it: bool,
    pub evidence: Option<Evidence>,
}

impl<'a> Node<'a> {
    pub fn read(cx: &'a Context<'_>, node: &'a Object) -> Self {
        let info = cx.read(node).at("status.nodeInfo");
        let field = info.key("osImage");
        let system = field.str().unwrap_or_default();
        let version = info.key("kubeletVersion").minor();
        let span = cx.span(version);
        let is_ready = cx.read(node).at("status.conditions").items().any(|condition| {
            condition.key("type").str() == Some("Ready")
                && condition.key("status").str() == Some("True")
        });
        let is_past_it = is_ready && version.is_some_and(|version| version >= CGROUP_V1_REFUSED);
        let by_name = || {
            image::identify(system)
                .filter(|os| os.cgroup != Cgroup::Unknown)
                .map(Evidence::of_system)
        };
        let evidence = Evidence::annotated(cx, node)
            .or_else(|| Evidence::declared(cx, &[system.to_owned()]))
            .or_else(by_name);
        let lead =
            format!("{node} would run kubelet {} on \"{system}\" ({})", span.judged, field.path());
        Self { info, system, span, lead, is_past_it, evidence }
    }

    pub fn is_windows(&self) -> bool {
        self.info.key("operatingSystem").str() == Some("windows")
    }

    pub fn finding(&self, rule: &Rule, level: Level, message: String) -> Finding {
        let finding = Finding::new(rule, level, self.info.key("osImage").place(), message);
        finding.breaking_at(CGROUP_V1_REFUSED, self.span).identified_by("", self.system)
    }
}
