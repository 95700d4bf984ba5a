//! Many mixed requests at once, each with a known verdict.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use serde_json::{Value, json};
use upgrade_guard_host::workloads::fleet::{self, at_version, find};
use upgrade_guard_host::{Reply, Request, patched};

use crate::admission::FLEET_POLICIES;
use crate::engine::{Call, Engine};
use crate::setup::{Mode, PLAIN};
use crate::{quantile, table};

const REQUESTS: usize = 50_000;
const CLIENTS: usize = 16;
/// Memory is read after each stage.
const STAGES: usize = 10;
const MOST_TIME: Duration = Duration::from_secs(20 * 60);
/// What memory may grow by between the second stage and the last.
const MOST_GROWTH: f64 = 1.15;

struct Expectation {
    call: Call,
    /// The rule of the denial, and the path or the value that it names. `None` for an accept with no warning.
    denial: Option<(&'static str, &'static str)>,
}

impl Expectation {
    fn is_met_by(&self, reply: &Reply) -> bool {
        match self.denial {
            Some((rule, path)) => reply.denies(rule, path),
            None => reply.accepted && reply.warnings.is_empty(),
        }
    }
}

pub fn run(engine: &Engine) -> Result<()> {
    let mix = mix();
    let start = Instant::now();
    let (mut times, mut memory) = (Vec::new(), Vec::new());
    for _ in 0..STAGES {
        let sent = AtomicUsize::new(0);
        thread::scope(|scope| {
            let clients: Vec<_> =
                (0..CLIENTS).map(|_| scope.spawn(|| client(engine, &mix, &sent, start))).collect();
            for client in clients {
                times.extend(client.join().map_err(|_| anyhow!("a client panicked"))??);
            }
            anyhow::Ok(())
        })?;
        memory.push(engine.memory()?);
    }

    let title = format!("{} requests from {CLIENTS} clients, on {}", times.len(), engine.name());
    table(&title, "Seconds | Median ms | 99th percentile ms | Slowest ms | MiB after each tenth");
    let [median, tail, slowest] = [0.5, 0.99, 1.0].map(|share| quantile(times.clone(), share));
    let sizes: Vec<String> = memory.iter().map(|size| format!("{size:.0}")).collect();
    println!(
        "| {} | {median:.0} | {tail:.0} | {slowest:.0} | {} |",
        start.elapsed().as_secs(),
        sizes.join(", ")
    );
    println!("\nEvery verdict was the expected one, and none was an error 500.");
    let growth = memory.last().zip(memory.get(1)).map_or(f64::NAN, |(last, early)| last / early);
    ensure!(growth <= MOST_GROWTH, "memory grew {growth:.2} times");
    Ok(())
}

/// Sends requests until the stage has had its share. Fails at the first wrong answer.
fn client(
    engine: &Engine,
    mix: &[Expectation],
    sent: &AtomicUsize,
    start: Instant,
) -> Result<Vec<f64>> {
    let mut client = engine.client()?;
    let numbers = std::iter::repeat_with(|| sent.fetch_add(1, Ordering::Relaxed));
    let mut times = Vec::new();
    for expected in numbers
        .take_while(|number| *number < REQUESTS / STAGES)
        .filter_map(|number| mix.get(number % mix.len()))
    {
        ensure!(start.elapsed() < MOST_TIME, "the run takes longer than {MOST_TIME:?}");
        let (reply, time) = client.send(&expected.call)?;
        ensure!(
            expected.is_met_by(&reply),
            "{}: expected {:?}, but got {reply}",
            expected.call.policy,
            expected.denial
        );
        times.push(time);
    }
    Ok(times)
}

/// Mostly scaling, as in a real cluster, with healthy bumps and a denial by each policy.
fn mix() -> Vec<Expectation> {
    let objects = fleet::plain(PLAIN, 1);
    let (pool, control_plane) =
        (find(&objects, "MachineDeployment"), find(&objects, "KubeadmControlPlane"));
    let expect = |policy, request: &Request, denial| Expectation {
        call: Call::new(policy, Mode::Usual, request),
        denial,
    };
    let edit = |object: &Value, spec: Value| {
        Request::update(object, &patched(object, json!({"spec": spec})))
    };
    let bump =
        |object: &Value, version: &str| Request::update(object, &at_version(object, version));
    let file = |path: &str, content: &str| {
        edit(
            &control_plane,
            json!({"version": "v1.37.0", "kubeadmConfigSpec": {"files": [{"path": path, "content": content}]}}),
        )
    };
    let content = "spec.kubeadmConfigSpec.files[0].content";

    let budget = json!({"apiVersion": "policy/v1beta1", "kind": "PodDisruptionBudget", "metadata": {"name": "a", "namespace": PLAIN}});
    let service = json!({
        "apiVersion": "apiregistration.k8s.io/v1", "kind": "APIService", "metadata": {"name": "metrics"},
        "spec": {"group": "metrics.k8s.io", "version": "v1beta1"},
    });
    let version =
        |name: &str, storage: bool| json!({"name": name, "served": true, "storage": storage});
    let crd = json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "refunds.example.com"},
        "spec": {"group": "example.com", "names": {"kind": "Refund", "plural": "refunds"}, "versions": [version("v1alpha1", false), version("v1", true)]},
        "status": {"storedVersions": ["v1alpha1", "v1"]},
    });
    let mut mix = Vec::new();
    for (policy, request, denial) in [
        ("version-skew", bump(&pool, "v1.37.0"), ("kubelet-too-new", "spec.template.spec.version")),
        (
            "static-pod-no-api-refs",
            file(
                "/etc/kubernetes/manifests/a.yaml",
                "{apiVersion: v1, kind: Pod, spec: {serviceAccountName: a}}",
            ),
            ("static-pod-api-ref", content),
        ),
        (
            "no-ipvs",
            file(
                "/etc/kubernetes/proxy.yaml",
                "{apiVersion: kubeproxy.config.k8s.io/v1alpha1, kind: KubeProxyConfiguration, mode: ipvs}",
            ),
            ("ipvs-mode", content),
        ),
        (
            "require-cgroupv2-image",
            file("/etc/default/grub", "GRUB_CMDLINE_LINUX=systemd.unified_cgroup_hierarchy=0"),
            ("cgroup-v1-image", content),
        ),
        (
            "no-removed-flags",
            file("/etc/default/kubelet", "KUBELET_EXTRA_ARGS=--network-plugin=cni"),
            ("removed-flag", content),
        ),
        (
            "node-version",
            bump(&control_plane, "v1.37.0"),
            ("installs-other-version", "spec.kubeadmConfigSpec.preKubeadmCommands[1]"),
        ),
        ("no-removed-apis", Request::create(&budget), ("dropped-api-version", "apiVersion")),
        (
            "metrics-v1-apiservice",
            Request::create(&service),
            ("apiservice-name-mismatch", "metadata.name"),
        ),
        (
            "storage-version-migration",
            edit(&crd, json!({"versions": [version("v1", true)]})),
            ("stored-version-dropped", "spec.versions"),
        ),
    ] {
        mix.push(expect(policy, &request, Some(denial)));
    }
    for policy in FLEET_POLICIES {
        let healthy = if policy == "no-removed-apis" {
            bump(&control_plane, "v1.36.3")
        } else {
            bump(&pool, "v1.36.2")
        };
        mix.push(expect(policy, &healthy, None));
        for replicas in 4..8 {
            mix.extend(
                [&pool, &control_plane].map(|object| {
                    expect(policy, &edit(object, json!({"replicas": replicas})), None)
                }),
            );
        }
    }
    mix
}
