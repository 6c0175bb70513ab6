#!/usr/bin/env bash
# Serves a one-node Slurm from the folder $1. Start it in network and process namespaces of its own.
set -euo pipefail
state="$1"
host="$(hostname -s)"

ip link set lo up
# Name look-ups fail while the only address is 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

mkdir "$state/controller" "$state/node"
(umask 077 && head -c 128 /dev/urandom >"$state/munge.key")
export SLURM_CONF="$state/slurm.conf"
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=$host NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=ALL Default=YES State=UP
CONF

munged --force --key-file="$state/munge.key" --socket="$state/munge.socket" --pid-file="$state/munged.pid" \
  --seed-file="$state/munged.seed" --log-file="$state/munged.log"
slurmctld -D </dev/null &>"$state/slurmctld.log" &
slurmd -D -N "$host" </dev/null &>"$state/slurmd.log" &

# Commands join these namespaces with nsenter. Closing the input ends this script, and the daemons with it.
echo ready
cat >/dev/null
