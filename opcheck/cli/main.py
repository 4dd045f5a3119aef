"""The `opcheck` command. Each subcommand is a module here, imported only when it is needed."""

import gc
import os
from importlib import import_module
from typing import Any

import click

from opcheck import __version__
from opcheck.cli.old_reports import void_old_reports
from opcheck.cli.pyproject import find_pyproject
from opcheck.cli.settings import Settings, add_negations
from opcheck.errors import UsageError
from opcheck.runner.interrupts import allow_interrupts, postpone_interrupts, protect_ending

_COMMANDS = (
    "run",
    "list",
    "show",
    "validate",
    "new",
    "scan",
    "audit",
    "report",
    "export",
    "verify",
    "record",
)
_RUNS_SCRIPT = "opcheck.runs_script"


def _load(name: str) -> click.Command:
    return import_module(f"opcheck.cli.{name}").command


def settings_of(name: str) -> dict[str, Any]:
    """What `[tool.opcheck]` says of a command, by parameter. Raises UsageError."""
    file = find_pyproject()
    return Settings(file, _COMMANDS, _load).defaults_of(name) if file else {}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load(cmd_name) if cmd_name in _COMMANDS else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A recorded script runs in this process, and must find it as Python leaves it.
        ctx.meta[_RUNS_SCRIPT] = args[:1] == ["record"]
        if not ctx.meta[_RUNS_SCRIPT]:
            os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or NumPy starts one a core
            if not ctx.resilient_parsing:  # as it is when a shell completes a word
                void_old_reports(args)
        return super().parse_args(ctx, args)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if name and command and not {*ctx.help_option_names} & {*rest}:
            add_negations(command)
            ctx.default_map = {name: settings_of(name)}
        if name not in ("run", "verify"):  # which allow them once they have a report to write
            allow_interrupts()
        return name, command, rest

    def invoke(self, ctx: click.Context) -> Any:
        if not ctx.meta[_RUNS_SCRIPT]:
            postpone_interrupts()
            # Imports, cases and results all stay, so collecting among them only takes time.
            gc.set_threshold(10_000)
        try:
            return super().invoke(ctx)
        except UsageError as usage_error:
            message = str(usage_error)
        except KeyboardInterrupt:
            message = "interrupted"
        protect_ending()
        from opcheck.report.text import console, plain

        console(stderr=True).print(plain(message), soft_wrap=True)
        raise click.exceptions.Exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="opcheck", message="%(prog)s %(version)s")
def main() -> None:
    """Check tensor operators against NumPy references and numeric gradients.

    Defaults for any option may stand under [tool.opcheck] in pyproject.toml; --no-OPTION then
    leaves one out.
    """
