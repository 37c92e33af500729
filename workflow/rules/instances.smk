# Draw a batch of trials from their seeds.
rule instances:
    output:
        "results/instances/{key}/{start}-{stop}.npz",
    log:
        "results/logs/instances/{key}/{start}-{stop}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=plan.instances_megabytes,
        runtime=10,
    params:
        job=JOB,
        spec="results/specs/{key}.json",
    shell:
        "{params.job:q} {params.spec:q} {output:q} >{log:q} 2>&1"
