"""`opcheck show`."""

from pathlib import Path

import click

from opcheck.cases.case import Case
from opcheck.cli import options
from opcheck.errors import UsageError, closest, shown
from opcheck.results import Selection


@click.command("show")
@click.argument("op", required=False, metavar="[OP|OP/CASE]")
@options.specs
@options.max_elements
@click.option("--markdown", is_flag=True, help="Print a reference page; without OP, of every op.")
@click.option(
    "--schema",
    type=click.Choice(["spec", "case"]),
    help="Print the JSON Schema of this kind of file, for editors.",
)
def command(
    op: str | None, specs: tuple[str, ...], max_elements: int, markdown: bool, schema: str | None
) -> None:
    """Show an op's signature, meaning, tolerances and cases, or what one case calls."""
    from opcheck.report import manual
    from opcheck.scaffold.schemas import schema_text
    from opcheck.suite import load_suite

    if schema and (op or markdown):
        raise click.UsageError("--schema is the same for every op; give it alone")
    if schema:
        click.echo(schema_text(schema), nl=False)
        return
    if op is None and not markdown:
        raise click.UsageError("name an op; `opcheck list` shows them")
    if op and "/" in op:
        if markdown:
            raise click.UsageError("--markdown describes whole ops; leave out the case")
        manual.show_case(_find_case(op, specs, max_elements))
        return
    suite = load_suite(
        (), [*map(Path, specs)], lambda each, _: each == op and not markdown, max_elements
    )
    chosen = [suite.specs[name] for name in (suite.specs.ops if op is None else [op])]
    if markdown:
        click.echo(manual.markdown(chosen).encode(), nl=False)
    else:
        manual.show(chosen[0], suite)


def _find_case(case_id: str, specs: tuple[str, ...], max_elements: int) -> Case:
    """The one that `opcheck run --case` would run. Raises UsageError."""
    from opcheck.runner.selection import load_selected

    op, _, name = case_id.partition("/")
    suite = load_selected(Selection(specs=list(specs), cases=[case_id]), max_elements)
    spec = suite.specs[op]
    cases = {case.name: case for case in suite.cases if case.spec is spec}
    if name in cases:
        return cases[name]
    close = next((each for each in cases if each.startswith(f"{name}[")), closest(name, cases))
    hint = f"did you mean {f'{op}/{close}'!r}? " if close else ""
    listed = f"`opcheck list --cases --deep --op {op}` prints the ids"
    raise UsageError(f"{op} has no case {shown(name)}; {hint}{listed}")
