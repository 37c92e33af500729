"""Studies from Python: run one without Snakemake, or load one that it built."""
