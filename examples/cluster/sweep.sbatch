#!/usr/bin/env bash
# One shard of a sweep for each task of a Slurm job array.
#
#   sbatch sweep.sbatch FILE DIR              # all shards
#   sbatch --array=2 sweep.sbatch FILE DIR    # shard 2 again; finished trials are kept
#   pbil merge DIR
#
#SBATCH --job-name=pbil-sweep
#SBATCH --array=0-3
#SBATCH --cpus-per-task=1
#SBATCH --time=01:00:00
#SBATCH --output=pbil-%A_%a.out
set -euo pipefail

# The size of the whole array above. Slurm's own count would be wrong when only some tasks are rerun.
shards="${SHARDS:-4}"

# Put Node and pbil on the PATH here, for example with `module load nodejs`.

exec pbil sweep "${1:?Give a fitness file}" --out "${2:?Give a folder for the results}" \
  --shard "$SLURM_ARRAY_TASK_ID/$shards" --jobs "${SLURM_CPUS_PER_TASK:-1}"
