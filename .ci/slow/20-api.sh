#!/usr/bin/env bash
# A program written against the release's Rust API still compiles.
. .ci/common.sh

release=d189bd2

need_conda cargo-semver-checks
cargo semver-checks --baseline-rev $release --default-features --release-type minor
