#!/usr/bin/env bash
# A program written against the release's Rust API still compiles.
. .ci/common.sh

release=d189bd2

cargo install --locked --root "$tools/semver" cargo-semver-checks@0.49.0
PATH=$tools/semver/bin:$PATH
cargo semver-checks --baseline-rev $release --default-features --release-type minor
