rule solve:
    """Solve a batch of trials at every point of an experiment, and certify each answer."""
    input:
        plan.instances,
    output:
        "results/solve/{key}/{start}-{stop}.npz",
    params:
        job=JOB,
        spec="results/specs/{key}.json",
    log:
        "results/logs/solve/{key}/{start}-{stop}.log",
    resources:
        mem_mb=plan.solve_megabytes,
        runtime=plan.solve_minutes,
    conda:
        ENVIRONMENT
    shell:
        "{params.job:q} {params.spec:q} {output:q} >{log:q} 2>&1"
