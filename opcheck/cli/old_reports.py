"""Makes sure that an earlier run's report cannot pass for that of a run which never ends."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from opcheck import __version__
from opcheck.cli.pyproject import find_pyproject
from opcheck.errors import UsageError

_COMMANDS = ("run", "report", "scan", "verify", "audit")
_SIGNATURES = {
    "--json": re.compile(rb'\{\s*"format": 1,\s*"complete":'),
    "--junit": re.compile(rb'<\?xml [^>]*>\s*<testsuites name="opcheck"'),
    "--markdown": re.compile(rb"## opcheck: "),
    "--html": re.compile(rb"<!DOCTYPE html>.*<title>opcheck: ", re.DOTALL),
}
_AUDIT = re.compile(rb'\{\s*"format": 1,\s*"kind": "audit"')
_PROBLEM = "the run did not start, or was killed before it wrote its report; see what it printed"


def void_old_reports(words: Sequence[str]) -> None:
    """Replaces each with one that fails. A file that is no report of that format is left alone.

    This reads the command line by itself, because it must work on one that click refuses.
    """
    if {"-h", "--help", "--version"} & {*words}:
        return
    typed, others = _split(words)
    command = next((word for word in others if word in _COMMANDS), "")
    files = {flag: path for flag, path in _settings(command) if f"--no-{flag[2:]}" not in others}
    files |= typed
    if command == "report":
        inputs = {os.path.realpath(word) for word in others[1:] if not word.startswith("-")}
        if not inputs or os.path.realpath(files.get("--json", "")) in inputs:
            files.pop("--json", None)  # it is the report to read, or was meant to be
    for flag, path in files.items():
        with suppress(OSError, UsageError):  # the command itself says what cannot be written
            _void(flag, Path(path))


def _split(words: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    """The file that each option names, and the other words."""
    files, others, rest = {}, [], iter(words)
    for word in rest:
        flag, equals, value = word.partition("=")
        if flag in _SIGNATURES:
            files[flag] = value if equals else next(rest, "")
        else:
            others.append(word)
    return files, others


def _settings(command: str) -> Iterator[tuple[str, str]]:
    try:
        file = find_pyproject() if command else None
    except UsageError:
        return
    shared = {"run": _SIGNATURES.keys(), "report": _SIGNATURES.keys() - {"--json"}}.get(command, ())
    if file is None:
        return
    for table, flags in ((file.table, shared), (file.table.get(command), _SIGNATURES)):
        for flag in flags:
            if isinstance(table, dict) and isinstance(path := table.get(flag[2:]), str):
                yield flag, file.place(path)


def _void(flag: str, path: Path) -> None:
    if (
        not path.is_file()
        or str(path.parent) in ("/dev", "/dev/fd")
        or not os.access(path, os.W_OK)
    ):
        return
    with path.open("rb") as stream:
        start = stream.read(1000)
    if flag == "--json" and _AUDIT.match(start):
        _void_audit(path)
    elif _SIGNATURES[flag].match(start):
        _void_report(flag, path)


def _void_audit(path: Path) -> None:
    from opcheck.audit.scores import Audit
    from opcheck.formats.atomic_write import replace
    from opcheck.report.scores import json_text

    replace(path, json_text(Audit(complete=False, version=__version__)))


def _void_report(flag: str, path: Path) -> None:
    from opcheck.cli.conclusion import write_report
    from opcheck.results import Report, RunVerdict, now

    verdict = RunVerdict(exit_status=2, problems=[_PROBLEM])
    void = Report(complete=False, stopped=_PROBLEM, version=__version__, started=now())
    write_report(flag, path, void.model_copy(update={"verdict": verdict}))
