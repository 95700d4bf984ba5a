#!/usr/bin/env bats

load helpers

@test "upgrade-readiness: the module and its metadata" { check_metadata; }

@test "upgrade-readiness: the example fleet gives the findings of check" { check_fleet cgroup-v1-image; }

@test "upgrade-readiness: the fixed fleet gives the findings of check, and no error" { check_fixed_fleet; }

@test "upgrade-readiness: the bump is denied and its fixed twin accepted" { check_scenario; }

@test "upgrade-readiness: a wrong setting is refused by name" { check_settings; }

@test "upgrade-readiness: a policy can be switched off" {
  job='{apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: nightly}}'
  judge_manifests <<<"$job" | assert_denied dropped-api-version CronJob
  judge_manifests '{"policies": {"no-removed-apis": {"enabled": false}}}' <<<"$job" | assert_clean
}

@test "upgrade-readiness: the demo plays the scenario of every policy" {
  scenarios=()
  for policy in policies/*/; do scenarios+=("e2e/kwctl/scenarios/$(basename "$policy").yaml"); done
  run host play "${scenarios[@]}"
  ((status == 0))
  [[ $output == *"DENIED "*"[ipvs-mode]"* ]]
}
