#!/bin/bash
# Runs a campaign on real Slurm, as one node on loopback, and compares it with a local run.
# Usage, as root: tests/slurm.sh PATH/TO/homhunt
set -euo pipefail

homhunt=$(realpath "$1")
machines=$(realpath "$(dirname "$0")/../subjects/machines")

"$(dirname "$0")/../scripts/require.sh" slurmctld:slurmctld slurmd:slurmd sbatch:slurm-client munged:munge
if [ "$(hostname)" != localhost ]; then
    # The daemons listen on the address of the host's name, so they get a name of their own.
    # shellcheck disable=SC2016
    exec unshare --uts bash -c 'hostname localhost && exec bash "$0" "$1"' "$0" "$homhunt"
fi

work=$(mktemp -d)
chmod 755 "$work"
daemons=()
trap 'kill "${daemons[@]}"; wait; rm -rf "$work"' EXIT
cd "$work"
mkdir state spool

export SLURM_CONF=$work/slurm.conf
cat > "$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$work/munge.socket
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MailProg=/bin/true
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
NodeName=localhost NodeAddr=127.0.0.1 CPUs=3
PartitionName=all Nodes=localhost Default=YES State=UP
CONF

# Polls a command for up to two minutes, and shows the logs if it never succeeds.
await() {
    for _ in $(seq 600); do
        if "$@" > /dev/null 2>&1; then return; fi
        sleep 0.2
    done
    tail -n 20 ./*.log ./*/slurm/*.log >&2
    echo "Slurm: gave up waiting for: $*" >&2
    return 1
}
node_is_idle() { sinfo --noheader --format=%t | grep -qx idle; }
queue_is_empty() { [ "$(squeue --noheader 2>&1 | wc -l)" = 0 ]; }

(umask 077 && head -c 128 /dev/urandom > munge.key)
munged --foreground --force --socket="$work/munge.socket" --key-file="$work/munge.key" \
    --pid-file="$work/munge.pid" --seed-file="$work/munge.seed" > munge.log 2>&1 &
daemons+=($!)
await test -S munge.socket
slurmctld -D > slurmctld.log 2>&1 &
daemons+=($!)
slurmd -D > slurmd.log 2>&1 &
daemons+=($!)
await node_is_idle

# A name that a shell or Slurm would misread, were it not quoted.
# shellcheck disable=SC2016
out='it'\''s 100%j $(touch injected)'
campaign=(campaign "$machines/turnstile.dot" "$machines/microwave.dot" --trials 3 --budget 2000)
"$homhunt" "${campaign[@]}" --out local > /dev/null
"$homhunt" "${campaign[@]}" --slurm --shards 3 --sbatch=--time=5 --out "$out"
await queue_is_empty
cmp local/trials.csv "$out/trials.csv" || { tail -n 20 ./*.log "$out"/slurm/*.log; exit 1; }
test -s "$out/slurm/shard-3.log" && test -s "$out/slurm/merge.log" && test -z "$(find . -name injected)" || exit 1
echo "Slurm: 1 passed, 0 failed"
