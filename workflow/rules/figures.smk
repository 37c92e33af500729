# Set a study's simulations beside its theory.
rule tables:
    input:
        plan.ingredients("tables"),
    output:
        "results/tables/{name}.json",
    log:
        "results/logs/tables/{name}.log",
    localrule: True
    conda:
        plan.environment
    params:
        job=plan.launcher,
        spec="results/specs/tables-{name}.json",
    shell:
        "{params.job:q} {params.spec:q} {output:q} >{log:q} 2>&1"


# Draw a study's tables.
use rule tables as plot with:
    input:
        plan.ingredients("plot"),
    output:
        "results/plot/{name}.zip",
    log:
        "results/logs/plot/{name}.log",
    params:
        job=plan.launcher,
        spec="results/specs/plot-{name}.json",


# Judge the claims of the thesis.
use rule tables as verdicts with:
    input:
        plan.ingredients("report"),
    output:
        "results/report/{name}.zip",
    log:
        "results/logs/report/{name}.log",
    params:
        job=plan.launcher,
        spec="results/specs/report-{name}.json",


# List every trial of a study.
use rule tables as trials with:
    input:
        plan.ingredients("trials"),
    output:
        "results/trials/{name}.zip",
    log:
        "results/logs/trials/{name}.log",
    params:
        job=plan.launcher,
        spec="results/specs/trials-{name}.json",


# Copy that list out of the cache.
rule trials_csv:
    input:
        lambda job: figures.trials_input(job.name),
    output:
        "figures/{name}.trials.csv",
    log:
        "results/logs/publish/{name}.trials.log",
    localrule: True
    conda:
        plan.environment
    params:
        publish=plan.publisher,
    shell:
        "{params.publish:q} {input:q} {output:q} >{log:q} 2>&1"


# Copy a target's files out of the cache.
for target in figures.targets:

    rule:
        name:
            f"publish_{target}"
        input:
            unpack(lambda _, name=target: figures.inputs(name)),
        output:
            report(
                figures.files([target])[0],
                caption="../report/caption.rst",
                category=lambda _, name=target: figures.category(name),
                labels={"target": target},
            ),
            figures.files([target])[1:],
        log:
            f"results/logs/publish/{target}.log",
        localrule: True
        conda:
            plan.environment
        params:
            publish=plan.publisher,
            leftovers=lambda _, name=target: figures.leftovers(name),
            caption=figures.caption(target),
            settings=figures.settings(target),
        shell:
            "{params.publish:q} {input.bundle:q} {output:q} {params.leftovers:q} >{log:q} 2>&1"
