# Replicates M. Ramezanali's thesis on the cavity method. Settings are in config.yaml.
configfile: Path(workflow.basedir, "config.yaml")


report: "workflow/report/overview.rst"


include: "workflow/rules/setup.smk"
include: "workflow/rules/instances.smk"
include: "workflow/rules/solve.smk"
include: "workflow/rules/theory.smk"
include: "workflow/rules/figures.smk"


# Figures 5.2 to 5.7, Table 5.2, the verdicts, and your own studies.
rule all:
    default_target: True
    input:
        plan.files([*plan.replication, *plan.own]),


# The above, and the rest of the thesis.
rule extended:
    input:
        plan.files(plan.targets),


# Remove the cache entries that the current config does not use.
rule prune:
    log:
        "results/logs/prune.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=JOB,
        spec=plan.in_use,
    shell:
        "{params.job:q} {params.spec:q} 2>&1 | tee {log:q}"
