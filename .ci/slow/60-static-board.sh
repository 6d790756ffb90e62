#!/usr/bin/env bash
# The static board: packaged, played in Chromium and Firefox, and made to search the same tree as the native build.
. .ci/common.sh

need_debian chromium-headless-shell firefox-esr fonts-inter
need_wasm_target
scripts/package-web
cd tests/browser
npm ci --no-audit --no-fund
npm test -- --project=static --project=firefox --workers 2
npm run bench -- --project=static speed.bench.js
