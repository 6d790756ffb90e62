#!/usr/bin/env bash
# The release build searches the pinned tree too, and its brain carries no web code.
. .ci/common.sh

check_bench target/release/fivefold bench

# One marker is from the page and one from the server. Finding each in the tool shows that the search can succeed.
for marker in 'cursor-announcer' 'sec-websocket'; do
    grep -q "$marker" target/release/fivefold
    if grep -q "$marker" target/release/pbrain-fivefold; then
        echo "the brain carries web code ($marker)" >&2
        exit 1
    fi
done
