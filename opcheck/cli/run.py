"""`opcheck run`."""

import math
import re
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import click

from opcheck.cli import options
from opcheck.cli.conclusion import Conclusion, conclusion_options
from opcheck.report.progress import progress
from opcheck.report.text import plain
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
@options.cases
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
def command(context: click.Context, /, **parameters: Any) -> None:
    """Check backends on case files or folders.

    With no PATH, runs the project's cases/, or else the bundled suite.
    """
    conclusion = Conclusion(**{each.name: parameters[each.name] for each in fields(Conclusion)})
    conclusion.prepare()
    in_process = parameters["in_process"]
    request = request_of(parameters)
    pool = open_pool(parameters["jobs"], parameters["scheduler"], in_process)
    report = run(request, pool, no_progress if in_process else progress)
    if report.stopped:
        click.echo(plain(report.stopped), err=True)
    context.exit(conclusion.conclude(report))


def request_of(parameters: Mapping[str, Any]) -> Request:
    """What the command's parameters ask for. Its click context must be the current one."""
    sets = ("ops", "families", "cases", "forms", "backend_names", "dtypes", "checks")
    selection = options.selection(
        **{name: list(parameters[name]) for name in ("paths", "specs")},
        **{name: sorted(set(parameters[name])) for name in sets},
        **{name: parameters[name] for name in ("bundled", "keyword", "deep", "tight", "shard")},
    )
    timeout = math.inf if parameters["in_process"] else parameters["timeout"]
    backends, seed = parameters["backends"], parameters["seed"]
    return Request(selection, backends, seed, timeout, parameters["max_elements"])
