#!/usr/bin/env bats

load helpers

@test "node-version: the module and its metadata" { check_metadata; }

@test "node-version: the example fleet gives the findings of check" { check_fleet installs-other-version; }

@test "node-version: the fixed fleet gives the findings of check, and no error" { check_fixed_fleet; }

@test "node-version: the bump is denied and its fixed twin accepted" { check_scenario; }

@test "node-version: a wrong setting is refused by name" { check_settings; }

@test "node-version: an image of the old minor is denied, and one of the declared minor is not" {
  judge_manifests <examples/fleet/node-old-image.yaml | assert_denied installs-other-version spec.template.spec.imageName
  judge_manifests <examples/fixed/node-old-image.yaml | assert_clean
}
