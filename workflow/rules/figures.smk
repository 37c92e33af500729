# Set a study's simulations beside its theory.
rule tables:
    input:
        plan.ingredients,
    output:
        "results/tables/{key}.json",
    log:
        "results/logs/tables/{key}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=JOB,
        spec="results/specs/{key}.json",
    shell:
        "{params.job:q} {params.spec:q} {output:q} >{log:q} 2>&1"


# Draw a study's tables.
rule plot:
    input:
        plan.tables,
    output:
        "results/plot/{key}.zip",
    log:
        "results/logs/plot/{key}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=JOB,
        spec="results/specs/{key}.json",
    shell:
        "{params.job:q} {params.spec:q} {output:q} >{log:q} 2>&1"


use rule plot as verdicts with:
    output:
        "results/report/{key}.zip",
    log:
        "results/logs/report/{key}.log",


for target in plan.targets:

    rule:
        name:
            f"publish_{target}"
        input:
            bundle=lambda _, name=target: plan.bundle(name),
            stale=lambda _, name=target: plan.staleness(name),
        output:
            report(
                plan.files([target])[0],
                caption="../report/caption.rst",
                category=plan.category(target),
                labels={"target": target},
            ),
            plan.files([target])[1:],
        log:
            f"results/logs/publish/{target}.log",
        localrule: True
        conda:
            ENVIRONMENT
        params:
            publish=[sys.executable, "-S", str(SCRIPTS / "publish.py")],
            caption=plan.caption(target),
            settings=plan.settings(target),
        shell:
            "{params.publish:q} {input.bundle:q} {output:q} >{log:q} 2>&1"
