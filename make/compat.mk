# What earlier releases offered, which every later one has to keep.

.PHONY: test-compat

test: test-compat
test-compat: build host ## Check flags, ids, fields, stored files and the crates against 0.1.0
	scripts/setup bats helm jq
	$(CARGO) build --locked --package upgrade-guard-compat
	bats e2e/compat
