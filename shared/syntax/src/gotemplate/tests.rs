use serde_json::{Value, json};

use super::render;

/// Templates with what Go and Sprig make of them; `null` where Go fails.
const RECORDED: &str = include_str!("recorded.json");

fn recorded() -> (Value, Vec<(String, Option<String>)>) {
    let file: Value = serde_json::from_str(RECORDED).unwrap();
    (file["data"].clone(), serde_json::from_value(file["cases"].clone()).unwrap())
}

fn error(template: &str) -> String {
    render(template, &json!({"password": "hunter2"})).unwrap_err().to_string()
}

#[test]
fn gives_what_go_gives() {
    let (data, cases) = recorded();
    let wrong: Vec<_> = cases
        .iter()
        .map(|(template, expected)| (template, expected, render(template, &data)))
        .filter(|(_, expected, found)| expected.as_ref() != found.as_ref().ok())
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Helm, which recorded the other cases, runs with other options here than Cluster API does.
#[test]
fn a_missing_key_is_no_value_but_a_field_of_null_fails() {
    let data = json!({"null": null, "map": {}});
    for template in [
        "{{ .missing }}",
        "{{ .missing.a.b }}",
        "{{ .null }}",
        "{{ index .map `a` }}",
        "{{ (.null).a }}",
    ] {
        assert_eq!(render(template, &data).unwrap(), "<no value>", "{template}");
    }
    assert!(render("{{ .null.a }}", &data).is_err());
}

#[test]
fn an_unsupported_function_is_named_but_only_where_it_runs() {
    assert_eq!(
        error("{{ .password | sha256sum }}"),
        "template function `sha256sum`: not supported, or not with these arguments"
    );
    assert_eq!(render("{{ if false }}{{ sha256sum . }}{{ end }}ok", &json!({})).unwrap(), "ok");
    assert!(error(r#"{{ define "a" }}{{ end }}"#).contains("`define`"));
}

#[test]
fn errors_quote_no_data() {
    for template in [
        "{{ fail .password }}",
        "{{ semver .password }}",
        "{{ b64dec .password }}",
        "{{ fromJson .password }}",
        "{{ printf `%d` .password }}",
        "{{ regexFind (print .password `(`) `a` }}",
        "{{ .password.length }}",
    ] {
        assert!(!error(template).contains("hunter2"), "{template}");
    }
}

#[test]
fn work_depth_and_size_are_bounded() {
    let repeated =
        |body: &str| format!("{{{{ $x := `ab` }}}}{{{{ range until 9999 }}}}{body}{{{{ end }}}}");
    for (template, cause) in [
        (repeated("{{ range until 9999 }}{{ end }}"), "too many steps"),
        (repeated("{{ $x = print $x $x }}"), "too many steps"),
        (repeated("{{ $x = list $x $x }}"), "too many steps"),
        (repeated("{{ $x = list $x }}"), "too deeply"),
        (repeated("{{ $x = replace `` $x $x }}"), "2 MiB"),
        (repeated(&"a".repeat(300)), "2 MiB"),
        ("{{ repeat 999999999 `abc` }}".into(), "2 MiB"),
        ("{{ until 999999999 }}".into(), "2 MiB"),
        ("{{ regexMatch `(a+)+b` (repeat 999999 `a`) }}".into(), "too many steps"),
        ("{{ regexMatch `(a{999}){999}` `a` }}".into(), "not supported"),
        ("{{ regexMatch (repeat 9999 `(`) `a` }}".into(), "not supported"),
        ("{{ if 1 }}".repeat(9999), "too deeply"),
        (format!("{{{{ {} }}}}", "(".repeat(9999)), "too deeply"),
    ] {
        let found = error(&template);
        assert!(found.contains(cause), "{template:.80}: {found}");
    }
}

#[test]
fn no_cut_of_a_template_panics() {
    let (data, cases) = recorded();
    let mut rendered = 0;
    for (template, _) in cases {
        for (at, c) in template.char_indices().step_by(3) {
            let (before, after) = template.split_at(at);
            let without_one = [before, after.strip_prefix(c).unwrap()].concat();
            rendered += [before, &without_one].iter().filter(|t| render(t, &data).is_ok()).count();
        }
    }
    assert!(rendered > 100, "the cuts should not all fail to parse");
}

#[test]
fn a_map_that_another_name_may_share_is_not_changed() {
    for template in [
        r#"{{ $_ := set . "a" 1 }}"#,
        r#"{{ $a := dict }}{{ $b := $a }}{{ $_ := set $a "k" 1 }}{{ $b }}"#,
    ] {
        assert!(error(template).contains("may be shared"), "{template}");
    }
}
