"""Times a command, and watches the memory of every process that it starts."""

import os
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

SAMPLE_OPS = (
    "dynamic_rnn",
    "gru_cell",
    "lstm",
    "row_conv",
    "sequence_expand",
    "stacked_gru",
    "stacked_lstm",
)
FLOAT64 = ("--dtype", "float64", "--check", "output", "--check", "grad")
TINY_CASE = "row_conv/context_5"
TINY = ("-k", TINY_CASE, *FLOAT64)  # one run, which several benchmarks share


@dataclass(frozen=True)
class Timing:
    seconds: float
    was_cut: bool  # by the time limit
    output: str
    parent_bytes: int  # peak resident memory
    largest_bytes: int  # of any one process
    tree_bytes: int  # of all its processes at once, where that was asked for
    cpu_seconds: float

    @property
    def units(self) -> float:
        return self.seconds / unit()

    @property
    def detail(self) -> str:
        return f"{self.seconds:.1f} s; a unit is {unit():.1f} s"


def python(
    *arguments: object, limit: float | None = None, statuses: tuple = (0,), tree: bool = False
) -> Timing:
    """Runs in an empty folder. A command that fails has no time worth reporting, so this raises."""
    command = [sys.executable, *map(str, arguments)]
    peaks: dict[int, int] = {}
    totals, ended, cpu = [0], threading.Event(), sum(os.times()[2:4])
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as log:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log, process_group=0)
        deadline = started + limit if limit else None
        threading.Thread(target=_watch, args=(process.pid, peaks, deadline, ended)).start()
        if tree:
            threading.Thread(target=_sample, args=(process.pid, totals, ended)).start()
        try:
            status = process.wait()
        finally:
            seconds = time.perf_counter() - started
            ended.set()
            _kill(process.pid)
        log.seek(0)
        output = log.read()
    was_cut = bool(limit and status == -signal.SIGKILL and seconds >= limit)
    if status not in statuses and not was_cut:
        raise RuntimeError(f"{' '.join(command)} ended with status {status}:\n{output[-3000:]}")
    largest, cpu = max(peaks.values(), default=0), sum(os.times()[2:4]) - cpu
    return Timing(seconds, was_cut, output, peaks.get(process.pid, 0), largest, max(totals), cpu)


def _kill(group: int) -> None:
    with suppress(ProcessLookupError):
        os.killpg(group, signal.SIGKILL)


def _watch(pid: int, peaks: dict[int, int], deadline: float | None, ended: threading.Event) -> None:
    while not ended.wait(0.1):
        peaks.update(_peaks(pid))
        if deadline and time.perf_counter() > deadline:
            _kill(pid)


def _sample(pid: int, totals: list[int], ended: threading.Event) -> None:
    """A page that processes share counts once, and so does shared memory that nobody has mapped."""
    while not ended.wait(0.03):
        total, shared = 0, {}
        for each, _ in _peaks(pid):
            with suppress(OSError, KeyError):  # it has just ended
                lines = Path(f"/proc/{each}/smaps_rollup").read_text().splitlines()[1:]
                sizes = {line.split()[0]: 1024 * int(line.split()[1]) for line in lines}
                total += sizes["Pss:"] - sizes.get("Pss_Shmem:", 0)
                for link in Path(f"/proc/{each}/fd").iterdir():
                    if "memfd:" in str(link.readlink()):
                        shared[link.stat().st_ino] = 512 * link.stat().st_blocks
        totals.append(total + sum(shared.values()))


def _peaks(pid: int) -> Iterator[tuple[int, int]]:
    """Linux keeps each process's high-water mark, so a peak between two looks still counts."""
    with suppress(OSError, IndexError):  # it has just ended
        folder = Path("/proc", str(pid))
        yield pid, 1024 * int((folder / "status").read_text().split("VmHWM:")[1].split()[0])
        for children in folder.glob("task/*/children"):
            for child in children.read_text().split():
                yield from _peaks(int(child))


@cache
def opcheck(*arguments: object, limit: float | None = None) -> Timing:
    """Benchmarks that need the same run share it."""
    return python("-m", "opcheck", *arguments, limit=limit)


def on_cpu(jobs: int, *arguments: str) -> Timing:
    return opcheck("run", "-b", "cpu", "-j", jobs, *arguments)


def selecting(ops: tuple[str, ...]) -> list[str]:
    return [word for op in ops for word in ("--op", op)]


@cache
def unit() -> float:
    """The seconds that `python -c "import torch"` takes."""
    return statistics.median(python("-c", "import torch").seconds for _ in range(3))
