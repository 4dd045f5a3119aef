"""`opcheck list`."""

from contextlib import closing
from pathlib import Path

import click

from opcheck.cli import options
from opcheck.results import Selection


@click.command("list")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@options.backends
@click.option("--all", "everything", is_flag=True, help="Load every registered backend too.")
@click.option("--cases", "ids", is_flag=True, help="Print only the ids of the cases, one a line.")
@options.ops
@options.keyword
@options.deep
@options.specs
@options.max_elements
def command(
    paths: tuple[str, ...],
    backends: tuple[str, ...],
    everything: bool,
    ids: bool,
    ops: tuple[str, ...],
    keyword: str,
    deep: bool,
    specs: tuple[str, ...],
    max_elements: int,
) -> None:
    """List ops, cases, and what each backend supports.

    The bundled backends for other frameworks are slow to load, so they are only named unless -b or
    --all asks for them. --cases, which -k implies, prints what `opcheck run` would select.
    """
    from opcheck.report import listing
    from opcheck.runner.describe import BackendProbe
    from opcheck.runner.selection import select
    from opcheck.suite import load_suite

    if ids or keyword:
        selection = Selection(
            paths=list(paths), specs=list(specs), ops=list(ops), keyword=keyword, deep=deep
        )
        listing.show_ids(select(selection, max_elements).cases)
        return
    with closing(BackendProbe(backends, everything)) as survey:
        suite = load_suite(
            [*map(Path, paths)],
            [*map(Path, specs)],
            lambda op, _: op in (ops or [op]),
            max_elements,
        )
        listing.show_ops(suite, ops)
        listing.show_backends(survey.collect(), survey.passed_over, suite.specs, ops)
