//! The Kubewarden side of every policy, written once: the request, look-ups, the verdict.
//!
//! Replies are the types of Kubewarden's SDK. The request is read here instead, and lazily: the
//! SDK's type loses the resource name, quotes the payload in its errors, and builds every object.

mod cursor;
#[cfg(target_arch = "wasm32")]
pub mod guest;
mod host;
mod prune;
mod request;
mod response;
mod unchanged;
pub mod verdict;

use kubewarden_policy_sdk::settings::SettingsValidationResponse;
use serde_json::Value;
use upgrade_guard_rules::{Policy, Settings};

use host::Cluster;
pub use host::HostCall;
use request::Request;
use response::Response;

/// Exports a [`Policy`] as a waPC module.
#[macro_export]
macro_rules! export {
    ($policy:path) => {
        /// Called by the engine when it makes an instance.
        #[cfg(target_arch = "wasm32")]
        #[allow(unsafe_code)]
        #[unsafe(no_mangle)]
        pub extern "C" fn wapc_init() {
            $crate::guest::register(
                |payload| Ok($crate::validate(&$policy, payload, &$crate::guest::host_call)),
                |payload| Ok($crate::validate_settings(&$policy, payload)),
            );
        }
    };
}

/// Answers the engine's `validate`. It never fails, since the engine turns a failure into a denial.
pub fn validate(policy: &Policy, payload: &[u8], host: HostCall<'_>) -> Vec<u8> {
    let Ok(text) = std::str::from_utf8(payload) else {
        return Response::unreadable("it is not UTF-8", false).into_bytes();
    };
    if unchanged::fast_path::is_plainly_unchanged(text) {
        return Response::silent().into_bytes();
    }
    answer(policy, text, host)
        .unwrap_or_else(|cause| Response::unreadable(&cause, false))
        .into_bytes()
}

fn answer(policy: &Policy, payload: &str, host: HostCall<'_>) -> Result<Response, String> {
    let (raw, settings) = request::split(payload)?;
    let settings = Settings::parse(policy, &settings)?;
    let strict = settings.text(&upgrade_guard_rules::settings::ON_UNVERIFIED) == Some("deny");
    if raw.is_from_kubelet() {
        return Ok(Response::silent());
    }
    let request = match Request::parse(&raw) {
        Ok(request) => request,
        Err(cause) => return Ok(Response::unreadable(&cause, strict && raw.is_write())),
    };
    if let Some(lists) = request.lists() {
        return Ok(match lists {
            Ok((new, None)) => Response::for_list(&verdict::of_set(policy, &settings, &new)),
            Ok((new, Some(old))) => {
                Response::for_list(&verdict::of_change(policy, &settings, &old, &new))
            }
            Err(cause) => Response::unreadable(&cause, strict),
        });
    }
    let cluster = Cluster::new(host, &settings, &request);
    Ok(match verdict::of_request(policy, &settings, &cluster, &request) {
        Some(rulings) => Response::for_object(&request.object, &rulings),
        None => Response::not_judged(policy, &request.object),
    })
}

/// Answers the engine's `validate_settings`. It makes no host call: none is served at that time.
pub fn validate_settings(policy: &Policy, payload: &[u8]) -> Vec<u8> {
    let settings = serde_json::from_slice::<Value>(payload)
        .map_err(|error| format!("the settings are not JSON: {error}"));
    let fault = settings.and_then(|settings| Settings::parse(policy, &settings)).err();
    let reply = SettingsValidationResponse { valid: fault.is_none(), message: fault };
    serde_json::to_vec(&reply).unwrap_or_default()
}
