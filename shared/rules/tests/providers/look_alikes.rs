//! Things that resemble a fault and are none. Each goes through all policies, and most come with
//! the small edit that turns them into the fault, which shows that the text was read.

use upgrade_guard_rules::Level;

use crate::support::{check, command, control_plane, file, indented, objects, patch, pool};

const PROXY_CONFIG: &str =
    "apiVersion: kubeproxy.config.k8s.io/v1alpha1\nkind: KubeProxyConfiguration\n";
const KUBEADM_CONFIG: &str = "/run/kubeadm/kubeadm.yaml";
const POD: &str =
    "apiVersion: v1\nkind: Pod\nmetadata: {name: agent}\nspec: {serviceAccountName: agent}";

fn cluster(config: &str) -> String {
    control_plane("v1.37.0", "ubuntu-24.04", config)
}

fn on_image(image: &str) -> String {
    control_plane("v1.37.0", image, "format: cloud-config")
}

/// A healthy cluster and one more object.
fn beside(object: &str) -> String {
    format!("{}---\n{object}\n", on_image("ubuntu-24.04"))
}

/// A ClusterResourceSet that installs `manifest`.
fn add_on(manifest: &str) -> String {
    let set = "apiVersion: addons.cluster.x-k8s.io/v1beta2\nkind: ClusterResourceSet\nmetadata: {name: add-on}\n\
               spec: {clusterSelector: {}, resources: [{kind: ConfigMap, name: add-on}]}";
    let map = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: add-on}\ndata:\n  add-on.yaml: |";
    beside(&format!("{set}\n---\n{map}\n{}", indented(manifest, 4)))
}

#[track_caller]
fn passes(text: &str) {
    let found: Vec<String> =
        check(objects("test.yaml", text), None).iter().map(ToString::to_string).collect();
    assert!(found.is_empty(), "{found:#?}\n{text}");
}

/// `text` passes, and breaks `rule` once `from` is replaced by `to`.
#[track_caller]
fn passes_until(text: &str, (from, to): (&str, &str), rule: &str) {
    passes(text);
    let edited = text.replace(from, to);
    let found = check(objects("test.yaml", &edited), None);
    let is_expected = |finding: &upgrade_guard_rules::Finding| {
        finding.rule == rule && finding.level >= Level::Warning
    };
    assert!(found.iter().any(is_expected), "no {rule} in {found:#?}\n{edited}");
}

mod ipvs {
    use super::*;

    const RULE: &str = "ipvs-mode";

    fn proxy(rest: &str) -> String {
        cluster(&file(KUBEADM_CONFIG, &format!("{PROXY_CONFIG}{rest}")))
    }

    #[test]
    fn a_tuning_block_under_another_or_an_empty_mode() {
        passes_until(&proxy("ipvs: {scheduler: rr}\nmode: nftables"), ("nftables", "ipvs"), RULE);
        passes_until(&proxy("ipvs: {scheduler: rr}\nmode: ''"), ("''", "ipvs"), RULE);
    }

    #[test]
    fn an_edit_of_strict_arp() {
        let edit = "kubectl get configmap kube-proxy -n kube-system -o yaml \
                    | sed -e 's/strictARP: false/strictARP: true/' | kubectl apply -f - -n kube-system";
        passes_until(
            &cluster(&command(edit)),
            ("strictARP: false/strictARP: true", "mode: \"\"/mode: ipvs"),
            RULE,
        );
    }

    #[test]
    fn kernel_modules_tools_and_the_device() {
        passes(&cluster(&command(
            "modprobe ip_vs ip_vs_rr\napt-get install -y ipvsadm ipset\nipvsadm -Ln\nip link delete kube-ipvs0",
        )));
        passes(&cluster(&file("/etc/modules-load.d/ipvs.conf", "ip_vs\nip_vs_rr")));
    }

    #[test]
    fn other_programs_that_use_ipvs() {
        let kube_vip = "apiVersion: v1\nkind: Pod\nmetadata: {name: kube-vip}\nspec:\n  containers:\n  - name: kube-vip\n    \
                        env: [{name: lb_enable, value: 'true'}, {name: lb_fwdmethod, value: ipvs}]";
        passes(&cluster(&file("/etc/kubernetes/manifests/kube-vip.yaml", kube_vip)));
        passes(&add_on(
            "apiVersion: apps/v1\nkind: DaemonSet\nmetadata: {name: kube-router}\nspec: {template: {spec: {containers: \
             [{name: kube-router, args: [--run-service-proxy=true, --ipvs-graceful-termination]}]}}}",
        ));
        passes(&cluster(&file(
            "/etc/node-local-dns/values.yaml",
            "config: {ipvs: true, mode: ipvs}",
        )));
    }

    #[test]
    fn descriptions_and_enums() {
        passes(&add_on(
            "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: felixconfigurations.example.com}\n\
             spec: {versions: [{name: v1, storage: true, schema: {openAPIV3Schema: {enum: [iptables, ipvs], \
             description: 'For a KubeProxyConfiguration with mode: ipvs, or kube-proxy --proxy-mode=ipvs'}}}]}",
        ));
    }

    #[test]
    fn names_and_annotations() {
        let named =
            "metadata: {name: prod, labels: {proxy-mode: ipvs}, annotations: {was: 'mode: ipvs'}}";
        passes(
            &on_image("ubuntu-24.04")
                .replace("metadata: {name: prod}", named)
                .replace("name: prod", "name: ipvs"),
        );
    }

    #[test]
    fn comments() {
        passes_until(&proxy("# mode: ipvs"), ("# ", ""), RULE);
        passes_until(&proxy("mode: iptables # ipvs"), ("iptables # ", ""), RULE);
        passes_until(&cluster(&command("# kube-proxy --proxy-mode=ipvs")), ("# ", ""), RULE);
    }
}

mod static_pods {
    use super::*;

    const RULE: &str = "static-pod-api-ref";
    const MANIFEST: &str = "/etc/kubernetes/manifests/agent.yaml";

    #[test]
    fn manifests_that_the_kubelet_does_not_load() {
        for path in [
            "/var/lib/rancher/rke2/server/manifests/agent.yaml",
            "/var/lib/rancher/k3s/server/manifests/agent.yaml",
            "/etc/kubernetes/addons/agent.yaml",
        ] {
            passes_until(&cluster(&file(path, POD)), (path, MANIFEST), RULE);
        }
        passes(&add_on(POD));
    }

    #[test]
    fn an_ordinary_pod() {
        let marked = "{name: agent, annotations: {kubernetes.io/config.source: file}}";
        passes_until(&beside(POD), ("{name: agent}", marked), RULE);
    }

    #[test]
    fn kube_vip_as_a_daemon_set() {
        let add_on = "daemonset --inCluster | tee /var/lib/rancher/k3s/server/manifests/vip.yaml";
        let text = cluster(&command(&format!("kube-vip manifest {add_on}")));
        passes_until(&text, (add_on, &format!("pod --inCluster | tee {MANIFEST}")), RULE);
    }

    #[test]
    fn a_file_whose_content_comes_from_a_secret() {
        passes(&cluster(
            "files:\n- path: /etc/kubernetes/cloud.conf\n  contentFrom: {secret: {name: cloud, key: conf}}",
        ));
    }

    #[test]
    fn service_account_flags_and_a_host_path_named_like_a_secret() {
        let config = patch(
            "kube-apiserver.yaml",
            "spec:\n  containers: [{name: kube-apiserver, args: [--service-account-issuer=https://example.com]}]\n  \
             volumes: [{name: secret, hostPath: {path: /etc/secret}}]",
        );
        passes_until(
            &cluster(&config),
            ("hostPath: {path: /etc/secret}", "secret: {secretName: a}"),
            RULE,
        );
    }

    #[test]
    fn commands_that_test_for_a_manifest_or_swap_its_kubeconfig() {
        passes(&cluster(&command(&format!(
            "if [ -f {MANIFEST} ]; then\n  sed -i 's#path: /etc/kubernetes/admin.conf#path: /etc/kubernetes/super-admin.conf#' {MANIFEST}\nfi"
        ))));
    }
}

mod cgroups {
    use super::*;

    const RULE: &str = "cgroup-v1-image";

    #[test]
    fn systems_that_are_taken_for_v1() {
        for (image, older) in [
            ("ubuntu-22.04", "ubuntu-20.04"),
            ("debian-11", "debian-10"),
            ("AmazonLinux2023", "AmazonLinux"),
            ("windows-2004", "ubuntu-2004"),
        ] {
            passes_until(&on_image(image), (image, older), RULE);
        }
    }

    #[test]
    fn container_images_names_and_comments() {
        passes(&add_on(
            "apiVersion: apps/v1\nkind: DaemonSet\nmetadata: {name: gpu}\nspec: {template: {spec: {containers: \
             [{name: a, image: 'example.com/toolkit:v1.17-ubuntu20.04'}, {name: b, image: 'example.com/plugin:v0.17-ubi8'}]}}}",
        ));
        passes(&format!(
            "# imageName: centos-7\n{}",
            on_image("ubuntu-24.04").replace("name: prod", "name: rocky-8")
        ));
    }

    #[test]
    fn a_driver_is_not_a_hierarchy() {
        passes(&cluster(&file("/etc/containerd/config.toml", "SystemdCgroup = false")));
        let text = cluster(
            "joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {cgroup-driver: cgroupfs}}}",
        );
        let policies: Vec<_> =
            check(objects("test.yaml", &text), None).iter().map(|finding| finding.policy).collect();
        assert_eq!(policies, ["no-removed-flags"]);
    }

    #[test]
    fn settings_that_resemble_the_override() {
        let config = patch("kubeletconfiguration.yaml", "failCgroupV1: true\nfailSwapOn: false");
        passes_until(&cluster(&config), ("V1: true", "V1: false"), "cgroup-v1-override");
    }

    #[test]
    fn a_v1_image_below_the_release_that_refuses_it_is_no_error() {
        let worst = |version: &str| {
            let text = control_plane(version, "rocky-8", "format: cloud-config");
            check(objects("test.yaml", &text), None).iter().map(|finding| finding.level).max()
        };
        assert!(worst("v1.34.9") < Some(Level::Error));
        assert_eq!(worst("v1.35.0"), Some(Level::Error));
    }
}

mod skew {
    use super::*;

    fn errors(text: &str) -> Vec<&'static str> {
        let found = check(objects("test.yaml", text), None);
        found
            .iter()
            .filter(|finding| finding.level == Level::Error)
            .map(|finding| finding.rule)
            .collect()
    }

    fn with_pool(version: &str) -> String {
        on_image("ubuntu-24.04") + &pool(version, "format: cloud-config")
    }

    #[test]
    fn versions_of_other_things() {
        passes(&cluster("format: ignition\nignition: {version: '3.4'}"));
        for (api, kind, spec) in [
            (
                "bootstrap.cluster.x-k8s.io/v1alpha3",
                "TalosConfigTemplate",
                "{template: {spec: {talosVersion: v1.11}}}",
            ),
            (
                "infrastructure.cluster.x-k8s.io/v1beta1",
                "AzureMachineTemplate",
                "{template: {spec: {image: {computeGallery: {name: capi-ubun2-2404, version: 1.20.0}}}}}",
            ),
            (
                "helm.toolkit.fluxcd.io/v2",
                "HelmRelease",
                "{chart: {spec: {chart: cilium, version: 1.18.2}}}",
            ),
        ] {
            passes(&beside(&format!(
                "{{apiVersion: {api}, kind: {kind}, metadata: {{name: prod}}, spec: {spec}}}"
            )));
        }
    }

    #[test]
    fn workers_three_minors_behind() {
        assert_eq!(errors(&with_pool("v1.34.0")), [""; 0]);
        assert_eq!(errors(&with_pool("v1.33.0")), ["kubelet-too-old"]);
    }

    #[test]
    fn another_cluster_or_namespace_in_the_same_file() {
        let old = control_plane("v1.30.0", "ubuntu-24.04", "format: cloud-config")
            + &pool("v1.30.0", "format: cloud-config");
        passes(&beside(&old.replace("prod", "prod-old")));
        passes(&beside(&old.replace("metadata: {", "metadata: {namespace: old, ")));
    }

    #[test]
    fn a_placeholder_or_no_worker_version() {
        assert_eq!(errors(&with_pool("${KUBERNETES_VERSION}")), [""; 0]);
        passes(&with_pool("null"));
    }
}

mod metrics_and_storage {
    use super::*;

    fn api_service(group: &str, version: &str) -> String {
        beside(&format!(
            "apiVersion: apiregistration.k8s.io/v1\nkind: APIService\nmetadata: {{name: {version}.{group}}}\n\
             spec: {{group: {group}, version: {version}, service: {{name: adapter, namespace: monitoring}}}}"
        ))
    }

    #[test]
    fn other_metrics_groups_and_v1beta1_alone() {
        for prefix in ["custom.", "external."] {
            passes_until(
                &api_service(&format!("{prefix}metrics.k8s.io"), "v1"),
                (prefix, ""),
                "metrics-v1-alone",
            );
        }
        passes(&api_service("metrics.k8s.io", "v1beta1"));
        passes(&beside(
            "apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata: {name: v1.metrics.k8s.io}\n\
             rules: [{apiGroups: [metrics.k8s.io], resources: [pods], verbs: [get]}]",
        ));
    }

    #[test]
    fn several_served_versions_with_one_stored_or_with_no_status() {
        let definition = beside(
            "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: orders.example.com}\n\
             spec: {group: example.com, names: {plural: orders, kind: Order}, \
             versions: [{name: v1, served: true, storage: false}, {name: v2, served: true, storage: true}]}",
        );
        passes(&definition);
        passes_until(
            &(definition + "status: {storedVersions: [v2]}"),
            ("[v2]", "[v1, v2]"),
            "old-stored-version",
        );
    }

    #[test]
    fn a_migration_of_the_core_group() {
        let migration = beside(
            "apiVersion: storagemigration.k8s.io/v1\nkind: StorageVersionMigration\nmetadata: {name: all}\n\
             spec: {resource: {group: '', resource: secrets}}",
        );
        passes_until(&migration, ("secrets", "Secret"), "migration-resource-not-plural");
    }
}
