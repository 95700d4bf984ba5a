//! JSON gives the same objects when it is so long that it is skimmed, and its objects are packed.
#![no_main]

use serde_json::Value;
use upgrade_guard_manifests::{Input, Options, Source};

fn objects(text: String) -> Vec<Value> {
    let input = Input::read(vec![Source::new("input.json", text)], &Options::default());
    input.manifests().objects().iter().map(|object| object.value().clone()).collect()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(value) = serde_json::from_str::<Value>(text) else { return };
    // The last digit of a long fraction may differ after a second reading, and no rule reads one.
    let is_exact =
        serde_json::from_str::<Value>(&value.to_string()).is_ok_and(|again| again == value);
    if is_exact && !text.contains("${") && !value.to_string().contains("kustomize.config") {
        assert_eq!(objects(text.to_owned() + &" ".repeat(4 << 20)), objects(text.to_owned()));
    }
});
