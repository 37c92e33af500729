"""Replicates M. Ramezanali's thesis on the cavity method. Settings are in config.yaml."""


configfile: Path(workflow.basedir, "config.yaml")


report: "workflow/report/overview.rst"


include: "workflow/rules/setup.smk"
include: "workflow/rules/instances.smk"
include: "workflow/rules/solve.smk"
include: "workflow/rules/theory.smk"
include: "workflow/rules/figures.smk"


rule all:
    """Figures 5.2 to 5.7, Table 5.2, the verdicts, and your own studies."""
    default_target: True
    input:
        plan.files([*plan.replication, *plan.own]),


rule extended:
    """The above, and the rest of the thesis."""
    input:
        plan.files(plan.targets),


rule prune:
    """Remove the cache entries that the current config does not use."""
    localrule: True
    params:
        job=JOB,
        spec=plan.in_use,
    log:
        "results/logs/prune.log",
    conda:
        ENVIRONMENT
    shell:
        "{params.job:q} {params.spec:q} 2>&1 | tee {log:q}"
