//! The Kubewarden module of the policy require-cgroupv2-image.

upgrade_guard_admission::export!(upgrade_guard_rules::policies::require_cgroupv2_image::POLICY);
