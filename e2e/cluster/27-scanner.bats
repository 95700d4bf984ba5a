#!/usr/bin/env bats
# Kubewarden's own audit scanner, started and read as docs/operating.md says.

bats_require_minimum_version 1.5.0

setup() {
  load lib/suite
  require_controller
}

# Starts a scan, and prints the name of its Job.
start_scan() {
  kubectl --namespace kubewarden delete jobs --all >/dev/null
  bash -ec "$(documented 'kubectl --namespace kubewarden create job')" | cut -d ' ' -f 1
}

# scan_only NAMESPACE: earlier tests have left many others.
scan_only() {
  kubectl --namespace kubewarden get cronjob audit-scanner -o json | jq --arg namespace "$1" '
    .spec.suspend = true | .spec.jobTemplate.spec.template.spec.containers[0].args = ["--namespace", $namespace]' | kubectl replace -f - >/dev/null
}

@test "the documented query lists what breaks at the target, and Pods and ConfigMaps get no report" {
  new_namespace target
  { fleet v1.34.3 && pool old v1.34.3 rocky && pool new v1.34.3 ubuntu; } | given
  k create configmap app --from-literal colour=blue
  eventually k run app --image registry.invalid/app
  scan_only "$NS"
  kubectl --namespace kubewarden wait "$(start_scan)" --for condition=Complete --timeout 5m

  listed=$(bash -eo pipefail -c "$(documented 'kubectl get reports')" | grep -F "$NS")
  contains "$(grep -P "^fail\tMachineDeployment\t$NS\told\t" <<<"$listed")" "[cgroup-v1-image]" spec.template.spec.imageName
  run ! grep -P '^error|\tnew\t' <<<"$listed"
  holds "$(k get reports.openreports.io -o json)" '[.items[].scope.kind] | IN(.[]; "Cluster") and all(IN("Pod", "ConfigMap") | not)'
}

# The requests that have gone through unjudged, by the API server's own count.
failed_open() {
  kubectl get --raw /metrics | awk '/^apiserver_admission_webhook_fail_open_count/ { sum += $2 } END { print sum + 0 }'
}

@test "during a scan of 1,000 clusters every bad bump is still denied" {
  new_namespace target
  { fleet v1.35.0 && pool prod-0 v1.34.3 ubuntu; } | to_json | jq --slurp '[range(1000) as $number | .[] | select(.metadata.name != "rocky")
    | walk(if type == "string" and test("^(prod|prod-0|ubuntu|plain)$") then "\(.)-\($number)" else . end)]
    | _nwise(1250) | {apiVersion: "v1", kind: "List", items: .}' -c | split --lines 1 - "$BATS_TEST_TMPDIR/part-"
  for part in "$BATS_TEST_TMPDIR"/part-*; do
    unguarded create --validate=false -f "$part" >/dev/null &
  done
  wait
  { fleet v1.35.0 && pool md v1.34.3 rocky; } | given
  scan_only "$NS"
  before=$(failed_open) job=$(start_scan) started=$SECONDS

  until [[ $(kubectl --namespace kubewarden get "$job" -o 'jsonpath={.status.succeeded}{.status.failed}') ]]; do
    start=${EPOCHREALTIME/./}
    run bump md v1.35.0 --dry-run=server
    echo $(((${EPOCHREALTIME/./} - start) / 1000)) >>"$BATS_TEST_TMPDIR/times"
    denied_by require-cgroupv2-image cgroup-v1-image spec.template.spec.imageName
    sleep 1
  done
  sort -n "$BATS_TEST_TMPDIR/times" | awk -v took=$((SECONDS - started)) '{ times[NR] = $1 }
    END { print "# " NR " bumps in a scan of " took " s: median " times[int((NR + 1) / 2)] " ms, slowest " times[NR] " ms" }' >&3
  (($(failed_open) == before))
  holds "$(k get reports.openreports.io -o json)" '(.items | length) > 5000 and all(.items[].results[]?; .result != "error")'
}
