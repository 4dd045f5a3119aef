"""`opcheck validate`."""

from functools import partial
from pathlib import Path

import click

from opcheck.cli import options


@click.command("validate")
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=Path)
@options.op_patterns
@options.families
@options.specs
@options.max_elements
@click.option(
    "--timeout",
    type=click.IntRange(1, 10**6),
    default=20,
    show_default=True,
    metavar="SECONDS",
    help="For one call of a reference.",
)
def command(
    paths: tuple[Path, ...],
    ops: tuple[str, ...],
    families: tuple[str, ...],
    specs: tuple[str, ...],
    max_elements: int,
    timeout: int,
) -> None:
    """Check specs, cases and references, with no backend.

    Runs each op's reference, and holds its results against the spec. With no PATH, reads the
    project's specs/ and cases/, or else the bundled suite.
    """
    from opcheck.report.progress import progress
    from opcheck.report.text import console, counted
    from opcheck.runner.validation import validate

    named = options.op_names(ops, families, paths, specs)
    by_op = partial(progress, label="ops")
    tried = validate(paths, [*map(Path, specs)], named, max_elements, timeout, by_op)
    console().print(
        f"valid: {counted(tried.ops, 'spec')}, {counted(tried.cases, 'case')}; "
        f"{counted(tried.calls, 'reference call')} gave what the spec says",
        soft_wrap=True,
    )
