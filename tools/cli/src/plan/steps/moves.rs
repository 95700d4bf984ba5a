//! The commands that move a control plane or pools: a pull request for files from Git, else kubectl.

use std::collections::BTreeSet;

use upgrade_guard_manifests::Located;
use upgrade_guard_rules::fleet::providers::{self, Role};
use upgrade_guard_rules::{Minor, Object, fleet, kinds};

use crate::kubectl::release;
use crate::output::escape::shell;
use crate::plan::model::Step;
use crate::plan::subject::Subject;

/// `workloads` go to `version`. In files, more may have to go with them.
pub fn to_version(step: Step, subject: &Subject, workloads: &[&Object], version: Minor) -> Step {
    let editing = &subject.editing;
    let before = Some(version.minus(1)).filter(|before| {
        workloads.iter().any(|it| fleet::version_of(it).is_some_and(|own| own < *before))
    });
    let arguments = format!(
        "{}{} --to {}{}",
        editing.settings,
        selection(subject, workloads),
        release(version),
        editing.image_arguments(workloads, before, version)
    );
    if let Some(files) = &editing.files {
        let step = step.shell([format!("upgrade-guard bump {files}{arguments} --write")]);
        return step.text(format!(
            "{} Go on once its machines run {version}.",
            pull_request(editing.files_of(workloads))
        ));
    }
    let commands = if editing.has_more_to_move(workloads) {
        vec![format!(
            "commands=$(upgrade-guard bump {}{arguments}) && sh -ec \"$commands\"",
            subject.management.flags()
        )]
    } else {
        workloads.iter().map(|it| subject.management.set_version(it, version)).collect()
    };
    step.shell(
        commands.into_iter().chain(workloads.iter().map(|it| wait(subject, it, None, version))),
    )
}

fn selection(subject: &Subject, workloads: &[&Object]) -> String {
    let own: Vec<&Object> = subject.control_plane.iter().chain(&subject.pools).collect();
    let cluster = if subject.editing.is_tied_to_others(&own) {
        String::new()
    } else {
        format!(" --cluster {}", shell(&subject.selector))
    };
    let is_whole = cluster.is_empty()
        || workloads.iter().any(|it| it.is(&kinds::CLUSTER))
        || (workloads.len() > 1 && workloads.iter().any(|it| is_control_plane(it)));
    let part = |it: &&Object| {
        format!(
            " --only {}",
            if is_control_plane(it) { "control-plane".to_owned() } else { shell(it.name()) }
        )
    };
    cluster + &workloads.iter().filter(|_| !is_whole).map(part).collect::<String>()
}

fn is_control_plane(object: &Object) -> bool {
    providers::workload(object).is_some_and(|row| row.role == Role::ControlPlane)
}

fn pull_request(files: BTreeSet<&str>) -> String {
    let names: Vec<&str> = files.into_iter().collect();
    if names.is_empty() {
        "One pull request.".to_owned()
    } else {
        format!("One pull request, which touches {}.", names.join(", "))
    }
}

/// Ends when the machines run the version. `pool` is one of a topology.
pub fn wait(subject: &Subject, workload: &Object, pool: Option<&str>, version: Minor) -> String {
    let kubectl = &subject.management;
    if is_control_plane(workload) {
        return kubectl.run_on(
            "wait",
            workload,
            &format!("--for=jsonpath='{{.status.version}}'={} --timeout=60m", release(version)),
        );
    }
    let cluster = fleet::cluster_name(workload)
        .filter(|_| !workload.is(&kinds::CLUSTER))
        .unwrap_or(workload.name());
    let part = match pool {
        Some(name) => format!("topology.cluster.x-k8s.io/deployment-name={name}"),
        None if workload.is(&kinds::CLUSTER) => "cluster.x-k8s.io/control-plane".to_owned(),
        None if workload.is(&kinds::MACHINE_POOL) => {
            format!("cluster.x-k8s.io/pool-name={}", workload.name())
        }
        None => format!("cluster.x-k8s.io/deployment-name={}", workload.name()),
    };
    let selector = shell(&format!("{}={cluster},{part}", fleet::CLUSTER_LABEL));
    let list = format!(
        r#"get machines.cluster.x-k8s.io --selector {selector} --output 'jsonpath={{range .items[*]}}{{.spec.version}} {{.status.phase}}{{"\n"}}{{end}}'"#
    );
    format!(
        "until machines=$({}) && ! printf %s \"$machines\" | grep -qvxF {}' Running'; do sleep 10; done",
        kubectl.run_in(workload.namespace(), &list),
        release(version)
    )
}

/// Adds the `fix` command, if that repairs some of the findings.
pub fn repair(step: Step, subject: &Subject, findings: &[Located], version: Minor) -> Step {
    let repaired: Vec<&Located> =
        findings.iter().filter(|finding| finding.repair.is_some()).collect();
    let Some((files, first)) = subject.editing.files.as_ref().zip(repaired.first()) else {
        return step;
    };
    let is_safe = repaired.iter().filter_map(|it| it.repair.as_ref()).all(|repair| repair.is_safe);
    let cluster = subject
        .control_plane
        .as_ref()
        .map(|_| format!(" --cluster {}", shell(&subject.selector)))
        .unwrap_or_default();
    let (flag, caution) = if is_safe {
        ("", "")
    } else {
        (" --unsafe", " It may change behaviour, so read the diff.")
    };
    let command = format!(
        "upgrade-guard fix {files}{}{cluster} --target {version} --policy {}{flag} --write",
        subject.editing.settings, first.policy
    );
    let rest =
        if repaired.len() < findings.len() { " It lists what is left to do by hand." } else { "" };
    step.shell([command]).text(format!(
        "{}{caution}{rest}",
        pull_request(repaired.iter().filter_map(|it| it.file.as_deref()).collect())
    ))
}
