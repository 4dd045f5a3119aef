"""`opcheck record`."""

from pathlib import Path

import click


@click.command("record", context_settings={"allow_interspersed_args": False})
@click.option(
    "--out",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the case files and coverage.json.",
)
@click.option("--values", is_flag=True, help="Store the values too, weights and data included.")
@click.argument("script", type=click.Path(exists=True, dir_okay=False))
@click.argument("args", nargs=-1, type=click.UNPROCESSED)
def command(out: Path, values: bool, script: str, args: tuple[str, ...]) -> None:
    """Run a Python script, and write the torch calls that it makes as cases.

    Everything after SCRIPT goes to the script. The exit status is the script's, or 2 if it
    succeeded without one call that computes.
    """
    from opcheck.record.script import record_script

    raise SystemExit(record_script(out, values, script, args))
