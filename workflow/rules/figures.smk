rule tables:
    """Set a study's simulations beside its theory."""
    localrule: True
    input:
        plan.ingredients,
    output:
        "results/tables/{key}.json",
    params:
        job=JOB,
        spec="results/specs/{key}.json",
    log:
        "results/logs/tables/{key}.log",
    conda:
        ENVIRONMENT
    shell:
        "{params.job:q} {params.spec:q} {output:q} >{log:q} 2>&1"


rule plot:
    """Draw a study's tables."""
    localrule: True
    input:
        plan.tables,
    output:
        "results/plot/{key}.zip",
    params:
        job=JOB,
        spec="results/specs/{key}.json",
    log:
        "results/logs/plot/{key}.log",
    conda:
        ENVIRONMENT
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
        localrule: True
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
        params:
            publish=[sys.executable, "-S", str(SCRIPTS / "publish.py")],
            caption=plan.caption(target),
            settings=plan.settings(target),
        log:
            f"results/logs/publish/{target}.log",
        conda:
            ENVIRONMENT
        shell:
            "{params.publish:q} {input.bundle:q} {output:q} >{log:q} 2>&1"
