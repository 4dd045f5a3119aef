"""A measured figure beside its goal, and how it gets into docs/benchmarks.md."""

import os
import platform
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

PAGE = Path(__file__).resolve().parents[1] / "docs" / "benchmarks.md"


@dataclass(frozen=True)
class Figure:
    name: str  # the first cell of its row
    goal: str
    measured: str
    is_met: bool

    @property
    def cells(self) -> list[str]:
        return [self.name, self.goal, self.measured, "met" if self.is_met else "**missed**"]


def at_most(name: str, goal: float, value: float, detail: str, was_cut: bool = False) -> Figure:
    """A measurement that `was_cut` by a time limit is only a lower bound."""
    return Figure(
        name, f"at most {goal:,}", _text(value, detail, was_cut), value <= goal and not was_cut
    )


def at_least(name: str, goal: float, value: float, detail: str, was_cut: bool = False) -> Figure:
    return Figure(name, f"at least {goal:,}", _text(value, detail, was_cut), value >= goal)


def _text(value: float, detail: str, was_cut: bool) -> str:
    number = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return f"{'over ' * was_cut}{number} ({detail})"


def hardware() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = re.sub(r"\(\w+\)| Processor| CPU| @", "", model[1]) if model else platform.machine()
    return f"{processor}, {len(os.sched_getaffinity(0))} cores, torch {version('torch')}"


def row(cells: Sequence[object]) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(map(row, [head, ["---"] * len(head), *rows]))


def write_figures(figures: Iterable[Figure], page: Path = PAGE) -> None:
    """Replaces each figure's row, and leaves the others as they are."""
    for figure in figures:
        line = row([*figure.cells, hardware()])
        _replace(page, rf"^\| {re.escape(figure.name)} \|[^\n]*", line)


def write_block(name: str, text: str, page: Path = PAGE) -> None:
    start, end = f"<!-- {name} -->", f"<!-- end of {name} -->"
    _replace(page, f"{start}.*{end}", f"{start}\n{text}\n{end}")


def _replace(page: Path, pattern: str, new: str) -> None:
    text, count = re.subn(pattern, lambda _: new, page.read_text(), flags=re.MULTILINE | re.DOTALL)
    if count != 1:
        raise LookupError(f"{page} has {count} places for this, not one:\n{new}")
    page.write_text(text)
