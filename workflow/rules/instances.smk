# Draw a batch of trials from their seeds.
rule instances:
    output:
        "results/instances/{name}/{start}-{stop}.npz",
    log:
        "results/logs/instances/{name}/{start}-{stop}.log",
    conda:
        plan.environment
    resources:
        mem_mb=plan.megabytes("instances"),
        runtime=plan.minutes("instances"),
    params:
        job=plan.launcher,
        spec="results/specs/instances-{name}.json",
    shell:
        "{params.job:q} {params.spec:q} {output:q} >{log:q} 2>&1"
