"""`opcheck run`."""

import math
import re
from typing import Any

import click

from opcheck.cli import options
from opcheck.cli.conclusion import Conclusion, conclusion_options
from opcheck.report.progress import progress
from opcheck.report.text import plain
from opcheck.results import Check
from opcheck.runner.open_pool import open_pool
from opcheck.runner.run import Request, no_progress, run


def _shard(context: click.Context, parameter: click.Parameter, text: str | None) -> Any:
    if text is None:
        return None
    found = re.fullmatch(r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise click.BadParameter(f"write I/N with I from 1 to N, as in 2/4, not {text!r}")
    return int(found[1]), int(found[2])


@click.command("run")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@options.backends
@options.bundled
@options.op_patterns
@options.families
@options.dtypes
@options.checks
@options.keyword
@click.option(
    "--case", "cases", multiple=True, metavar="ID", help="Only the case with this id; repeatable."
)
@click.option("--form", "forms", multiple=True, metavar="NAME", help="Only this form; repeatable.")
@click.option(
    "--backend-name",
    "backend_names",
    multiple=True,
    metavar="NAME",
    help="Only this backend, of a file that has several; repeatable.",
)
@options.deep
@options.specs
@options.seed
@options.jobs
@options.timeout
@options.max_elements
@conclusion_options
@click.option("--shard", metavar="I/N", callback=_shard, help="Run only this part, counted from 1.")
@options.scheduler
@click.option("--in-process", is_flag=True, help="Use no workers, for pdb, gdb or a sanitizer.")
@click.pass_context
def command(
    context: click.Context,
    /,
    paths: tuple[str, ...],
    backends: tuple[str, ...],
    bundled: bool,
    ops: tuple[str, ...],
    families: tuple[str, ...],
    dtypes: list[str],
    checks: tuple[Check, ...],
    keyword: str,
    cases: tuple[str, ...],
    forms: tuple[str, ...],
    backend_names: tuple[str, ...],
    deep: bool,
    specs: tuple[str, ...],
    seed: int,
    jobs: int | None,
    timeout: float,
    max_elements: int,
    shard: tuple[int, int] | None,
    scheduler: str | None,
    in_process: bool,
    **concluding: Any,
) -> None:
    """Check backends on case files or folders.

    With no PATH, runs the project's cases/, or else the bundled suite.
    """
    conclusion = Conclusion(**concluding)
    conclusion.prepare()
    selection = options.selection(
        paths=list(paths),
        specs=list(specs),
        bundled=bundled,
        ops=sorted(set(ops)),
        families=sorted(set(families)),
        cases=sorted(set(cases)),
        forms=sorted(set(forms)),
        backend_names=sorted(set(backend_names)),
        dtypes=sorted(dtypes),
        checks=sorted(set(checks)),
        keyword=keyword,
        deep=deep,
        tight=concluding["tight"],
        shard=shard,
    )
    request = Request(selection, backends, seed, math.inf if in_process else timeout, max_elements)
    pool = open_pool(jobs, scheduler, in_process)
    report = run(request, pool, no_progress if in_process else progress)
    if report.stopped:
        click.echo(plain(report.stopped), err=True)
    context.exit(conclusion.conclude(report))
