//! Without rendering, an error that a skipped kustomize patch would take away is unverified. Any other stays.

use crate::support::*;

const WHAT: &[&str] = &["/level", "/rule", "/path"];
const TOO_NEW: &str = "kubelet-too-new spec.template.spec.version";

fn patch(name: &str, spec: &str) -> String {
    format!(
        "{{apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane, metadata: {{name: {name}}}, spec: {{{spec}}}}}"
    )
}

/// A base at 1.35, and an overlay that adds a pool at 1.36.
fn overlay(patches: &str) -> Folder {
    Folder::new()
        .with("f/base/kustomization.yaml", "resources: [cluster.yaml]\n")
        .with("f/base/cluster.yaml", cluster("v1.35.4"))
        .with("f/prod/kustomization.yaml", format!("resources: [../base, gpu.yaml]\n{patches}\n"))
        .with("f/prod/gpu.yaml", pool("gpu", "v1.36.2", "rocky-9"))
}

fn by_file(text: &str) -> Folder {
    overlay("patches: [{path: p.yaml}]").with("f/prod/p.yaml", text)
}

#[test]
fn a_patch_of_any_form_that_takes_the_error_away_makes_it_unverified() {
    let bump = patch("cp", "version: v1.36.2");
    let operations = "[{op: replace, path: /spec/version, value: v1.36.2}]";
    let target = "target: {kind: KubeadmControlPlane, name: c.*}";
    for folder in [
        by_file(&bump),
        overlay(&format!("patchesStrategicMerge: ['{bump}']")),
        overlay(&format!("patches: [{{{target}, patch: '{operations}'}}]")),
        overlay(&format!("patchesJson6902: [{{{target}, path: p.yaml}}]"))
            .with("f/prod/p.yaml", operations),
        overlay("components: [../next]")
            .with("f/next/kustomization.yaml", format!("patches: [{{patch: '{bump}'}}]")),
    ] {
        let run = folder.check("f --no-render");
        assert_eq!((run.status, run.findings(WHAT)), (0, vec![format!("unverified {TOO_NEW}")]));
    }
}

#[test]
fn a_patch_that_leaves_the_error_excuses_nothing() {
    let elsewhere = format!(
        "resources: [../base]\npatches: [{{patch: '{}'}}]",
        patch("cp", "version: v1.36.2")
    );
    for folder in [
        by_file(&patch("cp", "replicas: 5")),
        by_file(&patch("cp", "version: v1.35.9")),
        by_file(&patch("other", "version: v1.36.2")),
        overlay("").with("f/staging/kustomization.yaml", elsewhere),
    ] {
        let run = folder.check("f --no-render");
        assert_eq!((run.status, run.findings(WHAT)), (1, vec![format!("error {TOO_NEW}")]));
    }
}

#[test]
fn an_error_of_a_base_stays_while_one_overlay_builds_it() {
    let repair = "resources: [../base]\npatches:\n- target: {kind: HCloudMachineTemplate}\n  \
                  patch: '[{op: add, path: /spec/template/spec/imageName, value: rocky-9}]'\n";
    let folder = Folder::new()
        .with("base/kustomization.yaml", "resources: [a.yaml]\n")
        .with("base/a.yaml", cluster("v1.35.4") + &pool("md", "v1.35.4", "rocky-8"))
        .with("prod/kustomization.yaml", repair);
    let image = "cgroup-v1-image spec.template.spec.imageName";
    assert_eq!(folder.check("--no-render").findings(WHAT), [format!("unverified {image}")]);
    let folder = folder.with("dev/kustomization.yaml", "resources: [../base]\n");
    assert_eq!(folder.check("--no-render").findings(WHAT), [format!("error {image}")]);
}

#[test]
fn the_doubt_holds_against_a_baseline_and_obeys_on_unverified() {
    let folder = by_file(&patch("cp", "version: v1.36.2"))
        .with("old/base/cluster.yaml", cluster("v1.35.4"))
        .with("deny.yaml", "onUnverified: deny\n")
        .with("ignore.yaml", "onUnverified: ignore\n");
    for paths in ["f --no-render", "f --no-render --baseline old"] {
        let run = folder.check(paths);
        assert!(run.status == 0 && run.stdout.contains("patch in f/prod/p.yaml"), "{}", run.stdout);
        assert_eq!(folder.check(&format!("{paths} --config deny.yaml")).status, 1);
        assert_eq!(folder.check(&format!("{paths} --config ignore.yaml")).findings(WHAT), [""; 0]);
    }
}

#[test]
fn a_target_matches_what_kustomize_would_match() {
    let level = |target: &str| {
        let patch = "patch: '[{op: replace, path: /spec/version, value: v1.36.2}]'";
        overlay(&format!("patches: [{{target: {{kind: KubeadmControlPlane, {target}}}, {patch}}}]"))
            .check("f --no-render")
            .findings(&["/level"])
            .concat()
    };
    for target in
        ["name: '(dev|staging)-.*'", "name: c", "labelSelector: 'env in (dev)'", "version: v1beta1"]
    {
        assert_eq!(level(target), "error", "{target}");
    }
    assert_eq!(level("name: '(dev|c).'"), "unverified");
}
