#!/usr/bin/env bash
# The browser board: its scripts under the linter and the type checker, then played in Chromium against the server.
. .ci/common.sh

# One marker is from the page and one from the server. Finding each in the tool shows that the search can succeed.
for marker in 'cursor-announcer' 'sec-websocket'; do
    grep -q "$marker" target/release/fivefold
    if grep -q "$marker" target/release/pbrain-fivefold; then
        echo "the brain carries web code ($marker)" >&2
        exit 1
    fi
done

need_debian chromium-headless-shell fonts-inter
cd tests/browser
npm ci --no-audit --no-fund
npm run format -- --check
npm run lint
npm run types
npm test -- --project=server --workers 2
