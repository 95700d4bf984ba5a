use serde_json::json;

use super::*;
use crate::Path;

fn one(text: &str) -> Value {
    load(text).unwrap().remove(0).value
}

#[test]
fn scalars_are_yaml_1_1() {
    assert_eq!(
        one(
            "[no, Off, n, yes, 'no', !!str no, nO, ~, 0644, 0x10, 1_000, -3, 0, 1.5, 1.30, 1.2.3, 08]"
        ),
        json!([
            false, false, false, true, "no", "no", "nO", null, 420, 16, 1000, -3, 0, 1.5, "1.30",
            "1.2.3", 8
        ])
    );
}

#[test]
fn merge_keys_yield_to_the_map_and_to_earlier_maps() {
    let value = one("a: &a {p: 1, q: 1}\nb: &b {q: 2, r: 2}\nc: {p: 0, <<: [*a, *b]}");
    assert_eq!(value["c"], json!({"p": 0, "q": 1, "r": 2}));
}

#[test]
fn fields_and_lines_of_literal_blocks_are_located() {
    let text = "---\na: 1\n---\nfiles:\n- path: /x\n  content: |\n    one\n    two\n- content: |\n\n    two\n- content: \"a\\nb\"\n";
    let marks = load_marked(text).unwrap().remove(1).marks;
    let content = |index| marks.locate(&Path::dotted("files").index(index).key("content"));
    assert_eq!(content(0).line_of(None), 6);
    assert_eq!(content(0).line_of(Some(2)), 8);
    assert_eq!(content(1).line_of(Some(2)), 11);
    assert_eq!(content(2).line_of(Some(2)), 12);
    assert_eq!(marks.locate(&Path::dotted("files").index(0).key("absent")).line, 5);
}

#[test]
fn a_fault_names_its_line() {
    assert_eq!(load("a: 1\nb: c: d\n").unwrap_err().line, 2);
}

#[test]
fn nesting_stops_at_the_limit() {
    let nested = |levels| format!("{}{}", "[".repeat(levels), "]".repeat(levels));
    assert!(load(&nested(128)).is_ok());
    assert!(load(&nested(129)).unwrap_err().cause.contains("deeper than 128"));
    let through_alias =
        format!("a: &a {}\nb: {}*a{}", nested(100), "[".repeat(100), "]".repeat(100));
    assert!(load(&through_alias).unwrap_err().cause.contains("deeper than 128"));
}

#[test]
fn an_alias_bomb_and_a_cycle_are_refused() {
    let mut bomb = "a0: &a0 [x, x]\n".to_owned();
    for level in 1..40 {
        bomb += &format!("a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1);
    }
    assert!(load(&bomb).unwrap_err().cause.contains("aliases expand"));
    assert!(load("&a [*a]").unwrap_err().cause.contains("alias"));
}
