"""How far a run has come: a bar on a terminal, and a line a minute in a log."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Protocol

from opcheck.report.text import console

BAR_SECONDS = 0.1
LOG_SECONDS = 60.0  # often enough that a CI service does not take a long run for a dead one


class Advance(Protocol):
    def __call__(self, n: int = 1) -> None: ...


@contextmanager
def progress(total: int, label: str = "cases") -> Iterator[Advance]:
    with (_bar if sys.stderr.isatty() else _log)(total, label) as advance:
        yield advance


@contextmanager
def _log(total: int, label: str) -> Iterator[Advance]:
    done, shown = 0, monotonic()

    def advance(n: int = 1) -> None:
        nonlocal done, shown
        done += n
        if monotonic() - shown >= LOG_SECONDS:
            shown = monotonic()
            print(f"{done}/{total} {label}", file=sys.stderr, flush=True)

    yield advance


@contextmanager
def _bar(total: int, label: str) -> Iterator[Advance]:
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    # No refreshing thread and no redirection: workers get forked, and a debugger may be prompting.
    bar = Progress(
        BarColumn(),
        MofNCompleteColumn(),
        TextColumn("{task.description}", markup=False),
        TimeElapsedColumn(),
        console=console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task, shown = bar.add_task(label, total=total), monotonic()

    def advance(n: int = 1) -> None:
        nonlocal shown
        bar.advance(task, n)
        if monotonic() - shown >= BAR_SECONDS:
            shown = monotonic()
            bar.refresh()

    with bar:
        yield advance
