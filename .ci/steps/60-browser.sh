#!/bin/sh
# The browser board: its page under the linter and the type checker, then played in Chromium.
set -eu

# One marker is from the page and one from the server. Finding each in the tool shows that the search can succeed.
for marker in 'cursor-announcer' 'sec-websocket'; do
    grep -q "$marker" target/release/fivefold
    if grep -q "$marker" target/release/pbrain-fivefold; then
        echo "the brain carries web code ($marker)" >&2
        exit 1
    fi
done

if ! command -v chromium-headless-shell >/dev/null; then
    apt-get update
    apt-get install -y --no-install-recommends chromium-headless-shell fonts-inter
fi
cd tests/browser
npm ci --no-audit --no-fund
npm run format -- --check
npm run lint
npm run types
npm test -- --project=server --workers 2
