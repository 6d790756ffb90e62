#!/usr/bin/env bash
# The search is the one whose node count is pinned.
. .ci/common.sh

check_bench target/debug/fivefold bench
