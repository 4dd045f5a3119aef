"""The `opcheck` command. Each subcommand is a module here, imported only when it is needed."""

import signal
from importlib import import_module
from typing import Any

import click

from opcheck import __version__
from opcheck.suite.mistakes import Refusal

_COMMANDS = ("run", "list", "show", "validate", "new", "scan", "audit", "report")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"opcheck.cli.{cmd_name}").command if cmd_name in _COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        # CI cancels a job with SIGTERM, and a shell starts a background one with SIGINT ignored.
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, signal.default_int_handler)
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            message = str(refusal)
        except KeyboardInterrupt:
            message = "interrupted"
        from opcheck.report.text import console, plain

        console(stderr=True).print(plain(message), soft_wrap=True)
        ctx.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="opcheck", message="%(prog)s %(version)s")
def main() -> None:
    """Check tensor operators against NumPy references and numeric gradients."""
