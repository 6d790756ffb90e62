#!/usr/bin/env bash
# The browser board: its scripts under the linter and the type checker, then played in Chromium against the server.
. .ci/common.sh

need_debian chromium-headless-shell fonts-inter
cd tests/browser
npm ci --no-audit --no-fund
npm run format -- --check
npm run lint
npm run types
FIVEFOLD=target/debug/fivefold npm test -- --project=server --workers 2
