//! The model's fleet as Kubernetes objects.

use serde_json::{Value, json};
use upgrade_guard_host::{Cluster, patched};

use crate::fleet::{CONTROL_PLANE, Config, Fleet, Item, Live, Machines, Pool, Trait, is_topology};

const CORE: &str = "cluster.x-k8s.io/v1beta2";
const INFRASTRUCTURE: &str = "infrastructure.cluster.x-k8s.io/v1beta1";
const BOOTSTRAP: &str = "bootstrap.cluster.x-k8s.io/v1beta2";
const SERVERS: &str = "controlplane.cluster.x-k8s.io/v1beta2";
const WAIVER: &str = "cgroup-v1-image, static-pod-api-ref, removed-flag, removed-feature-gate, ipvs-mode, installs-other-version, unsupported-kernel, unavailable-flag: accepted";
const OLD_MANIFEST: &str =
    "echo '{apiVersion: storage.k8s.io/v1beta1, kind: VolumeAttributesClass}' | kubectl apply -f -";

fn resource(api_version: &str, kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "namespace": "fleet"}, "spec": spec})
}

fn reference(api_version: &str, kind: &str, name: &str) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "name": name})
}

fn version(minor: u16) -> String {
    format!("v1.{minor}.9")
}

fn waiving(object: Value, waived: bool) -> Value {
    let annotations = waived.then(|| json!({"upgrade-guard/ignore": WAIVER}));
    patched(&object, json!({"metadata": {"annotations": annotations}}))
}

fn bootstrap(config: &Config) -> Value {
    let (mut files, mut flags, mut ignored) = (Vec::new(), Vec::new(), Vec::new());
    let mut commands = Vec::new();
    let mut flag = |name: &str, value: &str| flags.push(json!({"name": name, "value": value}));
    let mut file =
        |path: &str, content: &str| files.push(json!({"path": path, "content": content}));
    for found in config {
        match found {
            Trait::SecretPod(name) => file(
                &format!("/etc/kubernetes/manifests/{name}.yaml"),
                "{kind: Pod, spec: {volumes: [{secret: {secretName: key}}]}}",
            ),
            Trait::Ipvs => file("/etc/proxy.yaml", "{kind: KubeProxyConfiguration, mode: ipvs}"),
            Trait::Installs(minor) => {
                commands.push(format!("apt-get install -y kubelet=1.{minor}.9-1.1"))
            }
            Trait::OldManifest => commands.push(OLD_MANIFEST.into()),
            Trait::RemovedFlag => flag("pod-infra-container-image", "pause"),
            Trait::RemovedGate => flag("feature-gates", "SidecarContainers=true"),
            Trait::CgroupOverride => {
                flag("fail-cgroupv1", "false");
                ignored.push("SystemVerification");
            }
        }
    }
    json!({"files": files, "preKubeadmCommands": commands, "joinConfiguration": {"nodeRegistration": {"kubeletExtraArgs": flags, "ignorePreflightErrors": ignored}}})
}

pub fn object(name: &str, item: &Item) -> Value {
    let image = |name: &str| reference(INFRASTRUCTURE, "HCloudMachineTemplate", name);
    let config = |name: &str| reference(BOOTSTRAP, "KubeadmConfigTemplate", name);
    let template = |spec: Value| json!({"template": {"spec": spec}});
    match item {
        Item::Image(system, build) => resource(
            INFRASTRUCTURE,
            "HCloudMachineTemplate",
            name,
            template(json!({"imageName": format!("{system}-build{build}")})),
        ),
        Item::Config(config) => {
            resource(BOOTSTRAP, "KubeadmConfigTemplate", name, template(bootstrap(config)))
        }
        Item::ControlPlane { minor, image: own, config } => {
            let machines = json!({"spec": {"infrastructureRef": image(own)}});
            let spec = json!({"version": version(*minor), "machineTemplate": machines, "kubeadmConfigSpec": bootstrap(config)});
            resource(SERVERS, "KubeadmControlPlane", name, spec)
        }
        Item::Pool(pool) => {
            let spec = json!({"version": pool.states_version.then(|| version(pool.minor)), "bootstrap": {"configRef": config(&pool.config)}, "infrastructureRef": image(&pool.image)});
            let spec = json!({"clusterName": "plain", "template": {"spec": spec}});
            waiving(resource(CORE, "MachineDeployment", name, spec), pool.waived)
        }
        Item::Class { image: machine, config: boot } => {
            let workers = json!({"class": "worker", "bootstrap": {"templateRef": config(boot)}, "infrastructure": {"templateRef": image(machine)}});
            resource(
                CORE,
                "ClusterClass",
                name,
                json!({"workers": {"machineDeployments": [workers]}}),
            )
        }
        Item::Topology { class, minor, waived } => {
            let workers = json!({"machineDeployments": [{"class": "worker", "name": "md"}]});
            let topology = json!({"classRef": {"name": class}, "version": version(*minor), "workers": workers});
            waiving(resource(CORE, "Cluster", name, json!({"topology": topology})), *waived)
        }
    }
}

/// What Git holds.
pub fn files(fleet: &Fleet) -> Vec<Value> {
    let spec = json!({"controlPlaneRef": reference(SERVERS, "KubeadmControlPlane", CONTROL_PLANE)});
    let cluster =
        fleet.0.contains_key(CONTROL_PLANE).then(|| resource(CORE, "Cluster", "plain", spec));
    fleet.0.iter().map(|(name, item)| object(name, item)).chain(cluster).collect()
}

/// What the policies can look up.
pub fn cluster(live: &Live) -> Cluster {
    let made = live.running.iter().flat_map(|(name, machines)| made_for(name, machines));
    let cluster = Cluster::new(files(&live.stored).into_iter().chain(made));
    [INFRASTRUCTURE, BOOTSTRAP, SERVERS].into_iter().fold(cluster, Cluster::install)
}

/// The objects in which Cluster API records what a workload's machines were made from.
fn made_for(name: &str, Machines { pool, image, config }: &Machines) -> Vec<Value> {
    let ((system, build), config) = (image.unwrap(), config.clone().unwrap());
    if is_topology(name) {
        let copy = format!("{name}-md");
        let pool =
            Pool { image: copy.clone(), config: copy.clone(), waived: false, ..pool.clone() };
        let labels = json!({"topology.cluster.x-k8s.io/owned": "", "topology.cluster.x-k8s.io/deployment-name": "md"});
        let generated =
            |item| patched(&object(&copy, &item), json!({"metadata": {"labels": labels}}));
        let workers = patched(&generated(Item::Pool(pool)), json!({"spec": {"clusterName": name}}));
        return vec![
            workers,
            generated(Item::Image(system, build)),
            generated(Item::Config(config)),
        ];
    }
    let owner = |kind: &str| json!({"ownerReferences": [{"kind": kind, "name": name}]});
    let spec = json!({
        "clusterName": "plain",
        "version": pool.states_version.then(|| version(pool.minor)),
        "bootstrap": {"configRef": reference(BOOTSTRAP, "KubeadmConfig", name)},
        "infrastructureRef": reference(INFRASTRUCTURE, "HCloudMachine", name),
    });
    let maker = if name == CONTROL_PLANE { "KubeadmControlPlane" } else { "MachineSet" };
    let status = json!({"nodeInfo": {"kubeletVersion": version(pool.minor)}});
    let mut made = vec![
        patched(
            &resource(CORE, "Machine", name, spec),
            json!({"metadata": owner(maker), "status": status}),
        ),
        resource(BOOTSTRAP, "KubeadmConfig", name, bootstrap(&config)),
        resource(
            INFRASTRUCTURE,
            "HCloudMachine",
            name,
            json!({"imageName": format!("{system}-build{build}")}),
        ),
    ];
    if name != CONTROL_PLANE {
        let set = json!({"kind": "MachineSet", "metadata": owner("MachineDeployment")});
        made.push(patched(&object(name, &Item::Pool(pool.clone())), set));
    }
    made
}
