"""`opcheck report`."""

from pathlib import Path
from typing import Any

import click

from opcheck.baseline.merge import merge
from opcheck.cli.conclusion import Conclusion, conclusion_options
from opcheck.errors import Diagnostic, UsageError
from opcheck.report.json_report import read_report


@click.command("report")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=Path)
@conclusion_options
def command(files: tuple[Path, ...], **options: Any) -> None:
    """Merge saved JSON reports; show, convert or gate on them.

    Each FILE is what --json wrote. The gate starts afresh from what the runs observed, so give
    --baseline and --strict here too if they should apply.
    """
    conclusion = Conclusion(**options)
    conclusion.prepare(files)
    reports = []
    diagnostics: list[Diagnostic] = []
    for file in files:
        try:
            reports.append((str(file), read_report(file)))
        except UsageError as usage_error:
            diagnostics += usage_error.diagnostics
    if diagnostics:
        raise UsageError(*diagnostics)
    raise click.exceptions.Exit(conclusion.conclude(merge(reports)))
