"""`opcheck verify`."""

from pathlib import Path
from typing import Any

import click

from opcheck.cli import options
from opcheck.cli.conclusion import Conclusion, conclusion_options
from opcheck.exchange.verify import verify
from opcheck.report.progress import progress
from opcheck.report.text import plain
from opcheck.results import Check, Selection
from opcheck.runner.open_pool import open_pool


@click.command("verify")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@options.op_patterns
@options.dtypes
@options.checks
@options.cases
@options.specs
@options.jobs
@conclusion_options
@click.pass_context
def command(
    context: click.Context,
    /,
    folder: Path,
    ops: tuple[str, ...],
    dtypes: list[str],
    checks: tuple[Check, ...],
    cases: tuple[str, ...],
    specs: tuple[str, ...],
    jobs: int | None,
    **concluding: Any,
) -> None:
    """Judge a runner's replies to `opcheck export`, and report as `run` does.

    A call with no reply makes the exit status 2.
    """
    conclusion = Conclusion(**concluding)
    conclusion.prepare()
    only = Selection(
        specs=list(specs),
        ops=sorted(set(ops)),
        cases=sorted(set(cases)),
        dtypes=sorted(dtypes),
        checks=sorted(set(checks)),
        tight=concluding["tight"],
    )
    report = verify(folder, only, open_pool(jobs), progress)
    if report.stopped:
        click.echo(plain(report.stopped), err=True)
    context.exit(conclusion.conclude(report))
