#!/usr/bin/env bash
# Real records, opening lists, Renju fouls and tactics from outside the project, against the built programs.
. .ci/common.sh

need_data
scripts/check-records "$data"
scripts/check-fouls "$data/fouls.tsv"
# A quarter of the positions keeps the step under four minutes even if every search takes its whole second.
scripts/check-tactics "$data"/tactics/*.tsv --every 4
