rule instances:
    """Draw a batch of trials from their seeds."""
    output:
        "results/instances/{key}/{start}-{stop}.npz",
    params:
        job=JOB,
        spec="results/specs/{key}.json",
    log:
        "results/logs/instances/{key}/{start}-{stop}.log",
    resources:
        mem_mb=plan.instances_megabytes,
        runtime=10,
    conda:
        ENVIRONMENT
    shell:
        "{params.job:q} {params.spec:q} {output:q} >{log:q} 2>&1"
