# Solve a batch of trials at every point of an experiment, and certify each answer.
rule solve:
    input:
        plan.instances,
    output:
        "results/solve/{key}/{start}-{stop}.npz",
    log:
        "results/logs/solve/{key}/{start}-{stop}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=plan.solve_megabytes,
        runtime=plan.solve_minutes,
    params:
        job=JOB,
        spec="results/specs/{key}.json",
    shell:
        "{params.job:q} {params.spec:q} {output:q} >{log:q} 2>&1"
