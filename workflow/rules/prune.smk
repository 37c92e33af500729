# Remove the cache entries that today's code can never use. With -n, only list them.
rule prune:
    log:
        "results/logs/prune.log",
    localrule: True
    conda:
        plan.environment
    params:
        job=plan.launcher,
        spec=lambda _: plan.pruning(unused=False),
    shell:
        "{params.job:q} {params.spec:q} >{log:q} 2>&1"


# Remove all that this config does not use, solved trials too. With -n, only list it.
use rule prune as prune_unused with:
    log:
        "results/logs/prune_unused.log",
    params:
        job=plan.launcher,
        spec=lambda _: plan.pruning(unused=True),
