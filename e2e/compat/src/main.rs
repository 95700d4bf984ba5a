//! Uses the crates as a program written for 0.1.0 does, and prints what they answer. Do not adapt it
//! to a change: if it stops compiling or prints something else, that change is a break.

mod paths;

use std::error::Error;

use serde_json::{Value, json};
use upgrade_guard_admission::verdict::{self, Judged};
use upgrade_guard_manifests::{Options, Source};
use upgrade_guard_rules::policies::{cgroup, static_pod};
use upgrade_guard_rules::{
    Finding, Kind, Level, Lookup, LookupError, Manifests, Minor, Object, Occasion, Operation, Path,
    Place, Query, Rule, Settings, Span, Write, kinds, review, yaml,
};

const FLEET: &str = include_str!("../0.1.0/fleet.yaml");

/// A look-up of the program's own, with only the methods that 0.1.0 requires.
struct Store(Manifests);

impl Lookup for Store {
    fn get(&self, kind: &Kind<'_>, namespace: &str, name: &str) -> Result<Object, LookupError> {
        self.0.get(kind, namespace, name)
    }

    fn list(&self, kind: &Kind<'_>, query: &Query<'_>) -> Result<Vec<Object>, LookupError> {
        self.0.list(kind, query)
    }
}

fn set(text: &str) -> Result<Manifests, yaml::Error> {
    Ok(Manifests::new(yaml::load(text)?.into_iter().map(|it| Object::new(it.value)).collect()))
}

fn show(what: &str, finding: &Finding) {
    let Finding { policy, rule, level, effect, place, breaks_at, .. } = finding;
    println!("{what}: {policy} {rule} {level} {effect:?} {breaks_at:?} {}", place.path);
}

fn main() -> Result<(), Box<dyn Error>> {
    paths::members();
    let (policy, defaults) = (&cgroup::POLICY, Settings::default());
    let (old, new) = (set(FLEET)?, set(&FLEET.replace("v1.34.2", "v1.35.0"))?);
    let heading = Settings::parse(policy, &json!({"targetVersion": "1.35"}))?;
    review::manifests(policy, &heading, &old).iter().for_each(|found| show("set", found));
    for Judged { finding, denied } in verdict::change(policy, &defaults, &old, &new) {
        show(&format!("change, denied {denied}"), &finding);
    }

    let [before, after] = [&old, &new].map(|set| set.get(&kinds::MACHINE_DEPLOYMENT, "prod", "md"));
    let (before, after) = (before.map_err(LookupError::fix)?, after.map_err(LookupError::fix)?);
    let write = Write {
        operation: Operation::Update,
        old: Some(&before),
        dry_run: false,
        subresource: "",
        user: "a",
        field_manager: "",
    };
    let found = review::object(policy, &defaults, &Store(old), Occasion::Write(write), &after);
    found.iter().flatten().for_each(|found| show("write", found));

    let pod = json!({"path": "/etc/kubernetes/manifests/a", "content": "{kind: Pod, spec: {serviceAccountName: a}}"});
    let host = json!({"apiVersion": kinds::HOST.api_version("v1"), "kind": kinds::HOST.kind, "spec": {"files": [pod]}});
    let host = Manifests::new(vec![Object::new(host)]);
    review::manifests(&static_pod::POLICY, &defaults, &host)
        .iter()
        .for_each(|found| show("host", found));

    let rule = Rule { id: "own", summary: "", why: "", fix: "" };
    let own =
        Finding::new(&rule, Level::Error, Place::new(&after, Path::dotted("spec")), String::new());
    show("own", &own.breaking_at(Minor(36), Span::new(Some(Minor(35)), None)).excused());

    let report =
        upgrade_guard_manifests::check(vec![Source::new("fleet.yaml", FLEET)], &Options::default());
    println!("report: {} objects, {} errors", report.summary.objects, report.summary.error);

    let request =
        json!({"request": {"operation": "CREATE", "object": after.value()}, "settings": {}});
    let reply =
        upgrade_guard_admission::validate(policy, request.to_string().as_bytes(), &|_, _| {
            Err(String::new())
        });
    println!("accepted: {:?}", serde_json::from_slice::<Value>(&reply)?.get("accepted"));
    Ok(())
}
