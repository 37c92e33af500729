from sparse_cavity.pipeline.plan import plan_run

plan = plan_run(workflow, rules_version=2)
figures = plan.figures


onstart:
    plan.announce()


wildcard_constraints:
    name=r"[\w-]+",
    start=r"\d+",
    stop=r"\d+",
