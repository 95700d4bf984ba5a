//! Go templates, with their regular expressions and version ranges.
#![no_main]

use std::sync::LazyLock;

use serde_json::Value;
use upgrade_guard_rules::gotemplate::render;

static RECORDED: LazyLock<Value> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../shared/syntax/src/gotemplate/recorded.json")).unwrap()
});

libfuzzer_sys::fuzz_target!(|template: &str| {
    match render(template, &RECORDED["data"]) {
        Ok(text) if template.contains("{{") => assert!(text.len() <= 2 << 20),
        Ok(text) => assert_eq!(text, template),
        Err(error) => assert!(error.to_string().len() < 400, "an error quotes the template"),
    }
});
