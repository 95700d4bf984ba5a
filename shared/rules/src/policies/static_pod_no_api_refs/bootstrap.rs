//! Every way in which a bootstrap config makes or changes a static Pod.

use super::references::{self, ApiReference};
use crate::finding::Context;
use crate::fleet::providers::Role;
use crate::fleet::{Bootstrap, Pool};
use crate::node::{Change, Component, NodeConfig, Text};
use crate::object::{Object, Path, Step};

/// Keys that can only be a reference, wherever in a Pod an edit puts them.
const TELLING_KEYS: &[&str] = &[
    "serviceAccountName",
    "secretName",
    "secretKeyRef",
    "configMapKeyRef",
    "configMapRef",
    "configMap",
    "persistentVolumeClaim",
    "serviceAccountToken",
];

/// A reference, with the Pod that it is in and the file that puts it there.
pub(super) struct Found {
    pub pod: String,
    pub file: String,
    pub reference: ApiReference,
}

/// Every reference in the static Pods of a pool's machines.
pub(super) fn references(cx: &Context<'_>, pool: &Pool, bootstrap: &Bootstrap) -> Vec<Found> {
    let mut found = in_manifests(cx, &bootstrap.node);
    // kubeadm makes its own static Pods on control plane machines alone.
    if bootstrap.node.dialect.kubeadm && pool.role != Some(Role::Workers) {
        for component in Component::CONTROL_PLANE {
            found.extend(in_control_plane(cx, bootstrap, component));
        }
    }
    found
}

fn in_manifests(cx: &Context<'_>, node: &NodeConfig) -> Vec<Found> {
    let mut found = Vec::new();
    let mut add = |pod: &str, references: Vec<ApiReference>| {
        found.extend(references.into_iter().map(|reference| Found {
            pod: pod.to_owned(),
            file: pod.to_owned(),
            reference,
        }));
    };
    for (path, file) in node.static_pod_files(cx, &node.kubelet_configs(cx)) {
        file.text.report_gap(cx, path);
        if file.text.partial
            && !file.text.active_lines().any(|(_, line)| line.contains("apiVersion"))
        {
            add(path, in_edits(&file.text));
        } else if let Some(pod) = file
            .text
            .first_document(cx)
            .filter(|document| cx.read(document).key("kind").str() == Some("Pod"))
        {
            add(path, references::in_pod(&cx.read(&pod)));
        }
    }
    for pod in node.inline_pods() {
        add(pod.object.name(), references::in_pod(&cx.read(&pod.object)));
    }
    found
}

/// In the lines that `sed` or `>>` adds to a manifest which is not known otherwise.
fn in_edits(edits: &Text) -> Vec<ApiReference> {
    let reference = |(number, line): (usize, &str)| {
        let (key, value) = line
            .trim_start_matches(['-', ' '])
            .split_once(':')
            .filter(|(key, _)| TELLING_KEYS.contains(key))?;
        let name = Some(value.trim().trim_matches(['"', '\'']))
            .filter(|name| !name.is_empty() && !name.starts_with('{'));
        (name.is_some() || !key.ends_with("Name")).then_some(ApiReference::new(
            edits.place(number)?,
            Path::dotted(key),
            key,
            name,
        ))
    };
    edits.active_lines().filter_map(reference).collect()
}

/// In one of kubeadm's Pods: its `extraEnvs`, then its patches in order.
fn in_control_plane(cx: &Context<'_>, bootstrap: &Bootstrap, component: Component) -> Vec<Found> {
    let section = match component {
        Component::ApiServer => "apiServer",
        Component::ControllerManager => "controllerManager",
        Component::Scheduler => "scheduler",
        _ => "etcd.local",
    };
    let name = component.name();
    let variables = bootstrap.root(cx).key("clusterConfiguration").at(section).key("extraEnvs");
    let from_env = references::in_env(&variables)
        .into_iter()
        .map(|reference| ApiReference { field: Path::dotted("env"), ..reference });
    let mut found: Vec<Found> = from_env
        .map(|reference| Found { pod: name.to_owned(), file: name.to_owned(), reference })
        .collect();

    // With each, the pointer at which a JSON patch put it.
    let mut patched: Vec<(Found, Option<Path>)> = Vec::new();
    for patch in bootstrap.node.patches(cx, name) {
        cx.retain(&mut patched, |(earlier, pointer)| {
            !undoes(cx, &patch.change, &earlier.reference, pointer.as_ref())
        });
        let pointer =
            if let Change::Set(pointer, _) = &patch.change { Some(pointer) } else { None };
        for mut reference in patch
            .change
            .fragment()
            .map(|fragment| references::in_pod(&cx.read(fragment)))
            .unwrap_or_default()
        {
            reference.field = pointer.map_or(reference.field.clone(), |pointer| {
                with_positions(&reference.field, pointer)
            });
            patched.push((
                Found {
                    pod: format!("{name}, patched by {}", patch.file),
                    file: patch.file.clone(),
                    reference,
                },
                pointer.cloned(),
            ));
        }
        if cx.is_spent() {
            break;
        }
    }
    found.extend(patched.into_iter().map(|(found, _)| found));
    found
}

/// A fragment's lists have one entry. This puts back the positions that the patch named.
fn with_positions(field: &Path, pointer: &Path) -> Path {
    let named = |(depth, step): (usize, &Step)| {
        pointer
            .steps()
            .get(depth)
            .filter(|named| **named != Step::Index(usize::MAX))
            .unwrap_or(step)
            .clone()
    };
    field.steps().iter().enumerate().map(named).collect::<Vec<_>>().into()
}

/// Whether a later patch takes a reference out again, as far as that can be told without the Pod.
fn undoes(
    cx: &Context<'_>,
    change: &Change,
    earlier: &ApiReference,
    pointer: Option<&Path>,
) -> bool {
    match change {
        Change::Remove(removed) => {
            let positions_hold =
                pointer.is_some_and(|pointer| !pointer.steps().contains(&Step::Index(usize::MAX)));
            earlier.field.below(removed).is_some()
                && (positions_hold
                    || !removed.steps().iter().any(|step| matches!(step, Step::Index(_))))
        }
        Change::Merge(fragment) => merge_undoes(cx, fragment, earlier),
        Change::Set(..) => false,
    }
}

fn merge_undoes(cx: &Context<'_>, fragment: &Object, earlier: &ApiReference) -> bool {
    let Some(Step::Key(key)) = earlier.field.steps().get(1) else { return false };
    let is_cleared =
        fragment.get("spec").get(key).is_some_and(|value| value.is_null() || value == "");
    let mut volumes = cx.read(fragment).at("spec.volumes").items();
    is_cleared
        || volumes.any(|volume| {
            references::is_directive(&volume)
                && earlier.volume.is_some()
                && volume.key("name").str() == earlier.volume.as_deref()
        })
}
