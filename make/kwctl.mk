# The built modules at work: the demo, and the bats suite of each policy.

.PHONY: test-kwctl

# Only the module with all policies is built. The others and the command line would add minutes.
# A module keeps only one core busy, so the host is built beside it.
demo:
	$(MAKE) --jobs 2 modules host POLICY=upgrade-readiness
	@"$${CARGO_TARGET_DIR:-target}/debug/upgrade-guard-host" play $(foreach policy,$(or $(POLICY),$(POLICIES)),e2e/kwctl/scenarios/$(policy).yaml)
	@echo
	@echo 'Every verdict was the expected one. For your own fleet: make cli && dist/upgrade-guard check PATH'

# kwctl reaches for Sigstore whenever it starts, so it gets only loopback where that can be arranged.
test: test-kwctl
test-kwctl: build host ## Run each module through kwctl, or through the embedded host without it
	scripts/setup bats jq
	$$(e2e/lib/isolated true 2>/dev/null && echo e2e/lib/isolated) bats e2e/kwctl $(LOGGED)
