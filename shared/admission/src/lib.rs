//! The Kubewarden side of every policy, written once: the request, look-ups and the reply.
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

use kubewarden_policy_sdk::settings::SettingsValidationResponse;
use serde_json::Value;
use upgrade_guard_rules::settings::{MODE, ON_UNVERIFIED};
use upgrade_guard_rules::{Policy, Settings};
use upgrade_guard_verdict::Guard;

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
pub fn validate(policy: &'static Policy, payload: &[u8], host: HostCall<'_>) -> Vec<u8> {
    let Ok(text) = std::str::from_utf8(payload) else {
        return Response::unreadable("it is not UTF-8", false).into_bytes();
    };
    answer(policy, text, host)
        .unwrap_or_else(|cause| Response::unreadable(&cause, false))
        .into_bytes()
}

fn answer(policy: &'static Policy, payload: &str, host: HostCall<'_>) -> Result<Response, String> {
    let (raw, settings) = request::split(payload)?;
    let settings = Settings::parse(policy, &settings)?;
    let guard = Guard::new(policy, &settings);
    let is_strict = guard.members.iter().any(|(_, settings)| {
        settings.text(&ON_UNVERIFIED) == Some("deny") && settings.text(&MODE) != Some("monitor")
    });
    let request = match Request::parse(&raw) {
        Ok(request) => request,
        Err(cause) => return Ok(Response::unreadable(&cause, is_strict && raw.may_be_denied())),
    };
    if let Some(lists) = request.lists() {
        return Ok(match lists {
            Ok((new, old)) => {
                Response::for_list(&guard, &guard.set(old.as_ref(), &new), old.is_some())
            }
            Err(cause) => Response::unreadable(&cause, is_strict),
        });
    }
    let (cluster, object) = (Cluster::new(host, &guard, &request), &request.object);
    let response = if request.is_audit() {
        guard.audit(&cluster, object).map(|rulings| Response::for_audit(&rulings))
    } else {
        let is_live =
            || guard.members.iter().next().is_some_and(|(policy, _)| cluster.is_live(policy));
        let rulings = request.write().and_then(|write| guard.write(&cluster, write, &is_live));
        rulings.map(|rulings| Response::for_write(&guard, object, &rulings))
    };
    Ok(response.unwrap_or_else(|| Response::not_judged(policy, object)))
}

/// Answers the engine's `validate_settings`. It makes no host call: none is served at that time.
pub fn validate_settings(policy: &Policy, payload: &[u8]) -> Vec<u8> {
    let settings = serde_json::from_slice::<Value>(payload)
        .map_err(|error| format!("the settings are not JSON: {error}"));
    let fault = settings.and_then(|settings| Settings::parse(policy, &settings)).err();
    let reply = SettingsValidationResponse { valid: fault.is_none(), message: fault };
    serde_json::to_vec(&reply).unwrap_or_default()
}
