//! The Kubewarden module of the policy static-pod-no-api-refs.

upgrade_guard_admission::export!(upgrade_guard_rules::policies::static_pod_no_api_refs::POLICY);
