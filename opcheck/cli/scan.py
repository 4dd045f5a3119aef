"""`opcheck scan`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from opcheck.cli import options
from opcheck.cli.conclusion import Conclusion, conclusion_options
from opcheck.report.progress import progress
from opcheck.results import Check, Selection
from opcheck.runner.pool import LocalPool
from opcheck.runner.run import Request

EXAMPLES = 30


@click.command("scan")
@click.argument("words", nargs=-1, metavar="[OP|PATH]...")
@click.option(
    "--examples",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"How many must run, for each op and backend. Default: {EXAMPLES}.",
)
@click.option(
    "--time",
    "seconds",
    type=click.FloatRange(0, 1e7, min_open=True),
    callback=options.reject_nan,
    metavar="SECONDS",
    help="Draw examples for this long in all, or until --examples have run.",
)
@click.option(
    "--save",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Write each shrunk failure there, as a case file.",
)
@click.option("--known", is_flag=True, help="Shrink and save the backend's known faults too.")
@click.option("--deep", is_flag=True, help="Also draw NaN and infinity.")
@options.backends
@options.op_patterns
@options.families
@options.dtypes
@options.checks
@options.specs
@options.seed
@options.jobs
@options.timeout
@conclusion_options
@click.pass_context
def command(
    context: click.Context,
    /,
    words: tuple[str, ...],
    examples: int | None,
    seconds: float | None,
    save: Path | None,
    known: bool,
    deep: bool,
    backends: tuple[str, ...],
    ops: tuple[str, ...],
    families: tuple[str, ...],
    dtypes: list[str],
    checks: tuple[Check, ...],
    specs: tuple[str, ...],
    seed: int,
    jobs: int | None,
    timeout: float,
    **concluding: Any,
) -> None:
    """Check backends on random valid cases, and shrink what fails.

    A PATH is a case file, or a folder of them, whose `scan:` narrows the ranges.
    """
    from opcheck.scan.run import ScanOptions, scan

    conclusion = Conclusion(**concluding)
    conclusion.prepare()
    paths, named = options.paths_and_ops(words, ops)
    named = options.op_names(named, families, paths, specs)
    selection = Selection(
        paths=paths,
        specs=list(specs),
        ops=named,
        dtypes=sorted(dtypes),
        checks=sorted(set(checks)),
        deep=deep,
        tight=concluding["tight"],
    )
    scan_options = ScanOptions(
        examples or (None if seconds else EXAMPLES), seconds, known, save, jobs
    )
    request = Request(selection, backends, seed, timeout)
    report = scan(request, scan_options, LocalPool(jobs), partial(progress, label="scans"))
    context.exit(conclusion.conclude(report))


# A baseline lists cases by id, and drawn ones have none that lasts.
command.params = [each for each in command.params if "baseline" not in (each.name or "")]
