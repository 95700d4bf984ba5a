//! `upgrade-guard request`: manifests as the admission request that kwctl takes.

use std::io::Write;

use serde_json::{Value, json};
use upgrade_guard_manifests::{Config, Input};

use crate::args::Request;
use crate::baseline;
use crate::input::Reader;
use crate::outcome::{self, Failure, Status};

pub fn run(args: &Request, out: &mut dyn Write) -> Result<Status, Failure> {
    let reader = Reader::new(&args.files, &Config::default())?;
    let old = baseline::read(&args.old, &reader, &args.old_variables)?;
    let new = reader.read()?;
    // A module would accept the part that was read, and a pipeline would take that for a pass.
    if new.problems().is_empty() {
        serde_json::to_writer(&mut *out, &review(&new, old.as_ref().map(|old| &old.input)))?;
        writeln!(out)?;
    }
    Ok(outcome::status(new.problems(), false))
}

fn review(new: &Input, old: Option<&Input>) -> Value {
    let list =
        |input: &Input| json!({"apiVersion": "v1", "kind": "List", "items": input.list_items()});
    json!({
        "apiVersion": "admission.k8s.io/v1",
        "kind": "AdmissionReview",
        "request": {
            "uid": "00000000-0000-0000-0000-000000000000",
            "kind": {"group": "", "version": "v1", "kind": "List"},
            "resource": {"group": "", "version": "v1", "resource": "lists"},
            "operation": if old.is_some() { "UPDATE" } else { "CREATE" },
            "userInfo": {"username": "upgrade-guard"},
            "object": list(new),
            "oldObject": old.map(list),
        },
    })
}
