"""How far a run has come: a bar on a terminal, and a line a minute in a log.

Both name what has been running for long, so that a slow case is not taken for a dead run.
"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import Protocol

from opcheck.report.text import console, one_line

BAR_SECONDS = 0.1
LOG_SECONDS = 60.0  # often enough that a CI service does not take a long run for a dead one
SLOW_SECONDS = 10.0
Running = Sequence[tuple[str, float]]  # names, each with its seconds so far


class Advance(Protocol):
    def __call__(self, n: int = 1, running: Running = ()) -> None: ...


def _slowest(running: Running) -> str:
    slow = sorted((each for each in running if each[1] >= SLOW_SECONDS), key=lambda each: -each[1])
    others = f" and {len(slow) - 1} more" if len(slow) > 1 else ""
    return f"; working on {one_line(slow[0][0])} ({slow[0][1]:.0f} s){others}" if slow else ""


@contextmanager
def progress(total: int, label: str = "cases") -> Iterator[Advance]:
    with (_bar if sys.stderr.isatty() else _log)(total, label) as advance:
        yield advance


@contextmanager
def _log(total: int, label: str) -> Iterator[Advance]:
    done, shown, has_named = 0, monotonic(), False

    def advance(n: int = 1, running: Running = ()) -> None:
        nonlocal done, shown, has_named
        done, slow = done + n, _slowest(running)
        if monotonic() - shown >= LOG_SECONDS or (slow and not has_named):
            shown, has_named = monotonic(), bool(slow)
            print(f"{done}/{total} {label}{slow}", file=sys.stderr, flush=True)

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

    def advance(n: int = 1, running: Running = ()) -> None:
        nonlocal shown
        bar.update(task, advance=n, description=label + _slowest(running) if running else None)
        if monotonic() - shown >= BAR_SECONDS:
            shown = monotonic()
            bar.refresh()

    with bar:
        yield advance
