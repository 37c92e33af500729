# Compute all of a study that needs no simulation.
rule theory:
    output:
        "results/theory/{key}.json",
    log:
        "results/logs/theory/{key}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=plan.theory_megabytes,
        runtime=plan.theory_minutes,
    params:
        job=JOB,
        spec="results/specs/{key}.json",
    shell:
        "{params.job:q} {params.spec:q} {output:q} >{log:q} 2>&1"
