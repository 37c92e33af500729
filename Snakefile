# Replicates M. Ramezanali's thesis on the cavity method. Settings are in config.yaml.
report: "workflow/report/overview.rst"


include: "workflow/rules/setup.smk"
include: "workflow/rules/instances.smk"
include: "workflow/rules/solve.smk"
include: "workflow/rules/theory.smk"
include: "workflow/rules/figures.smk"
include: "workflow/rules/prune.smk"


# Figures 5.2 to 5.7, Table 5.2, the verdicts, and your own studies.
rule all:
    default_target: True
    input:
        figures.files(figures.bare),


# The above, and the rest of the thesis.
rule extended:
    input:
        figures.files(figures.targets),
