"""`python -m benchmarks.conformance REPORT...` writes docs/conformance.md from JSON reports."""

import inspect
import math
import shlex
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click

from opcheck.backends.origin import registered
from opcheck.report.record import read_report
from opcheck.results import FAILURES, REFERENCE, Result
from opcheck.suite.case import Case
from opcheck.suite.load import load_suite

PAGE = Path(__file__).resolve().parents[1] / "docs" / "conformance.md"
INTRODUCTION = """\
# Conformance

How the bundled backends do on the bundled cases, on x86-64 CPU. `cuda` and `cuda-compiled` have not
been run on a GPU. This page is generated from JSON reports:

```sh
opcheck run -b jax --deep --json jax.json
python -m benchmarks.conformance *.json
```
"""
LEGEND = """\
A cell counts the results that pass, and in **bold** those that meet a known fault. With a dash,
nothing was checked: the framework lacks the op, or the op was outside the sample that was run.
"""


def reproducers(name: str) -> dict[tuple[str, str], str]:
    """The few lines that show each known fault of a backend, by op and reason."""
    module, _ = (origin := registered()[name]).program.run()
    faults = getattr(module, origin.attribute).known_faults
    # What the lines of a package have in common is defined in its docstring.
    package = sys.modules[faults[0].applies.__module__.rpartition(".")[0]]
    preface = {("", ""): (inspect.getdoc(package) or "").partition("\n\n")[2]}
    return preface | {
        (fault.op, str(fault)): inspect.getdoc(fault.applies) or "" for fault in faults
    }


def row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def table(head: list[str], rows: list[list[str]]) -> str:
    return "\n".join(map(row, [head, ["---"] * len(head), *rows]))


def cell(results: list[Result]) -> str:
    counts = Counter(result.status for result in results)
    failures = sum(counts[status] for status in FAILURES)
    parts = [
        f"{counts['pass']:,}" * bool(counts["pass"]),
        f"**{counts['xfail']:,}**" * bool(counts["xfail"]),
        f"{failures:,} untraced" * bool(failures),
    ]
    return ", ".join(filter(None, parts)) or "-"


def coverage(results: list[Result], cases: dict[str, Case]) -> list[str]:
    """Ops, then how many of their cases were tried in at least one dtype, then dtypes."""
    checked = [result for result in results if result.status != "unsupported"]
    ops = {result.op for result in checked}
    tried = {result.id for result in results if result.op in ops} & cases.keys()
    whole = sum(case.spec.op in ops for case in cases.values())
    counts = Counter(result.status for result in results if result.op in ops)
    rest = (f"{counts[status]:,}" for status in ("pass", "xfail", "inconclusive", "unsupported"))
    return [str(len(ops)), f"{len(tried):,} of {whole:,}", *rest]


def fault(results: list[Result], cases: dict[str, Case], lines: str) -> str:
    def size(result: Result) -> float:
        case = cases.get(result.id)
        return sum(math.prod(slot.shape) for slot in case.slots.values()) if case else math.inf

    least = min(results, key=lambda result: (size(result), len(result.case)))
    words = ["opcheck", "run", "-b", least.backend, "-k", least.id, "--dtype", least.dtype]
    ops = ", ".join(f"`{op}`" for op in sorted({result.op for result in results}))
    count = len({result.id for result in results})
    return (
        f"**{ops}**: {least.known}. Met by {count} case{'s' * (count > 1)}; the smallest is\n"
        f"`{shlex.join(words + ['--deep'] * least.deep)}`.\n"
        + f"\n```text\n{lines}\n```\n"
        * bool(lines)
    )


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(paths: tuple[Path, ...]) -> None:
    """Where reports hold the same result, the later one counts."""
    reports = [read_report(path) for path in paths]
    cases = {case.id: case for case in load_suite().cases}
    versions = {b.name: b.versions for r in reports for b in r.backends if not b.unavailable}
    by_backend = defaultdict(list)
    for result in {result.key: result for r in reports for result in r.results}.values():
        if result.backend != REFERENCE:
            by_backend[result.backend].append(result)
    names = sorted(by_backend)
    head = ["backend", "versions", "ops", "cases run", "pass", "xfail", "inconclusive"]
    shown = {name: ", ".join(map(" ".join, versions[name].items())) for name in names}
    totals = [[f"`{name}`", shown[name], *coverage(by_backend[name], cases)] for name in names]
    matrix = [
        [f"`{op}`", *(cell([r for r in by_backend[name] if r.op == op]) for name in names)]
        for op in sorted({case.spec.op for case in cases.values()})
    ]
    parts = [INTRODUCTION, table([*head, "unsupported"], totals), "\n## Ops by backend\n", LEGEND]
    parts.append(table(["op", *names], matrix))
    for name in names:
        faults = defaultdict(list)
        for result in (result for result in by_backend[name] if result.status == "xfail"):
            faults[result.known].append(result)
        if faults:
            # A process for each: these frameworks do not all load into one.
            with ProcessPoolExecutor(1) as pool:
                lines = pool.submit(reproducers, name).result()
            parts.append(f"\n## Faults met on `{name}`\n")
            parts += [f"{lines['', '']}\n"] * bool(lines["", ""])
            for found in sorted(faults.values(), key=lambda found: found[0].op):
                parts.append(fault(found, cases, lines.get((found[0].op, found[0].known), "")))
    PAGE.write_text("\n".join(parts).replace("\n\n\n", "\n\n").rstrip() + "\n")


if __name__ == "__main__":
    main()
