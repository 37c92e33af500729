# Solve a batch of trials at every problem of an experiment, and certify each answer.
rule solve:
    input:
        plan.instances,
    output:
        "results/solve/{name}/{start}-{stop}.npz",
    log:
        "results/logs/solve/{name}/{start}-{stop}.log",
    conda:
        plan.environment
    resources:
        mem_mb=plan.megabytes("solve"),
        runtime=plan.minutes("solve"),
    params:
        job=plan.launcher,
        spec="results/specs/solve-{name}.json",
    shell:
        "{params.job:q} {params.spec:q} {output:q} >{log:q} 2>&1"
