#!/usr/bin/env bash
# A sweep in shards under GNU parallel. After a failure, run it again: finished trials are kept.
#
#   ./parallel.sh FILE DIR [options of parallel]
#   ./parallel.sh FILE DIR --sshloginfile hosts --workdir .    # hosts that share this folder
set -euo pipefail

file="${1:?Give a fitness file}"
out="${2:?Give a folder for the results}"
shards="${SHARDS:-4}"

# The paths go in as arguments, so that parallel quotes them. The merge decides whether anything is missing.
parallel "${@:3}" pbil sweep {1} --out {2} --shard "{3}/$shards" --jobs 1 \
  ::: "$file" ::: "$out" ::: $(seq 0 $((shards - 1))) || echo 'Some shards did not finish.' >&2

pbil merge "$out"
