rule theory:
    """Compute all of a study that needs no simulation."""
    output:
        "results/theory/{key}.json",
    params:
        job=JOB,
        spec="results/specs/{key}.json",
    log:
        "results/logs/theory/{key}.log",
    resources:
        mem_mb=plan.theory_megabytes,
        runtime=plan.theory_minutes,
    conda:
        ENVIRONMENT
    shell:
        "{params.job:q} {params.spec:q} {output:q} >{log:q} 2>&1"
