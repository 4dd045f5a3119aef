"""A measured figure, and how it gets into docs/benchmarks.md."""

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
    measured: str


def figure(name: str, value: float, detail: str, was_cut: bool = False) -> Figure:
    """A measurement that `was_cut` by a time limit is only a lower bound."""
    number = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return Figure(name, f"{'over ' * was_cut}{number} ({detail})")


def hardware() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = re.sub(r"\(\w+\)| Processor| CPU| @", "", model[1]) if model else platform.machine()
    return f"{processor}, {len(os.sched_getaffinity(0))} cores, torch {version('torch')}"


def row(cells: Sequence[object]) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(map(row, [head, ["---"] * len(head), *rows]))


def write_figures(figures: Iterable[Figure], page: Path = PAGE) -> None:
    """Replaces each figure's row. A row names its machine only if that is not the page's."""
    elsewhere = "" if f"**Machine:** {hardware()}.\n" in page.read_text() else f", on {hardware()}"
    for each in figures:
        line = row([each.name, each.measured + elsewhere])
        _replace(page, rf"^\| {re.escape(each.name)} \|[^\n]*", line)


def write_block(name: str, text: str, page: Path = PAGE) -> None:
    start, end = f"<!-- {name} -->", f"<!-- end of {name} -->"
    _replace(page, f"{start}.*{end}", f"{start}\n{text}\n{end}")


def _replace(page: Path, pattern: str, new: str) -> None:
    text, count = re.subn(pattern, lambda _: new, page.read_text(), flags=re.MULTILINE | re.DOTALL)
    if count != 1:
        raise LookupError(f"{page} has {count} places for this, not one:\n{new}")
    page.write_text(text)
