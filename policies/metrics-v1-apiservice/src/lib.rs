//! The Kubewarden module of the policy metrics-v1-apiservice.

upgrade_guard_admission::export!(upgrade_guard_rules::policies::metrics_v1_apiservice::POLICY);
