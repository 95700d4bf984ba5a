//! A template that is created after the write which names it.

use serde_json::{Value, json};
use upgrade_guard_host::{Reply, Request, patched, policy};

use crate::fleet::*;

const PIN: &str = "installs-other-version";
const COMMAND: &str = "spec.template.spec.preKubeadmCommands[0]";

fn installing(name: &str, version: &str) -> Value {
    let commands = [format!("apt-get install -y kubelet={version}-1.1")];
    patched(
        &config(name, &[]),
        json!({"spec": {"template": {"spec": {"preKubeadmCommands": commands}}}}),
    )
}

/// The machines run 1.34 from a template that installs `had`. Their pool now asks for `asked`.
fn arrives(had: &str, asked: &str, installs: &str) -> Reply {
    let owners = json!({"ownerReferences": [{"kind": "MachineDeployment", "name": "md"}]});
    let set = patched(
        &pool("1.34.2", "rocky-9", "old"),
        json!({"kind": "MachineSet", "metadata": owners}),
    );
    let stored =
        cluster().with(&set).with(&installing("old", had)).with(&pool(asked, "rocky-9", "new"));
    policy("node-version").review(&Request::create(&installing("new", installs)), &stored)
}

#[test]
fn it_has_to_fit_a_bump_or_a_rollback_that_went_first() {
    for asked in ["1.35.1", "1.33.5"] {
        arrives("1.34.2", asked, "1.34.2").assert_denied(PIN, COMMAND);
        arrives("1.34.2", asked, asked).assert_clean();
    }
}

#[test]
fn it_prepares_no_bump() {
    arrives("1.34.2", "1.34.2", "1.35.1").assert_denied(PIN, COMMAND);
}

#[test]
fn it_may_keep_a_fault_that_the_machines_have() {
    arrives("1.33.5", "1.34.2", "1.33.5").assert_warned(PIN);
    arrives("1.35.1", "1.34.2", "1.35.1").assert_warned(PIN);
    // The kubelet was one minor ahead, and would be two.
    arrives("1.35.1", "1.33.5", "1.35.1").assert_denied(PIN, COMMAND);
}

#[test]
fn until_then_the_old_template_still_counts_for_the_pool_even_if_others_share_it() {
    let owners = json!({"ownerReferences": [{"kind": "MachineDeployment", "name": "md"}]});
    // The flag does no harm at this pool's version.
    let other = patched(&pool("1.34.2", "rocky-9", "old"), json!({"metadata": {"name": "other"}}));
    let (old, new) =
        (config("old", &[]), with_flag(&config("old", &[]), "pod-infra-container-image"));
    let edit = |of_machine_set: &str| {
        let set = json!({"kind": "MachineSet", "metadata": owners});
        let set = patched(&pool("1.35.1", "rocky-9", of_machine_set), set);
        let stored = cluster().with(&old).with(&other).with(&set);
        let stored = stored.with(&pool("1.35.1", "rocky-9", "new"));
        policy("no-removed-flags").review(&Request::update(&old, &new), &stored)
    };
    edit("old").assert_denied("removed-flag", FLAG);
    edit("plain").assert_warned("removed-flag");
}

const FLAG: &str = "spec.template.spec.joinConfiguration.nodeRegistration.kubeletExtraArgs";

fn with_flag(config: &Value, name: &str) -> Value {
    let flags = json!([{"name": name, "value": "true"}]);
    let join = json!({"nodeRegistration": {"kubeletExtraArgs": flags}});
    patched(config, json!({"spec": {"template": {"spec": {"joinConfiguration": join}}}}))
}

#[test]
fn a_flag_that_is_too_new_for_the_pool_is_seen_when_the_template_arrives_or_is_edited() {
    let flag = |config: &Value| with_flag(config, "fail-cgroupv1");
    let (plain, policy) = (config("own", &[]), policy("no-removed-flags"));
    let stored = |version: &str| cluster().with(&pool(version, "rocky-9", "own"));
    let create = Request::create(&flag(&plain));
    policy.review(&create, &stored("1.30.2")).assert_denied("unavailable-flag", FLAG);
    policy.review(&create, &stored("1.31.2")).assert_clean();

    let edit = Request::update(&plain, &flag(&plain));
    policy.review(&edit, &stored("1.29.2").with(&plain)).assert_denied("unavailable-flag", FLAG);
    // The bump that brings the flag may follow.
    policy.review(&edit, &stored("1.30.2").with(&plain)).assert_warned("unavailable-flag");
}
