use super::Cgroup::{Host, Unknown, V1, V2, Windows};
use super::*;

/// The system, its hierarchy, whether that is confirmed, and names that must read so.
type Case = (&'static str, Cgroup, bool, &'static [&'static str]);

fn check(cases: &[Case]) {
    let mut wrong = Vec::new();
    for &(system, cgroup, confirmed, names) in cases {
        for name in names {
            let found = identify(name).map(|os| (os.name, os.cgroup, os.confirmed));
            if found != Some((system.to_owned(), cgroup, confirmed)) {
                wrong.push(format!("{name}: {found:?}, not {system}, {cgroup:?}, {confirmed}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn check_unknown(names: &[&str]) {
    for name in names {
        assert_eq!(identify(name).map_or(Unknown, |os| os.cgroup), Unknown, "{name}");
    }
}

#[test]
#[rustfmt::skip]
fn ubuntu_and_debian_images() {
    check(&[
        ("Ubuntu 26.04", V2, true, &[
            "ubuntu-resolute-26.04-amd64-server-20220404",
            "ubuntu-os-cloud/ubuntu-2604-resolute-amd64-v20221018",
        ]),
        ("Ubuntu 24.04", V2, true, &[
            "ubuntu-24.04", "ubuntu-2404-kube-v1.36.0", "ubuntu-24.04-server-cloudimg-amd64.img",
            "/root/.oldroot/nfs/images/Ubuntu-2404-noble-amd64-base.tar.zst",
            "UBUNTU_24.04_NODE_IMAGE_K8S_v1.36.2-raw.img", "capi-ubun2-2404",
            "Canonical:ubuntu-24_04-lts:server:24.04.202606060", "capa-ami-ubuntu-24.04-v1.33.0-1720041804",
        ]),
        ("Ubuntu 22.04", V2, true, &[
            "ubuntu-22.04", "ubuntu-2204-kube-v1.30.0", "ubuntu-2204-gen2", "ubuntu-2204.qcow2",
            "cluster-api-ubuntu-2204-v1-35-5-nightly", "ubuntu22", "rke2-ubuntu-22.04",
            "099720109477/ubuntu/images/hvm-ssd/ubuntu-jammy-22.04-arm64-server-20260714",
        ]),
        ("Ubuntu 21.10", V2, true, &["ubuntu-21.10"]),
        ("Ubuntu 21.04", V1, true, &["ubuntu-21.04"]),
        ("Ubuntu 20.04", V1, true, &[
            "ubuntu-20.04", "ubuntu-2004-kube-v1.26.2", "ubuntu-os-cloud/ubuntu-2004-focal-v20240607",
            "Canonical:0001-com-ubuntu-server-focal:20_04-lts-gen2:20.04.202505200",
            "Ubuntu-2004-focal-64-minimal.tar.gz", "ubuntu-20-04-2024-01-15", "ubuntu-minimal-2004-lts",
        ]),
        ("Ubuntu 18.04", V1, true, &[
            "ubuntu-1804-kube-v1.17.3", "k8s-1dot18dot8-ubuntu-1804", "family/capi-ubuntu-1804-k8s-v1-19",
            "bionic-server-cloudimg-amd64.img", "Canonical:UbuntuServer:18.04-LTS:latest",
        ]),
        ("Debian 9", V1, true, &["kope.io/k8s-1.17-debian-stretch-amd64-hvm-ebs-2021-02-05"]),
        ("Debian 10", V1, true, &["debian-10-buster-v20240417", "Debian-1013-buster-amd64-base"]),
        ("Debian 11", V2, true, &["debian-11-bullseye-v20250101", "debian-11"]),
        ("Debian 12", V2, true, &["debian-12-bookworm-v20250101", "debian-12", "Debian-1208-bookworm-amd64-base"]),
        ("Debian 13", V2, true, &["debian-13-trixie-v20260101"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn enterprise_linux_images() {
    check(&[
        ("CentOS 7", V1, true, &["centos-7", "CentOS-79-64-minimal", "CentOS-7-x86_64-GenericCloud-2009.qcow2"]),
        ("CentOS 9", V2, true, &["centos-9", "CentOS-90-stream-amd64-base.tar.gz", "CENTOS_9_NODE_IMAGE_K8S_v1.30.0"]),
        ("CentOS Stream 8", V1, true, &["centos-stream-8"]),
        ("CentOS Stream 9", V2, true, &["centos-stream-9", "CentOS-Stream-GenericCloud-9-latest.x86_64.qcow2"]),
        ("CentOS Stream 10", V2, true, &["centos-streams10"]),
        ("Red Hat Enterprise Linux 7", V1, true, &["rhel-7"]),
        ("Red Hat Enterprise Linux 8", V1, true, &["rhel-8", "RHEL-8.10.0_HVM-20240514-x86_64-76-Hourly2-GP3", "rhel84"]),
        ("Red Hat Enterprise Linux 9", V2, true, &["rhel-9"]),
        ("Rocky Linux 8", V1, true, &[
            "rocky-8", "rockylinux-8-kube-v1.30.4", "rockylinux-8-kube-v1.23.3-kvm.qcow2.bz2",
            "Rocky-8-ec2-8.6-20220515.0.x86_64", "rocky-linux-8-optimized-gcp-v20240611",
            "Rocky-810-amd64-base.tar.gz", "ROCKY8",
        ]),
        ("Rocky Linux 9", V2, true, &["rockylinux-9", "Rocky-95-amd64-base.tar.gz"]),
        ("Rocky Linux 10", V2, true, &["Rocky-10-EC2-Base-10.0-20250609.1.x86_64", "Rocky-1000-amd64-base", "Rocky-101-amd64-base"]),
        ("AlmaLinux 8", V1, true, &["alma-8", "Alma-89-amd64-base.tar.gz"]),
        ("AlmaLinux 9", V2, true, &["alma-9", "almalinux-9"]),
        ("Oracle Linux 8", V1, true, &["OL8U10_x86_64-kvm-b237.qcow2"]),
        ("Oracle Linux 9", V2, true, &["oracle-linux-9"]),
        ("Fedora 30", V1, true, &["fedora-30"]),
        ("Fedora 31", V2, true, &["Fedora-Cloud-Base-31-1.9.x86_64.qcow2"]),
        ("Fedora 41", V2, true, &["fedora-41"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn other_images() {
    check(&[
        ("Amazon Linux 2", V1, true, &[
            "amazon-2", "AmazonLinux", "AmazonLinuxGPU", "AL2_x86_64", "AL2_ARM_64",
            "amzn2-ami-hvm-2.0.20240101.0-x86_64-gp2", "amazon-eks-node-1.29-v20240202",
        ]),
        ("Amazon Linux 2023", V2, true, &[
            "amazon-2023", "AmazonLinux2023", "AmazonLinux2023GPU", "AL2023_x86_64_STANDARD",
            "al2023-ami-2023.6.20250115.0-kernel-6.1-x86_64", "amazon-eks-node-al2023-x86_64-standard-1.33-v20250620",
        ]),
        ("Bottlerocket", V2, false, &["BOTTLEROCKET_x86_64"]),
        ("Bottlerocket for Kubernetes 1.25", V1, false, &["bottlerocket-aws-k8s-1.25-x86_64-v1.26.1"]),
        ("Flatcar 4459", V2, true, &["flatcar-stable-4459.2.4-kube-v1.36.0"]),
        ("Flatcar 3139", V2, true, &["flatcar-stable-3139.2.3-kube-v1.23.5"]),
        ("Flatcar 2969", V2, true, &["flatcar-alpha-2969.0.0"]),
        ("Flatcar 2905", V1, true, &["flatcar-stable-2905.2.6"]),
        ("Flatcar", V2, false, &[
            "flatcar-stable", "flatcar_production_openstack_image", "flatcar-container-linux-corevm-amd64",
            "flatcar-2025.1.15",
        ]),
        ("Container-Optimized OS 65", V1, true, &["cos-cloud/cos-stable-65-10323-99-0"]),
        ("Container-Optimized OS 97", V2, true, &["cos-97-lts"]),
        ("Azure Linux 2", V1, false, &["mariner-2"]),
        ("Azure Linux 3", V2, false, &["capi-azurelinux-3", "azurelinux-3-gen2"]),
        ("Photon OS 3", Unknown, false, &["photon-3"]),
        ("Photon OS 4", Unknown, false, &["photon-4"]),
        ("Photon OS 5", Unknown, false, &["photon-5", "photon-5-kube-v1.30.0"]),
        ("openEuler 24.03", V1, true, &["openeuler-2403"]),
        ("Alibaba Cloud Linux 3, container build", V2, true, &["aliyun_3_x64_20G_container_optimized_alibaba_20251215"]),
        ("Alibaba Cloud Linux 3", Unknown, false, &["aliyun_3_x64_20G_alibase_20251215"]),
        ("openSUSE Leap 15", Unknown, false, &["opensuse-15", "opensuse-15-1.30.2", "opensuse-15-1-30-2"]),
        ("openSUSE Leap 15.5", V1, false, &["Opensuse-1505-amd64-base.tar.gz", "openSUSE-Leap-15.5"]),
        ("SUSE Linux Enterprise Server 15 SP6", V2, false, &["suse-sles-15-sp6-v20250101", "sles15sp6"]),
        ("Talos", V2, true, &["talos", "talos-v1.34.0"]),
        ("Windows 2022", Windows, true, &["capi-win-2022-containerd", "WINDOWS_CORE_2022_x86_64"]),
        ("Windows 2019", Windows, true, &["windows-2019-containerd-gen1"]),
        ("Windows", Windows, true, &["windows-2004"]),
        ("a container image", Host, true, &["kindest/node:v1.34.0", "rke2-ubuntu:20.04", "docker.io/rancher/k3s:v1.30.2-k3s1"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn what_nodes_report() {
    check(&[
        ("Ubuntu 22.04", V2, true, &["Ubuntu 22.04.5 LTS"]),
        ("Ubuntu 20.04", V1, true, &["Ubuntu 20.04.6 LTS"]),
        ("Debian 12", V2, true, &["Debian GNU/Linux 12 (bookworm)"]),
        ("Debian 10", V1, true, &["Debian GNU/Linux 10 (buster)"]),
        ("Red Hat Enterprise Linux 8", V1, true, &["Red Hat Enterprise Linux 8.10 (Ootpa)"]),
        ("Red Hat Enterprise Linux 7", V1, true, &["Red Hat Enterprise Linux Server 7.9 (Maipo)"]),
        ("Rocky Linux 9", V2, true, &["Rocky Linux 9.4 (Blue Onyx)"]),
        ("AlmaLinux 8", V1, true, &["AlmaLinux 8.10 (Cerulean Leopard)"]),
        ("CentOS 7", V1, true, &["CentOS Linux 7 (Core)"]),
        ("CentOS Stream 9", V2, true, &["CentOS Stream 9"]),
        ("Oracle Linux 8", V1, true, &["Oracle Linux Server 8.10"]),
        ("Amazon Linux 2", V1, true, &["Amazon Linux 2"]),
        ("Amazon Linux 2023", V2, true, &["Amazon Linux 2023.6.20250115", "Amazon Linux 2023.10.20260105"]),
        ("SUSE Linux Enterprise Server 12 SP5", V1, true, &["SUSE Linux Enterprise Server 12 SP5"]),
        ("SUSE Linux Enterprise Server 15 SP5", V1, false, &["SUSE Linux Enterprise Server 15 SP5"]),
        ("openSUSE Leap 15.6", V2, false, &["openSUSE Leap 15.6"]),
        ("openSUSE Tumbleweed", V2, true, &["openSUSE Tumbleweed"]),
        ("SUSE Linux Micro 5.5", V1, false, &["SUSE Linux Enterprise Micro 5.5"]),
        ("SUSE Linux Micro 6.0", V2, false, &["SUSE Linux Micro 6.0"]),
        ("Flatcar 4081", V2, true, &["Flatcar Container Linux by Kinvolk 4081.2.0 (Oklo)"]),
        ("Fedora 41", V2, true, &["Fedora Linux 41 (Server Edition)"]),
        ("Fedora CoreOS 41", V2, false, &["Fedora CoreOS 41.20250105.3.0"]),
        ("Talos 1.11", V2, true, &["Talos (v1.11.2)"]),
        ("Bottlerocket for Kubernetes 1.31", V2, false, &["Bottlerocket OS 1.32.0 (aws-k8s-1.31)"]),
        ("Container-Optimized OS", Unknown, false, &["Container-Optimized OS from Google"]),
        ("Photon OS", Unknown, false, &["VMware Photon OS/Linux"]),
        ("Azure Linux", Unknown, false, &["CBL-Mariner/Linux"]),
        ("Azure Linux 3", V2, false, &["Microsoft Azure Linux 3.0"]),
        ("Alpine Linux 3.18", V1, false, &["Alpine Linux v3.18"]),
        ("Alpine Linux 3.20", V2, false, &["Alpine Linux v3.20"]),
        ("Windows 2022", Windows, true, &["Windows Server 2022 Datacenter"]),
        ("a container image", Host, true, &["K3s v1.30.2+k3s1"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn paths_and_urls_are_read_by_their_file_name() {
    check(&[
        ("Rocky Linux 8", V1, true, &[
            "/dc1/vm/ubuntu/rocky-8-kube-v1.34.1",
            "https://debian12.example.com/images/Rocky-810-amd64-base.tar.gz?sig=al2-ubuntu-2404",
            "/galleries/fleet/images/rocky-8/versions/1.34.1",
            "rocky-8-kube-${KUBERNETES_VERSION}",
        ]),
        ("Ubuntu 24.04", V2, true, &["/dc1/vm/stretch-cluster/ubuntu-2404", "amazon/ubuntu-2404"]),
        // A folder or a lone codename is a hint, which must not refuse an upgrade.
        ("CentOS 7", V1, false, &["/dc1/vm/centos-7/golden"]),
        ("Debian 9", V1, false, &["stretch-cluster-node"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn opaque_names_are_unknown() {
    check_unknown(&[
        "", "centos-updated.qcow2", "ubuntu.qcow2", "CUSTOM", "ami-0a12b2004c1804d8e", "114690387",
        "0b7c2004-1804-4a12-8e08-2204c0ffee00", "snapshot-7al2", "darwin-2019", "cosmos-65", "ubi8",
        "${UBUNTU_2004_IMAGE}", "rocky-{{ .release }}-8", "übuntu-20.04", "rocky-99999999999999999999",
    ]);
    assert_eq!(identify(&"rocky-8-".repeat(100_000)), None);
}

#[test]
#[rustfmt::skip]
fn dates_sizes_and_kubernetes_versions_are_not_releases() {
    check_unknown(&[
        "ubuntu-20200404", "ubuntu-2024-05-01", "ubuntu-20-04-2025", "ubuntu-20-11", "ubuntu-kube-2004",
        "ubuntu-1.20.4", "ubuntu-v1.18.04", "ubuntu-16gb", "ubuntu-21", "rocky-0815", "rocky-8cpu",
        "rocky-1.30", "rocky-v8", "debian-130", "debian-64", "debian-10-11-2025", "centos-1804",
        "amazon-2023-05-01", "mariner-1.30", "fedora-1.30", "alpine-1.3.2",
    ]);
}

#[test]
fn a_name_that_contradicts_itself_is_unknown() {
    for name in [
        "centos-7-to-rocky-9",
        "ubuntu-focal-22.04",
        "rocky-8/rocky-9",
        "Debian-1208-buster-amd64-base",
        "ubuntu-replaces-centos7",
    ] {
        assert_eq!(identify(name), None, "{name}");
    }
}

#[test]
fn kernels() {
    for (name, kernel, nftables) in [
        ("rocky-8", Some((4, 18)), Some(false)),
        ("rocky-9", Some((5, 14)), Some(true)),
        ("debian-11", Some((5, 10)), Some(false)),
        ("debian-12", Some((6, 1)), Some(true)),
        ("ubuntu-18.04", None, Some(false)),
        ("ubuntu-20.04", None, None),
        ("ubuntu-22.04", None, Some(true)),
        ("oracle-linux-8", None, None),
        ("amazon-2", None, None),
    ] {
        let os = identify(name).unwrap();
        assert_eq!((os.kernel, os.nftables), (kernel, nftables), "{name}");
    }
}

#[test]
fn newer_releases_cannot_boot_v1() {
    for (last_with, first_without) in [
        ("rocky-9", "rocky-10"),
        ("fedora-42", "fedora-43"),
        ("talos-v1.9.5", "talos-v1.10.0"),
        ("ubuntu-25.10", "ubuntu-26.04"),
    ] {
        assert!(identify(last_with).unwrap().v1_possible, "{last_with}");
        assert!(!identify(first_without).unwrap().v1_possible, "{first_without}");
    }
}
