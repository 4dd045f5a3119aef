"""`opcheck export`."""

import shlex
from pathlib import Path
from typing import Any

import click

from opcheck.cli import options
from opcheck.exchange.export import export
from opcheck.exchange.manifest import CALLS
from opcheck.report.progress import progress
from opcheck.report.text import console, counted, one_line
from opcheck.runner.open_pool import open_pool
from opcheck.runner.run import Request


@click.command("export")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@options.bundled
@options.op_patterns
@options.families
@options.dtypes
@options.checks
@options.keyword
@options.cases
@options.deep
@options.specs
@options.seed
@options.jobs
@options.max_elements
def command(folder: Path, seed: int, jobs: int | None, max_elements: int, **chosen: Any) -> None:
    """Write the calls of a run as files, for a runner that is not Python.

    Each call is a folder DIR/calls/N. Once your runner has answered them all, on any machine,
    `opcheck verify DIR` judges the replies. DIR holds no expected value.
    """
    for name in ("ops", "families", "dtypes", "checks", "cases"):
        chosen[name] = sorted(set(chosen[name]))
    request = Request(options.selection(**chosen), seed=seed, max_elements=max_elements)
    count = export(folder, request, open_pool(jobs), progress)
    size = sum(path.stat().st_size for path in (folder / CALLS).glob("*/*"))
    amount = f"{size / 1e6:,.1f} MB" if size >= 1e5 else f"{size / 1e3:.0f} kB"
    for line in (
        f"wrote  {counted(count, 'call')} ({amount}) to {folder / CALLS}",
        f"next   let your runner answer them, then: opcheck verify {shlex.quote(str(folder))}",
    ):
        console().print(one_line(line), soft_wrap=True)
