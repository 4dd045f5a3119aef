"""`opcheck list`."""

from contextlib import closing

import click

from opcheck.cli import options


@click.command("list")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@options.backends
@click.option("--all", "everything", is_flag=True, help="Load every registered backend too.")
@click.option("--cases", "ids", is_flag=True, help="Print only the ids of the cases, one a line.")
@options.bundled
@options.op_patterns
@options.families
@options.keyword
@options.deep
@options.specs
@options.max_elements
def command(
    paths: tuple[str, ...],
    backends: tuple[str, ...],
    everything: bool,
    ids: bool,
    bundled: bool,
    ops: tuple[str, ...],
    families: tuple[str, ...],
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
    from opcheck.runner.selection import has_op, load_selected, select

    selection = options.selection(
        paths=list(paths),
        specs=list(specs),
        bundled=bundled,
        ops=list(ops),
        families=list(families),
        keyword=keyword,
        deep=deep,
    )
    if ids or keyword:
        listing.show_ids(select(selection, max_elements).cases)
        return
    with closing(BackendProbe(backends, everything)) as survey:
        suite = load_selected(selection, max_elements)
        only = [op for op in suite.specs.ops if has_op(selection, suite.specs, op)]
        only = only if ops or families else []
        listing.show_ops(suite, only)
        listing.show_backends(survey.collect(), survey.passed_over, suite.specs, only)
