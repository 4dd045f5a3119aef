"""`opcheck new`."""

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from opcheck.scaffold.files import Scaffold


@click.group("new")
def command() -> None:
    """Write starting files that already run.

    They go under specs/, cases/ and backends/ in this folder. No file is ever overwritten.
    """


@command.command("op")
@click.argument("name")
def new_op(name: str) -> None:
    """Write a spec, a reference, cases and a backend."""
    from opcheck.scaffold.plans import plan_op

    _write(plan_op(name))


@command.command("case")
@click.argument("name")
@click.option("--op", help="The op that the case is for.")
def new_case(name: str, op: str | None) -> None:
    """Write a case for a bundled op or one of your own.

    NAME is an op, an id such as lstm/long, or the name of a case for --op.
    """
    from opcheck.scaffold.plans import plan_case

    _write(plan_case(name, op))


@command.command("backend")
@click.argument("name")
@click.option(
    "-t",
    "--template",
    type=click.Choice(["numpy", "torch", "c", "exec"], case_sensitive=False),
    default="numpy",
    show_default=True,
    help="What its first kernel is written in; exec is a program in C that needs no Python.",
)
def new_backend(name: str, template: str) -> None:
    """Write a backend with one working kernel."""
    from opcheck.scaffold.plans import plan_backend

    _write(plan_backend(name, template))


def _write(scaffold: "Scaffold") -> None:
    from opcheck.report.text import console, one_line

    lines = [f"wrote  {path}" for path in scaffold.write()]
    for line in [*lines, "", *scaffold.notes, f"next   {scaffold.command}"]:
        console().print(one_line(line), soft_wrap=True)
