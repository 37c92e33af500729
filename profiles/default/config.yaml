# Snakemake reads this by itself, because it lies beside the Snakefile.
cores: all
# Names in results/ already hash the settings and the code, so no other trigger is needed.
rerun-triggers: mtime
# The workflow holds a system lock instead, which kill -9 cannot leave behind.
nolock: true
rerun-incomplete: true
show-failed-logs: true
scheduler: greedy
# Progress in place of a report on each job. It comes with the sparse-cavity package.
logger: sparse-cavity
