#!/bin/sh
# A short soak. The tolerance is wide, as the machine may be busy.
set -eu

scripts/soak --brain target/debug/pbrain-fivefold --games 100 --tolerance-ms 5000
python3 docs/client.py target/debug/pbrain-fivefold | grep -E '^[0-9]+,[0-9]+$'
