//! The waPC entry points, which exist only in a module.

use kubewarden_policy_sdk::protocol_version_guest;
use kubewarden_policy_sdk::wapc_guest::{self, CallResult, register_function};

/// The rules make many small values. With this allocator they run faster than with Rust's default,
/// and the module is smaller.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// Registers the three functions that the engine calls. Use it through [`crate::export`].
pub fn register(validate: fn(&[u8]) -> CallResult, validate_settings: fn(&[u8]) -> CallResult) {
    register_function("validate", validate);
    register_function("validate_settings", validate_settings);
    register_function("protocol_version", protocol_version_guest);
}

/// Calls one of the engine's Kubernetes operations.
///
/// # Errors
/// The engine's text.
pub fn host_call(operation: &str, payload: &[u8]) -> Result<Vec<u8>, String> {
    wapc_guest::host_call("kubewarden", "kubernetes", operation, payload)
        .map_err(|error| error.to_string())
}
