//! The rule `old-containerd`.

use super::refusal::{Named, Runner, Wording};
use crate::facts::flags::{self, Class};
use crate::finding::{Context, Rule};
use crate::node::Command;
use crate::object::{Object, Place};

pub(super) static RULE: Rule = Rule {
    id: "old-containerd",
    summary: "A bootstrap config installs containerd 1.x, or a Node runs it.",
    why: "The kubelet of 1.38 is announced to need a call that containerd answers only from 2.0, \
          and to exit without it. A warning while that is only announced.",
    fix: "install containerd 2.0 or later",
};

const WORDING: Wording<'_> = Wording {
    rule: &RULE,
    around: ["containerd ", ".x"],
    consequence: "does not start on that runtime",
};

pub(super) fn check_commands(runner: &Runner<'_>, commands: &[Command]) {
    let mut installs: Vec<(String, &Place)> =
        commands.iter().filter_map(|command| Some((installed(command)?, &command.place))).collect();
    // One version is downloaded, checked and unpacked by several commands. The first one sets it.
    installs.dedup_by(|later, first| later.0 == first.0);
    for (major, place) in installs {
        runner.check(Class::Containerd, &Named::new(&major, "kubelet", "", place), &WORDING);
    }
}

pub(super) fn check_node(cx: &Context<'_>, node: &Object) {
    let info = cx.read(node).at("status.nodeInfo");
    let runtime = info.key("containerRuntimeVersion");
    let major = runtime.str().and_then(|runtime| major(runtime.strip_prefix("containerd://")?));
    let Some(major) = major.filter(|it| flags::find(Class::Containerd, it).is_some()) else {
        return;
    };
    let span = cx.span(info.key("kubeletVersion").minor());
    let would_run = &|program: &str| format!("{node} would run {program} {}", span.judged);
    let runner = Runner { cx, span, would_run, has_version: true, may_run_init: true };
    runner.check(Class::Containerd, &Named::new(major, "kubelet", "", &runtime.place()), &WORDING);
}

fn major(version: &str) -> Option<&str> {
    Some(version.trim_start_matches('v').split_once('.')?.0)
}

/// The major version in `RULE=1.7.26`, `containerd-1.7.26-linux-amd64.tar.gz` or `containerd.io=1.7.26-1`.
fn installed(command: &Command) -> Option<String> {
    const PREFIXES: [&str; 7] = ["=", "_version=", "_ver=", "-cni-", "-", ".io=", ".io-"];
    const NOT_INSTALLING: [&str; 7] = ["echo", "printf", "grep", "sed", "rm", "remove", "purge"];
    if command.words.iter().any(|word| NOT_INSTALLING.contains(&word.as_str())) {
        return None;
    }
    command.words.iter().filter(|word| word.len() > "containerd".len()).find_map(|word| {
        let word = word.to_ascii_lowercase();
        // Only at the start of a word or a file name: `firecracker-containerd` is another program.
        word.split('/').find_map(|part| {
            let after = part.strip_prefix("cri-").unwrap_or(part).strip_prefix("containerd")?;
            let version = PREFIXES.iter().find_map(|prefix| after.strip_prefix(prefix))?;
            major(version).map(str::to_owned)
        })
    })
}
