//! What is read, skipped and refused, and the line at which a field is found. No rule takes part.
#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

use serde_json::json;
use upgrade_guard_manifests::{Config, Input, Located, Options, Report, Source, check};
use upgrade_guard_rules::{Finding, Level, Path, Place, common};

const MAP: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n";

fn read(text: &str) -> Input {
    Input::read(vec![Source::new("f.yaml", text)], &Options::default())
}

fn report(text: &str) -> Report {
    read(text).report(&Config::default(), Vec::new())
}

fn discovered(name: &str, text: impl Into<Vec<u8>>) -> Source {
    let mut source = Source::new(name, text);
    source.discovered = true;
    source
}

fn problems(report: &Report) -> Vec<(Option<usize>, &str)> {
    report.problems.iter().map(|problem| (problem.line, problem.cause.as_str())).collect()
}

/// Locates a field of the last object.
fn locate(input: &Input, path: &str, inner: Option<usize>) -> Located {
    let mut place = Place::new(input.manifests().objects().last().unwrap(), Path::dotted(path));
    place.line = inner;
    input
        .locate(vec![Finding::new(&common::UNREADABLE, Level::Note, place, String::new())])
        .remove(0)
}

#[test]
fn a_field_is_found_at_its_line() {
    let item = r#"{"apiVersion": "v1", "kind": "ConfigMap","#;
    for (case, text, inner, line) in [
        ("a later document", format!("# c\n---\n{MAP}---\n---\n{MAP}data:\n  x: 1\n"), None, 14),
        ("a field that is not written", format!("{MAP}data:\n  y: 1\n"), None, 5),
        ("a literal block", format!("{MAP}data:\n  x: |\n    one\n    two\n"), Some(2), 8),
        ("a block that starts empty", format!("{MAP}data:\n  x: |-\n\n    two\n"), Some(2), 8),
        ("a quoted string", format!("{MAP}data:\n  x: \"one\\ntwo\"\n"), Some(2), 6),
        ("a merge key", format!("{MAP}base: &b\n  x: 1\ndata:\n  <<: *b\n"), None, 6),
        (
            "a list",
            "kind: List\nitems:\n- {}\n- apiVersion: v1\n  kind: A\n  data:\n    x: 1\n".to_owned(),
            None,
            7,
        ),
        (
            "a JSON list",
            format!(
                "{{\"kind\": \"List\", \"items\": [\n{item} \"a\": 1}},\n{item}\n\t\"data\": {{\n\"x\": 1}}}}]}}"
            ),
            None,
            5,
        ),
        (
            "a JSON stream",
            format!("{item} \"a\": 1}}\n\n{item}\n\"data\": {{\"x\": 1}}}}\n"),
            None,
            4,
        ),
        ("after a masked placeholder", format!("{MAP}keys: [${{KEYS}}]\ndata:\n  x: 1\n"), None, 7),
        ("after a fragment", format!("{MAP}${{MORE}}\ndata:\n  x: 1\n"), None, 7),
    ] {
        let input = read(&text);
        assert!(input.problems().is_empty(), "{case}: {:?}", input.problems());
        let found = locate(&input, "data.x", inner);
        assert_eq!(found.line, Some(line), "{case}");
        assert_eq!(found.excerpt.as_deref(), text.lines().nth(line - 1), "{case}");
    }
}

#[test]
fn lines_and_excerpts_are_those_written_not_those_filled_in() {
    let variables = [("MORE", "a: 1\nb: 2\nc: 3"), ("TOKEN", "hunter2")]
        .map(|(k, v)| (k.to_owned(), v.to_owned()));
    let options = Options { variables: variables.into(), ..Options::default() };
    let input = Input::read(
        vec![Source::new("f", format!("{MAP}${{MORE}}\ndata:\n  x: ${{TOKEN}}\n"))],
        &options,
    );
    assert_eq!(input.manifests().objects()[0].text("data.x"), "hunter2");
    let found = locate(&input, "data.x", None);
    assert_eq!((found.line, found.excerpt.as_deref()), (Some(7), Some("  x: ${TOKEN}")));
}

#[test]
fn no_line_of_a_secret_is_shown() {
    let found = locate(
        &read("apiVersion: v1\nkind: Secret\nstringData:\n  x: hunter2\n"),
        "stringData.x",
        None,
    );
    assert_eq!((found.line, found.excerpt), (Some(4), None));
}

#[test]
fn unfilled_placeholders_stay_in_their_strings() {
    let input = read(&format!(
        "{MAP}data: {{keys: [${{KEYS}}, x-${{V//[.+]/-}}], ${{NAME}}: \"${{A/\\./-}}\"}}\n"
    ));
    let expected = json!({"keys": ["${KEYS}", "x-${V//[.+]/-}"], "${NAME}": "${A/\\./-}"});
    assert_eq!(input.manifests().objects()[0].get("data"), &expected);
}

#[test]
fn a_placeholder_that_stands_for_yaml_is_unverified() {
    let report = report(&format!("{MAP}${{MORE}}\n---\n${{CNI}}\n"));
    let found: Vec<_> =
        report.findings.iter().map(|finding| (finding.level, finding.line)).collect();
    assert_eq!(found, [(Level::Unverified, Some(5)), (Level::Unverified, Some(7))]);
    assert_eq!((report.summary.objects, report.problems.len()), (1, 0));
}

#[test]
fn the_shell_of_a_rendered_manifest_is_left_alone() {
    let dump = read(&format!("{MAP}  resourceVersion: \"12\"\nrun: echo ${{A:-b}} $$\n"));
    assert_eq!(dump.manifests().objects()[0].text("run"), "echo ${A:-b} $$");
    let default_breaks_yaml = read(&format!("{MAP}run: ${{A:-*}}\n"));
    assert_eq!(default_breaks_yaml.manifests().objects()[0].text("run"), "${A:-*}");
}

#[test]
fn a_broken_document_hides_no_other() {
    let report = report(&format!(
        "{MAP}---\napiVersion: v1\nkind: [\n---\n{MAP}---\nkind: Pod\nmetadata: {{name: a}}\n"
    ));
    assert_eq!(report.summary.objects, 2);
    let lines: Vec<_> = problems(&report).iter().map(|(line, _)| *line).collect();
    assert_eq!(lines, [Some(7), Some(14)]);
    assert!(report.problems[1].cause.contains("apiVersion"));
}

#[test]
fn a_no_break_space_is_named() {
    let report = report(&MAP.replace("apiVersion: ", "apiVersion:\u{A0}"));
    assert!(
        matches!(problems(&report)[..], [(Some(1), cause)] if cause.contains("no-break space"))
    );
}

#[test]
fn broken_json_is_named_as_json() {
    let report = report("{\n\"apiVersion\": \"v1\",\n\"kind\": \"Pod\"\n\"spec\": {}}");
    assert_eq!(problems(&report), [(Some(4), "not valid JSON: expected `,` or `}`")]);
}

#[test]
fn the_items_of_a_typed_list_get_their_type() {
    let input = read(
        r#"{"apiVersion": "apps/v1", "kind": "DaemonSetList", "items": [{"metadata": {"name": "a"}}]}"#,
    );
    let object = &input.manifests().objects()[0];
    assert_eq!((object.api_version(), object.kind()), ("apps/v1", "DaemonSet"));
}

#[test]
fn limits_are_refused_by_name() {
    let levels = (1..12).map(|n| format!("l{n}: &l{n} [{}]\n", format!("*l{}, ", n - 1).repeat(9)));
    let bomb = format!("{MAP}l0: &l0 [x]\n{}", levels.collect::<String>());
    for (text, cause) in [
        (bomb.clone(), "aliases expand"),
        (format!("{bomb}---\n").repeat(2000), "aliases expand"),
        (format!("{MAP}x: {}{}", "[".repeat(200), "]".repeat(200)), "nesting is deeper than 128"),
        (format!("{{\"apiVersion\": {}", "[".repeat(100_000)), "nesting is deeper than 128"),
    ] {
        let report = report(&text);
        assert_eq!(report.problems.len(), 1, "{cause}");
        assert!(report.problems[0].cause.contains(cause), "{:?}", report.problems);
    }
}

#[test]
fn other_yaml_of_a_repository_is_skipped_and_counted() {
    let mut chart = discovered("chart/templates/a.yaml", format!("{MAP}x: \"{{{{ .x }}}}\"\n"));
    chart.in_chart = true;
    let sources = vec![
        discovered("prod/a.yaml", MAP),
        chart,
        discovered("loose.yaml", format!("{{{{- if .Values.on }}}}\n{MAP}{{{{- end }}}}\n")),
        discovered(
            "prod/kustomization.yaml",
            "resources: [a.yaml]\npatches:\n- path: ../patches/b.yaml\n",
        ),
        discovered("patches/b.yaml", MAP),
        discovered("chart/Chart.yaml", "apiVersion: v2\nname: chart\n"),
        discovered("ops.yaml", "- op: add\n  path: /a\n"),
        discovered("tsconfig.json", "{\"a\": 1 // comment\n \"b\": 2}"),
        discovered("latin1.yaml", b"a: caf\xe9".as_slice()),
        discovered("empty.yaml", ""),
    ];
    let report = check(sources, &Options::default());
    assert_eq!(problems(&report), []);
    assert_eq!((report.summary.files, report.summary.objects, report.summary.skipped), (1, 1, 9));
}

#[test]
fn a_broken_manifest_is_not_taken_for_a_template() {
    let broken = format!("{MAP}name: '{{{{ ds.meta_data.hostname }}}}'\n  bad: indent\n");
    let report = check(vec![discovered("a.yaml", broken)], &Options::default());
    assert_eq!((report.problems.len(), report.summary.skipped), (1, 0));
}

#[test]
fn pods_are_marked_static_by_folder_or_option() {
    for (name, static_pods, marked) in [
        ("image/etc/kubernetes/manifests/etcd.yaml.bak", false, true),
        ("/var/lib/rancher/rke2/agent/pod-manifests/a.yaml", false, true),
        ("kubernetes/manifests/a.yaml", false, false),
        ("etc/kubernetes/manifests/old/a.yaml", false, false),
        ("a.yaml", true, true),
    ] {
        let options = Options { static_pods, ..Options::default() };
        let input = Input::read(vec![Source::new(name, "apiVersion: v1\nkind: Pod\n")], &options);
        let mark = input.manifests().objects()[0].annotation("kubernetes.io/config.source");
        assert_eq!(mark, marked.then_some("file"), "{name}");
    }
}

#[test]
fn a_large_set_is_judged_as_a_small_one_is() {
    let examples =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/fleet")).unwrap();
    let source = |path: std::path::PathBuf| {
        Source::new(path.to_str().unwrap(), std::fs::read(&path).unwrap())
    };
    let small: Vec<Source> = examples.map(|entry| source(entry.unwrap().path())).collect();
    let large = [small.clone(), vec![discovered("notes.yaml", "# a\n".repeat(2 << 20))]].concat();
    let [small, large] = [small, large].map(|sources| check(sources, &Options::default()));
    assert!(small.summary.error > 0);
    assert_eq!(json!([large.findings, large.inventory]), json!([small.findings, small.inventory]));
}

#[test]
fn large_json_gives_the_objects_and_the_problems_that_small_json_does() {
    for (text, objects, faults) in [
        (r#"[{"kind": "sample"}, [{"apiVersion": "v1", "kind": "A"}], 1]"#, 1, 0),
        (
            r#"{"items": [{"metadata": {"name": "a"}}], "apiVersion": "v1", "kind": "PodList"}"#,
            1,
            0,
        ),
        (r#"{"a": 1} {"machine": {"kubelet": {}}}"#, 1, 0),
        (r#"{"kind": "B", "apiVersion": "v1", "kind": "A"}"#, 1, 0),
        (r#"{"kind": "List", "items": 1}"#, 0, 1),
        (r#"[{"kind": "A", "metadata": {"name": "a"}}]"#, 0, 1),
        (r#"{"apiVersion": "v1", "kind": "A"} {"kind": "#, 1, 1),
    ] {
        let read =
            |text: String| Input::read(vec![discovered("f.json", text)], &Options::default());
        let [small, large] = [text.to_owned(), " ".repeat(1 << 20) + text].map(read);
        let values = |input: &Input| {
            json!(input.manifests().objects().iter().map(|it| it.value()).collect::<Vec<_>>())
        };
        assert_eq!(values(&large), values(&small), "{text}");
        assert_eq!(
            (large.manifests().objects().len(), large.problems().len()),
            (objects, faults),
            "{text}"
        );
    }
}

#[test]
fn a_key_that_replaces_another_is_unverified_at_its_line() {
    let lines = |text: &str| -> Vec<_> {
        report(text).findings.iter().map(|it| (it.rule, it.level, it.line)).collect()
    };
    assert_eq!(
        lines(&format!("{MAP}data:\n  x: a\n  y: b\n  x: c\n")),
        [("unreadable-input", Level::Unverified, Some(8))]
    );
    assert_eq!(lines(&format!("{MAP}base: &b {{x: a}}\ndata:\n  <<: *b\n  x: c\n")), []);
    assert_eq!(lines(&format!("replicas: 1\nreplicas: 2\n---\n{MAP}")), []);
}
