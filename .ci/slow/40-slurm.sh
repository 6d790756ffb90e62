#!/usr/bin/env bash
# Runs scripts/slurm-array on a real one-node Slurm. Needs root.
. .ci/common.sh
fivefold=${FIVEFOLD:-target/release/fivefold}

if [[ ${1-} != --isolated ]]; then
    need_debian slurmctld slurmd slurm-client iproute2
    # This Slurm takes jobs from anyone, so it gets a network of its own that has only loopback.
    exec unshare --net bash "$0" --isolated
fi
ip link set lo up
# Name look-ups fail on a host whose only address is 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

scratch=$(mktemp -d)
daemons=()
trap 'kill "${daemons[@]}"; wait; rm -rf "$scratch"' EXIT
node=$(hostname -s)
export SLURM_CONF=$scratch/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$node(127.0.0.1)
SlurmUser=root
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
NodeName=$node NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=ALL Default=YES State=UP
CONF
for daemon in slurmctld slurmd; do
    "$daemon" -D >"$scratch/$daemon.log" 2>&1 &
    daemons+=($!)
done

await() {
    for _ in {1..240}; do
        "$@" && return
        sleep 0.5
    done
    tail -n 20 "$scratch"/*.log
    echo "error: waited in vain for: $*" >&2
    exit 1
}
is_idle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle && -z $(squeue --noheader) ]]; }
await is_idle

echo "A match in three shards gives the report of the same match in one run"
match=("$fivefold" match --games 12 --nodes 2000 --draw-after 60 --fresh-processes)
scores() { grep -E '^12 games|%' "$1"; }
"${match[@]}" >"$scratch/whole.txt"
scripts/slurm-array 3 --time=5 --array=1-3%2 -- "${match[@]}" --out "$scratch/a match"
await is_idle
cat "$scratch/a match/report.txt"
grep -q '^12 games' "$scratch/whole.txt"
diff <(scores "$scratch/whole.txt") <(scores "$scratch/a match/report.txt")

echo "Submitted again, it plays only what is missing"
rm "$scratch/a match/results/00003.json"
scripts/slurm-array 3 --wait -- "${match[@]}" --out "$scratch/a match" >"$scratch/again.txt"
diff <(scores "$scratch/whole.txt") <(scores "$scratch/again.txt")
grep -q '3 of 4 games are played already' "$scratch/a match"/slurm/*.log

echo "Self-play in two shards plays as many positions as in one run"
selfplay=("$fivefold" selfplay --games 6 --nodes 200 --threads 1)
totals() { awk '/positions$/ { games += $(NF - 3); positions += $(NF - 1) } END { print games, positions }' "$@"; }
"${selfplay[@]}" --out "$scratch/whole" >"$scratch/whole.txt"
scripts/slurm-array 2 --wait -- "${selfplay[@]}" --out "$scratch/selfplay"
cat "$scratch/selfplay"/slurm/*.log
[[ $(totals "$scratch/whole.txt") == "6 "* ]]
diff <(totals "$scratch/whole.txt") <(totals "$scratch/selfplay"/slurm/*.log)

echo "A task that fails is reported"
if scripts/slurm-array 1 --wait -- "$fivefold" match --engine ./missing --out "$scratch/failed"; then exit 1; fi
