#!/usr/bin/env bash
# A program written against the release's Rust API still compiles.
. .ci/common.sh

release=d189bd2

# It runs for seconds, so optimising it would not repay the build.
cargo install --locked --debug --config 'profile.dev.package."*".opt-level=0' --config profile.dev.debug=false \
    --root "$tools/semver" cargo-semver-checks@0.49.0
PATH=$tools/semver/bin:$PATH
cargo semver-checks --baseline-rev $release --default-features --release-type minor
