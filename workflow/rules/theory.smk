# Compute all of a study that needs no simulation.
rule theory:
    output:
        "results/theory/{name}.json",
    log:
        "results/logs/theory/{name}.log",
    conda:
        plan.environment
    resources:
        mem_mb=plan.megabytes("theory"),
        runtime=plan.minutes("theory"),
    params:
        job=plan.launcher,
        spec="results/specs/theory-{name}.json",
    shell:
        "{params.job:q} {params.spec:q} {output:q} >{log:q} 2>&1"
