"""`opcheck show`."""

from pathlib import Path

import click

from opcheck.cli import options


@click.command("show")
@click.argument("op", required=False)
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
    """Show an op's signature, meaning, tolerances and cases."""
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
    suite = load_suite(
        (), [*map(Path, specs)], lambda each, _: each == op and not markdown, max_elements
    )
    chosen = [suite.specs[name] for name in (suite.specs.ops if op is None else [op])]
    if markdown:
        click.echo(manual.markdown(chosen).encode(), nl=False)
    else:
        manual.show(chosen[0], suite)
