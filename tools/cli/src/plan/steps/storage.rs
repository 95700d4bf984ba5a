//! Rewriting what etcd holds: old versions of custom resources, and data under an old key.

use serde_json::Value;
use upgrade_guard_manifests::Located;
use upgrade_guard_rules::releases::MIGRATION_STABLE;
use upgrade_guard_rules::{Level, Minor, Object, waiver};

use super::Hop;
use crate::args::Resource;
use crate::kubectl::Kubectl;
use crate::output::escape::shell;
use crate::plan::model::Step;
use crate::plan::subject::Subject;

/// Lets the cut past storage-version-migration, which sees no migration to vouch for it.
const WAIVER: &str = "stored-versions-cut: every object was rewritten";

const ETCDCTL: &str = "etcdctl --cacert /etc/kubernetes/pki/etcd/ca.crt --cert /etc/kubernetes/pki/etcd/healthcheck-client.crt --key /etc/kubernetes/pki/etcd/healthcheck-client.key";

/// A CRD that has objects in etcd at a version other than its storage version.
pub struct Stale<'a> {
    resource: Resource,
    storage: &'a str,
    old: Vec<&'a str>,
}

/// The CRDs that need a migration, and the findings that a migration does not settle.
pub fn stale_definitions(findings: Vec<&Located>) -> (Vec<Stale<'_>>, Vec<&Located>) {
    let (mut stale, mut others): (Vec<Stale<'_>>, _) = (Vec::new(), Vec::new());
    for finding in findings {
        let definition = finding.workload.as_ref().and_then(stale_definition);
        if definition.is_none() || finding.level == Level::Error {
            others.push(finding);
        }
        stale.extend(
            definition.filter(|new| stale.iter().all(|known| known.resource.0 != new.resource.0)),
        );
    }
    (stale, others)
}

fn stale_definition(definition: &Object) -> Option<Stale<'_>> {
    let versions = definition.get("spec.versions").as_array()?;
    let storage = versions
        .iter()
        .find(|version| version.get("storage") == Some(&Value::Bool(true)))?
        .get("name")?
        .as_str()?;
    let stored =
        definition.get("status.storedVersions").as_array()?.iter().filter_map(Value::as_str);
    let old: Vec<_> = stored.filter(|version| *version != storage).collect();
    let resource = definition.name().parse().ok()?;
    (!old.is_empty()).then_some(Stale { resource, storage, old })
}

pub fn before(subject: &Subject, stale: &[Stale<'_>], hop: Hop) -> Option<Step> {
    if stale.is_empty() || !hop.first {
        return None;
    }
    let mut step = Step::new("Migrate the stored versions").text(method(hop.from));
    for Stale { resource, storage, old } in stale {
        let text = format!(
            "{} still has objects stored as {}. The last command must print [\"{storage}\"].",
            resource.0,
            old.join(" and ")
        );
        step =
            step.text(text).shell(migrate(&subject.inside, resource, hop.from, "before", hop.to));
    }
    Some(step)
}

pub fn after(subject: &Subject, stale: &[Stale<'_>], hop: Hop) -> Option<Step> {
    if stale.is_empty() || !hop.last || !hop.moves() {
        return None;
    }
    let columns = "get customresourcedefinitions --output 'custom-columns=NAME:.metadata.name,STORED:.status.storedVersions'";
    let step = Step::new("Migrate the stored versions again")
        .text("An add-on that was upgraded on the way may have moved its storage version. Migrate each CRD that lists more than one version here.")
        .shell([subject.inside.run(columns)])
        .text(method(Some(hop.to)));
    Some(stale.iter().fold(step, |step, stale| {
        step.shell(migrate(&subject.inside, &stale.resource, Some(hop.to), "after", hop.to))
    }))
}

pub fn reencrypt(subject: &Subject, resource: &Resource, hop: Hop) -> Step {
    let (plural, group) = resource.plural_and_group();
    let is_custom = group.contains('.') && !group.ends_with(".k8s.io");
    let prefix = if is_custom {
        format!("/registry/{group}/{plural}/")
    } else {
        format!("/registry/{plural}/")
    };
    let rewrite = if has_migration_api(Some(hop.server())) {
        migration(&subject.inside, resource, "reencrypt", hop.to)
    } else {
        vec![replace(&subject.inside, resource)]
    };
    Step::new(format!("Rewrite {} under the new key", resource.0))
        .text("First make the new key the first of the EncryptionConfiguration on every API server, and keep the old key after it.")
        .text(method(Some(hop.server())))
        .shell(rewrite)
        .text("Prove it in etcd, on a control plane node (these are kubeadm's paths). The first command counts the objects. The second counts them by key, and must print one line, with that number and the new key's name. Only then remove the old key. With KMS v2 the name is the provider's and does not change with its key.")
        .shell([
            format!("{ETCDCTL} get {prefix} --prefix --keys-only | grep -c ."),
            format!("{ETCDCTL} get {prefix} --prefix --print-value-only | grep -ao '^k8s:enc:[^:]*:[^:]*:[^:]*' | sort | uniq -c"),
        ])
}

fn has_migration_api(running: Option<Minor>) -> bool {
    running.is_some_and(|version| version >= MIGRATION_STABLE)
}

fn method(running: Option<Minor>) -> String {
    if has_migration_api(running) {
        return "Apply a StorageVersionMigration, and wait for it to succeed. A shorter `storedVersions` alone proves nothing.".to_owned();
    }
    format!(
        "The migration API is off by default below {MIGRATION_STABLE}, so read and replace each object. If one changes meanwhile, the command fails; run it again."
    )
}

/// Rewrites a custom resource, and ends with the proof.
fn migrate(
    kubectl: &Kubectl,
    resource: &Resource,
    running: Option<Minor>,
    occasion: &str,
    release: Minor,
) -> Vec<String> {
    let definition = format!("customresourcedefinition/{}", resource.0);
    let mut commands = if has_migration_api(running) {
        migration(kubectl, resource, occasion, release)
    } else {
        // The storage version is read when the commands run, and the cut is made only after a whole rewrite.
        let storage = kubectl.run(&format!(
            "get {definition} --output 'jsonpath={{.spec.versions[?(@.storage==true)].name}}'"
        ));
        let cut = r#"--subresource status --type merge --patch '{"status":{"storedVersions":["'"$storage"'"]}}'"#;
        vec![
            format!("storage=$({storage}) &&"),
            format!("{} &&", replace(kubectl, resource)),
            kubectl.run(&format!("annotate {definition} '{}={WAIVER}' &&", waiver::ANNOTATION)),
            kubectl.run(&format!("patch {definition} {cut} &&")),
            kubectl.run(&format!("annotate {definition} {}-", waiver::ANNOTATION)),
        ]
    };
    commands.push(
        kubectl.run(&format!("get {definition} --output 'jsonpath={{.status.storedVersions}}'")),
    );
    commands
}

fn replace(kubectl: &Kubectl, resource: &Resource) -> String {
    let get = kubectl.run(&format!("get {} --all-namespaces --output json", resource.0));
    format!("(set -o pipefail; {get} | {})", kubectl.run("replace --filename -"))
}

/// `create` fails on a name that exists, so an earlier success is never taken for this one.
fn migration(
    kubectl: &Kubectl,
    resource: &Resource,
    occasion: &str,
    release: Minor,
) -> Vec<String> {
    let (plural, group) = resource.plural_and_group();
    let name = format!("{}-{occasion}-{release}", resource.0);
    let manifest = format!(
        "\napiVersion: storagemigration.k8s.io/v1\nkind: StorageVersionMigration\nmetadata:\n  name: {name}\nspec:\n  resource:\n    group: \"{group}\"\n    resource: {plural}\n"
    );
    vec![
        format!("echo '{manifest}' | {} &&", kubectl.run("create --filename -")),
        kubectl.run(&format!(
            "wait {} --for=condition=Succeeded --timeout=60m",
            shell(&format!("storageversionmigration.storagemigration.k8s.io/{name}"))
        )),
    ]
}
