"""What the Snakemake rules call: the config, the cache keys and the jobs."""
