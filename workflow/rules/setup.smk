import sys

from snakemake.settings.types import DeploymentMethod

from sparse_cavity.pipeline.config import ConfigError, parse_config
from sparse_cavity.pipeline.fingerprint import PACKAGE
from sparse_cavity.pipeline.lock import Busy, claim_directory
from sparse_cavity.pipeline.plan import Plan

try:
    settings = parse_config(config)
    if workflow.is_main_process and not workflow.output_settings.dryrun:
        lock = claim_directory()
except ConfigError as error:
    raise WorkflowError(f"Invalid config. {error}") from None
except Busy as error:
    raise WorkflowError(str(error)) from None

ENVIRONMENT = str(Path(workflow.basedir, "envs", "jobs.yaml"))
SCRIPTS = Path(workflow.basedir, "workflow", "scripts")
in_conda = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
PYTHON = "python" if in_conda else sys.executable
JOB = [PYTHON, str(SCRIPTS / "job.py"), str(PACKAGE)]

plan = Plan(settings, lambda: workflow.dag_settings, Path(ENVIRONMENT).read_text() * in_conda)

# A report shows the figures as they are, under today's settings, and builds nothing.
options = {argument.split("=")[0] for argument in sys.argv}
if "--report" in options and "--report-after-run" not in options:
    if outdated := plan.outdated(sys.argv[1:]):
        raise WorkflowError(
            f"Not built for this config and code: {', '.join(outdated)}. "
            "Run the same command without --report first, or add --report-after-run."
        )


wildcard_constraints:
    key="[0-9a-f]+",
    start=r"\d+",
    stop=r"\d+",
