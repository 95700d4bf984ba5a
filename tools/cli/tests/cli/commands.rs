//! Settings, exit statuses, and the small commands.

use crate::support::*;

fn at_1_34() -> Folder {
    Folder::new().with("a.yaml", cluster("v1.34.2") + &pool("md", "v1.34.2", "rocky-8"))
}

#[test]
fn the_target_and_fail_on_decide_the_status() {
    let folder = at_1_34();
    for (arguments, status) in [
        ("", 0),
        ("--fail-on warning", 1),
        ("--fail-on note", 1),
        ("--target 1.35", 1),
        ("--target v1.35.0 --fail-on never", 0),
    ] {
        for format in ["text", "json", "sarif", "junit", "github", "markdown"] {
            assert_eq!(
                folder.run(&format!("check --format {format} {arguments}")).status,
                status,
                "{format} {arguments}"
            );
        }
    }
    folder.run("check --target soon").assert_refused("soon");
}

#[test]
fn the_settings_file_takes_every_policy_s_settings() {
    let levels = |settings: &str, arguments| {
        at_1_34()
            .with(".upgrade-guard.yaml", settings)
            .check(arguments)
            .findings(&["/level", "/rule"])
    };
    assert_eq!(levels("targetVersion: \"1.35\"\ndenyNew: false\n", ""), ["error cgroup-v1-image"]);
    assert_eq!(levels("targetVersion: \"1.35\"\n", "--target 1.34"), ["warning cgroup-v1-image"]);
    assert_eq!(levels("levels: {cgroup-v1-image: off}\n", ""), [""; 0]);
    assert_eq!(levels("images: {\"rocky-*\": v2}\n", ""), [""; 0]);
}

#[test]
fn on_unverified_deny_fails_the_check() {
    let folder = Folder::new()
        .with("a.yaml", cluster("v1.35.2") + &pool("md", "v1.35.2", "golden-17"))
        .with(".deny.yaml", "onUnverified: deny\n");
    assert_eq!(folder.check("").status, 0);
    let denied = folder.check("--config .deny.yaml");
    assert_eq!(
        (denied.status, denied.findings(&["/level", "/denied"])),
        (1, vec!["unverified true".to_owned()])
    );
}

#[test]
fn a_wrong_setting_is_named_with_its_file() {
    for (settings, cause) in [
        ("targetVerison: \"1.35\"\n", "unknown setting \"targetVerison\""),
        ("levels: {cgroup-v1: off}\n", "unknown rule \"cgroup-v1\""),
        ("denyNew: maybe\n", "denyNew"),
        ("a: [\n", ".upgrade-guard.yaml:"),
    ] {
        let run = at_1_34().with(".upgrade-guard.yaml", settings).check("");
        run.assert_refused(cause);
        run.assert_refused(".upgrade-guard.yaml");
    }
}

#[test]
fn a_request_is_a_list_whose_items_name_their_files() {
    let run = at_1_34().with("etc/kubernetes/manifests/kms", POD_WITH_SECRET).run("request");
    let request = &run.json()["request"];
    assert_eq!(
        (run.status, request["operation"].as_str(), request["kind"]["kind"].as_str()),
        (0, Some("CREATE"), Some("List"))
    );
    let annotations = &request["object"]["items"][6]["metadata"]["annotations"];
    assert_eq!(annotations["upgrade-guard/source"], "etc/kubernetes/manifests/kms");
    assert_eq!(annotations["kubernetes.io/config.source"], "file");
}

#[test]
fn no_request_is_printed_for_a_part_of_the_input() {
    let folder =
        Folder::new().with("f/a.yaml", cluster("v1.36.0")).with("broken.yaml", "apiVersion: [");
    for (paths, named) in [("f broken.yaml", "broken.yaml"), ("f flete", "flete")] {
        let run = folder.run(&format!("request {paths}"));
        run.assert_refused(named);
        assert_eq!(run.stdout, "");
    }
    assert_eq!(folder.run("request f --old broken.yaml").json()["request"]["operation"], "UPDATE");
}

#[test]
fn every_rule_is_listed_and_explained() {
    let folder = Folder::new();
    let (rules, listing) = (folder.run("rules --json").json(), folder.run("rules").stdout);
    assert!(rules.as_array().unwrap().len() > 10);
    for rule in rules.as_array().unwrap() {
        let id = rule["id"].as_str().unwrap();
        assert!(listing.contains(id), "{id}");
        assert!(
            folder.run(&format!("explain {id}")).stdout.contains(rule["why"].as_str().unwrap()),
            "{id}"
        );
    }
    assert!(folder.run("explain no-ipvs").stdout.contains("denyNew"));
    folder.run("explain v1-image").assert_refused("did you mean cgroup-v1-image");
}

#[test]
fn version_and_completions() {
    let folder = Folder::new();
    assert_eq!(
        folder.run("--version").stdout,
        format!("upgrade-guard {}\n", env!("CARGO_PKG_VERSION"))
    );
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            folder.run(&format!("completions {shell}")).stdout.contains("all-contexts"),
            "{shell}"
        );
    }
}

#[test]
fn a_pipe_gets_no_colour_unless_it_asks() {
    assert!(!at_1_34().run("check").stdout.contains('\x1b'));
    assert!(
        at_1_34().run("check --color always").stdout.contains("mwarning[cgroup-v1-image]\x1b[")
    );
}
