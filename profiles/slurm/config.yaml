# snakemake --profile profiles/slurm    Needs the `slurm` extra, and a shared file system.
executor: slurm
jobs: 200
local-cores: 2
latency-wait: 60
# These two work with or without an accounting database. If your cluster wants an account, remove
# the first, and name it below.
slurm-no-account: true
slurm-status-command: squeue
# default-resources:
#   slurm_account: my_account
#   slurm_partition: my_partition
