//! Overlays repeat names. Each is judged with its own objects, and against its own past.

use crate::support::*;

const OLD_ERROR: &str = "cgroup-v1-image spec.template.spec.imageName";

const AUTOSCALER: &str = "---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web, namespace: shop}
spec: {minReplicas: 1}
";

const SERVER: &str = "---
apiVersion: apps/v1
kind: Deployment
metadata: {name: metrics-server, namespace: kube-system}
";

const CHART: &str = "---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: metrics-server, namespace: kube-system}
spec: {chart: {spec: {chart: metrics-server, version: 3.13.0}}}
";

fn api(version: &str) -> String {
    format!(
        "---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {{name: {version}.metrics.k8s.io}}
spec: {{group: metrics.k8s.io, version: {version}}}
"
    )
}

fn fleet(version: &str, image: &str) -> String {
    cluster(version) + &pool("md", version, image)
}

type Files<'a> = &'a [(&'a str, &'a str)];

fn folder(old: Files<'_>, new: Files<'_>) -> Folder {
    let sides = [("old", old), ("new", new)].into_iter();
    let files = sides.flat_map(|(side, files)| files.iter().map(move |file| (side, file)));
    files.fold(Folder::new(), |all, (side, (name, text))| all.with(&format!("{side}/{name}"), text))
}

/// The errors that fail the run.
fn failures(run: &Run) -> Vec<String> {
    let all = run.findings(&["/level", "/inBaseline", "/rule", "/path", "/file"]);
    let new: Vec<String> =
        all.iter().filter_map(|line| Some(line.strip_prefix("error null ")?.to_owned())).collect();
    assert_eq!(run.status, i32::from(!new.is_empty()), "{}", run.stderr);
    new
}

fn change(old: Files<'_>, new: Files<'_>) -> Vec<String> {
    failures(&folder(old, new).check("new --baseline old"))
}

#[test]
fn a_new_overlay_is_created_and_has_no_past() {
    let (healthy, broken) = (fleet("v1.35.1", "rocky-9"), fleet("v1.35.1", "rocky-8"));
    let ahead = fleet("v1.37.0", "rocky-9");
    let old = [("prod/a.yaml", &*healthy)];
    assert_eq!(change(&old, &[old[0], ("dev/a.yaml", &ahead)]), [""; 0]);
    let old = [("prod/a.yaml", &*broken)];
    assert_eq!(
        change(&old, &[old[0], ("dev/a.yaml", &broken)]),
        [format!("{OLD_ERROR} new/dev/a.yaml")]
    );
    let warned = fleet("v1.34.1", "rocky-8");
    let copied = folder(&[("a/x.yaml", &warned)], &[("a/x.yaml", &warned), ("b/x.yaml", &warned)]);
    assert_eq!(
        copied.check("new --baseline old").findings(&["/file", "/inBaseline"]),
        ["new/a/x.yaml true", "new/b/x.yaml null"]
    );
}

#[test]
fn a_moved_file_keeps_its_past() {
    let at = |version| fleet(version, "rocky-9");
    let broken = fleet("v1.35.1", "rocky-8");
    assert_eq!(change(&[("prod/a.yaml", &broken)], &[("live/b.yaml", &broken)]), [""; 0]);
    assert_eq!(
        change(&[("prod/a.yaml", &at("v1.35.1"))], &[("live/b.yaml", &at("v1.37.0"))]),
        ["skipped-minor spec.version new/live/b.yaml"]
    );
    let old = [("prod/a.yaml", &*at("v1.35.1")), ("test/a.yaml", &*at("v1.36.1"))];
    let new = [("eu/prod/a.yaml", &*at("v1.36.1")), ("eu/test/a.yaml", &*at("v1.37.1"))];
    assert_eq!(change(&old, &new), [""; 0]);
}

#[test]
fn a_bump_answers_only_for_the_pools_of_its_own_overlay() {
    let gpu = pool("gpu", "v1.33.6", "rocky-9");
    let bump = |pool_file: &str, control_plane: &str| {
        let staging = |version| cluster(version).replace("name: cp", control_plane);
        let others = [("prod/a.yaml", &*cluster("v1.35.1")), (pool_file, &*gpu)];
        change(
            &[others[0], others[1], ("staging/a.yaml", &staging("v1.36.1"))],
            &[others[0], others[1], ("staging/a.yaml", &staging("v1.37.1"))],
        )
    };
    assert_eq!(bump("prod/gpu.yaml", "name: cp"), [""; 0]);
    assert_eq!(bump("prod/gpu.yaml", "name: staging-cp"), [""; 0]);
    for own in ["staging/gpu.yaml", "base/gpu.yaml"] {
        let expected = format!("kubelet-too-old spec.template.spec.version new/{own}");
        assert_eq!(bump(own, "name: cp"), [expected]);
    }
}

#[test]
fn a_template_answers_only_for_the_pools_of_its_own_overlay() {
    let prod = cluster("v1.35.1") + &pool("md", "v1.35.1", "rocky-9");
    let prod = prod.replacen("name: md\n", "name: gpu\n", 1);
    let edit = |version| {
        let staging = |image| fleet(version, image);
        change(
            &[("prod/a.yaml", &prod), ("staging/a.yaml", &staging("rocky-9"))],
            &[("prod/a.yaml", &prod), ("staging/a.yaml", &staging("rocky-8"))],
        )
    };
    assert_eq!(edit("v1.34.1"), [""; 0]);
    assert_eq!(edit("v1.35.1"), [format!("{OLD_ERROR} new/staging/a.yaml")]);
}

#[test]
fn another_overlay_s_v1beta1_does_not_stand_in() {
    let (beta, v1) = (api("v1beta1") + SERVER, api("v1") + SERVER);
    let staging = ("staging/m.yaml", &*beta);
    let folder = folder(&[staging, ("prod/m.yaml", &beta)], &[staging, ("prod/m.yaml", &v1)]);
    let alone = "metrics-v1-alone spec.version new/prod/m.yaml";
    assert_eq!(failures(&folder.check("new")), [alone]);
    assert_eq!(
        failures(&folder.check("new --baseline old")),
        ["metrics-v1beta1-in-use metadata.name old/prod/m.yaml"]
    );
}

#[test]
fn a_base_or_another_part_of_the_cluster_does_stand_in() {
    let namespace = "---\n{apiVersion: v1, kind: Namespace, metadata: {name: kube-system}}\n";
    for (other, repeated) in [("base/m.yaml", SERVER), ("server/m.yaml", namespace)] {
        let new =
            [(other, &*(api("v1beta1") + repeated)), ("prod/m.yaml", &(api("v1") + repeated))];
        assert_eq!(failures(&folder(&[], &new).check("new")), [""; 0], "{other}");
    }
}

#[test]
fn a_deletion_is_judged_in_its_own_overlay() {
    let beta = api("v1beta1");
    let (prod, users) = (("prod/m.yaml", &*beta), ("prod/hpa.yaml", AUTOSCALER));
    let (staging, rest) = (("staging/m.yaml", &*beta), ("staging/x.yaml", SERVER));
    let old = [prod, users, staging, rest];
    let in_use = ["metrics-v1beta1-in-use metadata.name old/prod/m.yaml"];
    assert_eq!(change(&old, &[users, staging, rest]), in_use);
    assert_eq!(change(&old, &[users, ("staging/m.yaml", CHART), rest]), in_use);
    assert_eq!(change(&old, &[prod, users, rest]), [""; 0], "nothing in staging uses it");
    assert_eq!(change(&old, &[users, rest, ("metrics/m.yaml", &beta)]), [""; 0], "shared now");
    let apps = ("apps/hpa.yaml", AUTOSCALER);
    assert_eq!(change(&[prod, staging, rest, apps], &[prod, apps]), [""; 0], "staging is retired");
}

#[test]
fn a_chart_may_take_over_the_api_service() {
    let users = ("hpa.yaml", AUTOSCALER);
    let to =
        |chart: &str| change(&[users, ("m.yaml", &api("v1beta1"))], &[users, ("m.yaml", chart)]);
    assert_eq!(to(CHART), [""; 0]);
    assert_eq!(
        to(&CHART
            .replace("spec: {chart: {", "spec: {values: {apiService: {create: false}}, chart: {")),
        ["metrics-v1beta1-in-use metadata.name old/m.yaml"]
    );
}

#[test]
fn a_deleted_object_is_shown_in_its_old_file() {
    let users = ("web.yaml", AUTOSCALER);
    let run = folder(&[("a.yaml", &api("v1beta1")), users], &[users]).check("new --baseline old");
    assert_eq!(run.findings(&["/rule", "/file", "/line"]), ["metrics-v1beta1-in-use old/a.yaml 4"]);
}
