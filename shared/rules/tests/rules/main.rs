//! Runs the YAML fixtures beside this file: `<policy>/<rule>/fault*.yaml` has to give the rule, and
//! `look-alike*.yaml` may not. All that the policy finds in each is compared with its `.snap` file.
//! `CONTRIBUTING.md` describes the format.
#![allow(clippy::unwrap_used, clippy::indexing_slicing, clippy::panic)]

use std::fs;
use std::path::Path;

use serde_json::Value;
use upgrade_guard_rules::releases::NEWEST;
use upgrade_guard_rules::{
    Finding, Level, Manifests, Minor, Object, Policy, Rule, Settings, Transition, common, policies,
    review, yaml,
};
use upgrade_guard_verdict::{Guard, Write};

fn findings(policy: &'static Policy, text: &str) -> Vec<Finding> {
    let mut documents: Vec<Value> =
        yaml::load(text).unwrap().into_iter().map(|it| it.value).collect();
    let options =
        if documents[0].get("kind").is_none() { documents.remove(0) } else { Value::Null };
    let settings = Settings::parse(policy, &options["settings"]).unwrap();
    let mut objects: Vec<Object> = documents.into_iter().map(Object::new).collect();
    let request = &options["request"];
    if request.is_null() {
        return review::manifests(policy, &settings, &Manifests::new(objects));
    }
    let object = objects.pop().unwrap();
    let stored = Manifests::new(objects);
    let old = stored.objects().iter().find(|stored| stored.same_name(&object));
    let (old, new) = match request["operation"].as_str().unwrap() {
        "DELETE" => (Some(&object), None),
        _ => (old, Some(&object)),
    };
    let step = Transition {
        old,
        new,
        user: request["user"].as_str().unwrap_or("operator"),
        field_manager: "",
    };
    let rulings =
        Guard::new(policy, &settings).write(&stored, Write { step, is_dry_run: false }, &|| true);
    rulings.unwrap().into_iter().map(|ruling| ruling.finding).collect()
}

/// Any gate or flag of a fixture may go in a release that is added later.
fn is_later_removal(finding: &Finding) -> bool {
    finding.policy == "no-removed-flags"
        && finding.level == Level::Warning
        && finding.breaks_at > Some(Minor(38))
}

fn describe(finding: &Finding) -> String {
    let Finding { level, rule, place, message, fix, .. } = finding;
    // A denial shows only the message.
    let names_field = message.contains(&place.path.to_string());
    assert!(names_field || *level != Level::Error, "{rule} does not name {place}: {message}");
    let message = message
        .replace(&format!("{NEWEST} (the newest"), "NEWEST (the newest")
        .replace(&format!("final here ({NEWEST})"), "final here (NEWEST)");
    format!("{level} {rule} at {place}\n  {message}\n  Fix: {fix}\n")
}

fn check_fixtures(folder: &str, rules: &[&Rule], policy: &'static Policy) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rules").join(folder);
    assert_eq!(
        fs::read_dir(&root).unwrap().count(),
        rules.len(),
        "{folder} needs one folder a rule"
    );
    for rule in rules {
        let folder = root.join(rule.id);
        for needed in ["fault.yaml", "look-alike.yaml"].map(|name| folder.join(name)) {
            assert!(needed.exists(), "{} is missing", needed.display());
        }
        let files = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        for file in files.filter(|file| file.extension().is_some_and(|it| it == "yaml")) {
            let name = file.file_stem().unwrap().to_str().unwrap();
            let mut found = findings(policy, &fs::read_to_string(&file).unwrap());
            found.retain(|it| !is_later_removal(it));
            let report: String = found.iter().map(describe).collect();
            let is_found = found.iter().any(|finding| finding.rule == rule.id);
            assert_eq!(is_found, name.starts_with("fault"), "{}:\n{report}", file.display());
            let report = if found.is_empty() { "No findings." } else { &report };
            insta::with_settings!({snapshot_path => &folder, prepend_module_to_snapshot => false, omit_expression => true}, {
                insta::assert_snapshot!(name, report);
            });
        }
    }
}

#[test]
fn every_rule_finds_its_faults_and_passes_its_look_alikes() {
    for policy in policies::ALL {
        check_fixtures(policy.name, policy.rules, policy);
    }
    check_fixtures("every-policy", common::RULES, &policies::require_cgroupv2_image::POLICY);
}

#[test]
fn the_findings_that_policies_take_over_from_each_other_count_towards_their_total() {
    let is_cut_short = |module: &'static Policy, entries: usize| {
        let object = Object::new(serde_json::json!({
            "apiVersion": "controlplane.cluster.x-k8s.io/v1beta2",
            "kind": "KubeadmControlPlane",
            "metadata": {"name": "servers"},
            "spec": {"version": "v1.35.1", "kubeadmConfigSpec": {"files": vec![1; entries]}},
        }));
        let settings = Settings::parse(module, &Value::Null).unwrap();
        let rulings = Guard::new(module, &settings).audit(&Manifests::new(Vec::new()), &object);
        rulings.unwrap().iter().any(|it| it.finding.message.contains("more work than one request"))
    };
    assert!(is_cut_short(&policies::upgrade_readiness::POLICY, 3000));
    assert!(!is_cut_short(&policies::upgrade_readiness::POLICY, 100));
    assert!(!is_cut_short(&policies::no_ipvs::POLICY, 3000));
}
