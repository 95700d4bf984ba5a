//! A scenario: a stored fleet, and the changes that an operator then applies to it one by one.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use upgrade_guard_host::{Call, Cluster, Module, Reply, Request, patched, read_objects};
use upgrade_guard_rules::{Policy, policies};

const WIDTH: usize = 100;

/// The first document of a scenario file. The others are applied to its fleet, unjudged, before
/// the first step.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Script {
    policy: String,
    /// A file of objects, beside the scenario.
    fleet: Option<String>,
    steps: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Step {
    say: String,
    /// A merge patch for the stored object of this kind and name, or else a new object.
    apply: Value,
    /// Without it, the step must be accepted with no warning that is not named in `warnings`.
    denied: Option<Denial>,
    #[serde(default)]
    warnings: Vec<String>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Denial {
    rule: String,
    path: String,
}

pub struct Scenario {
    script: Script,
    stored: Cluster,
}

impl Scenario {
    pub fn read(file: &Path) -> Result<Self> {
        let mut documents = read_objects(file)?.into_iter();
        let script: Script = serde_json::from_value(documents.next().unwrap_or_default())
            .with_context(|| format!("{} does not begin with a scenario", file.display()))?;
        let fleet = script
            .fleet
            .as_ref()
            .map(|name| read_objects(&file.with_file_name(name)))
            .transpose()?;
        let stored = documents.fold(Cluster::new(fleet.unwrap_or_default()), |cluster, change| {
            let (_, new) = applied(&cluster, change);
            cluster.with(&new)
        });
        Ok(Self { script, stored })
    }

    /// Prints each step and its verdict. It needs only the module with all policies, and turns the others off.
    pub fn show(&self) -> Result<()> {
        let own = self.script.policy.as_str();
        println!("\n{own}");
        let module = policies::upgrade_readiness::POLICY.name;
        let entry = |it: &&Policy| (it.name, json!({"enabled": own == it.name || own == module}));
        let entries: BTreeMap<_, _> = policies::ALL.iter().map(entry).collect();
        self.play(module, &json!({"policies": entries}), |step, _, reply| {
            print_wrapped("  > ", &step.say);
            if reply.accepted {
                println!("    ACCEPTED");
                reply.warnings.iter().for_each(|warning| print_wrapped("    warning: ", warning));
            } else {
                print_wrapped("    DENIED  ", &reply.message);
            }
            step.check(reply).with_context(|| self.script.policy.clone())
        })
    }

    /// Writes one folder for each step, from which another engine can repeat it with no cluster.
    pub fn export(&self, folder: &Path) -> Result<()> {
        let mut number = 0;
        self.play(&self.script.policy, &json!({}), |step, request, reply| {
            number += 1;
            let folder = folder.join(format!("{number:02}"));
            fs::create_dir_all(&folder)
                .with_context(|| format!("cannot create {}", folder.display()))?;
            fs::write(folder.join("request.json"), request.to_json().to_string())?;
            fs::write(folder.join("calls.yaml"), recording(&reply.calls).to_string())?;
            fs::write(folder.join("denial.json"), serde_json::to_string(&step.denied)?)?;
            fs::write(folder.join("reply.json"), serde_json::to_string(reply)?)?;
            step.check(reply)
        })
    }

    /// Sends each step to the module, and stores what it accepts.
    fn play(
        &self,
        module: &str,
        settings: &Value,
        mut observe: impl FnMut(&Step, &Request, &Reply) -> Result<()>,
    ) -> Result<()> {
        let module = Module::named(module)?;
        let mut cluster = self.stored.clone();
        for step in &self.script.steps {
            let (old, new) = applied(&cluster, step.apply.clone());
            let request = old
                .map_or_else(|| Request::create(&new), |old| Request::update(old, &new))
                .settings(settings.clone());
            let reply = module.try_review(&request, &cluster)?;
            observe(step, &request, &reply)?;
            if reply.accepted {
                cluster = cluster.with(&new);
            }
        }
        Ok(())
    }
}

impl Step {
    fn check(&self, reply: &Reply) -> Result<()> {
        let say = &self.say;
        if let Some(Denial { rule, path }) = &self.denied {
            ensure!(
                reply.denies(rule, path),
                "\"{say}\" should be denied by [{rule}] at {path}, but was {reply}"
            );
            return Ok(());
        }
        // A scenario may play at a release that is not final yet.
        let is_expected = |warning: &String| {
            let mut rules = self.warnings.iter().map(String::as_str).chain(["unknown-release"]);
            rules.any(|rule| warning.contains(&format!("[{rule}]")))
        };
        if !reply.accepted
            || !reply.warnings.iter().all(is_expected)
            || !self.warnings.iter().all(|rule| reply.warns(rule))
        {
            bail!(
                "\"{say}\" should be accepted with the warnings {:?}, but was {reply}",
                self.warnings
            );
        }
        Ok(())
    }
}

/// The stored object that a change names, if there is one, and what the change makes of it.
fn applied(cluster: &Cluster, change: Value) -> (Option<&Value>, Value) {
    let is_named = |stored: &&Value| {
        ["/kind", "/metadata/name"].iter().all(|key| stored.pointer(key) == change.pointer(key))
    };
    let old = cluster.objects().iter().find(is_named);
    (old, patched(old.unwrap_or(&Value::Null), change))
}

/// The calls in the file format from which kwctl replays them.
fn recording(calls: &[Call]) -> Value {
    calls.iter().filter_map(exchange).collect()
}

/// `None` for a call that the allow-list refused, which never reaches the recorder.
fn exchange(call: &Call) -> Option<Value> {
    let response = match &call.response {
        Ok(payload) => json!({"type": "Success", "payload": payload.to_string()}),
        Err(text) => {
            json!({"type": "Error", "message": text.strip_prefix("Callback evaluation failure: ")?})
        }
    };
    let request = match call.operation.as_str() {
        "get_resource" => format!("!KubernetesGetResource {}", call.request),
        "list_resources_all" => format!("!KubernetesListResourceAll {}", call.request),
        "list_resources_by_namespace" => {
            format!("!KubernetesListResourceNamespace {}", call.request)
        }
        _ => {
            let review = call.request.get("subject_access_review");
            format!(
                "!KubernetesCanI {}",
                json!({"request": review, "disable_cache": call.bypasses_cache()})
            )
        }
    };
    Some(json!({"type": "Exchange", "request": request, "response": response}))
}

fn print_wrapped(label: &str, text: &str) {
    let indent = " ".repeat(label.len());
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(label)
        .subsequent_indent(&indent)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    println!("{}", textwrap::fill(text, options));
}
