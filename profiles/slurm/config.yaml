# snakemake --profile profiles/slurm    Needs the `slurm` extra, and a shared file system.
executor: slurm
jobs: 200
local-cores: 2
latency-wait: 60
# This works with or without an accounting database.
slurm-status-command: squeue
# Without an account, the plugin takes that of your last job, or else submits with none.
# default-resources:
#   slurm_account: my_account
#   slurm_partition: my_partition
