"""`opcheck list`."""

from contextlib import closing
from pathlib import Path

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

    Bundled ops are only named, unless --op, --family or --bundled asks for their cases. So are the
    bundled backends for other frameworks, unless -b or --all asks to load them. --cases, which -k
    implies, prints what `opcheck run` would select.
    """
    from opcheck.report import listing
    from opcheck.runner.describe import BackendProbe
    from opcheck.runner.selection import has_op, load_selected, select
    from opcheck.suite import load_suite, project_folder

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
    with closing(BackendProbe(backends, everything)) as probe:
        if ops or families or paths or bundled or project_folder("cases"):
            suite = load_selected(selection, max_elements)
            named = suite.specs.ops if ops or families else []
            only = [op for op in named if has_op(selection, suite.specs, op)]
            listing.show_ops(suite, only)
        else:
            # To count the cases of every bundled op, all of them would have to be generated.
            suite, only = load_suite((), [*map(Path, specs)], lambda op, _: False), []
            listing.show_overview(suite.specs)
        listing.show_backends(probe.collect(), probe.passed_over, suite.specs, only)
