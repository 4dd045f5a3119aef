"""`python -m benchmarks.conformance REPORT...` writes docs/conformance.md from JSON reports."""

import inspect
import math
import shlex
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click

from opcheck.cases.case import Case
from opcheck.interface.sources import registered
from opcheck.report.record import read_report
from opcheck.results import FAILURES, REFERENCE, Result
from opcheck.suite import load_suite

PAGE = Path(__file__).resolve().parents[1] / "docs" / "conformance.md"
INTRODUCTION = """\
# Conformance

How the bundled backends do on the bundled cases, on x86-64 CPU. `cuda` and `cuda-compiled` have not
been run on a GPU. This page is generated from JSON reports:

```sh
opcheck run -b jax --deep --json jax.json
python -m benchmarks.conformance *.json
```

Each backend ran every case of its ops at seed 0, in every dtype and with every check, except
`cpu-compiled`, which would take days. Its sample is most written cases in float32, for `output` and
`error`; half of those of 12 ops in float16, with `grad`; and one case in 45 of the ops without a
loop in bfloat16, with every check. The processor had AVX-512, on which some faults depend.
"""
LEGEND = """\
A cell counts the results that pass, and in **bold** those that meet a known fault. With a dash,
nothing was checked: the framework lacks the op, or torch.compile leaves it in eager mode.
"""


def shown(docstring: str | None) -> str:
    """A predicate's docstring: code, after a paragraph of prose unless it starts on a new line."""
    if not docstring:
        return ""
    text = inspect.cleandoc(docstring)
    prose, _, code = ("", "", text) if docstring.startswith("\n") else text.partition("\n\n")
    return f"{prose}\n" * bool(prose) + f"\n```python\n{code}\n```\n"


def listed(name: str) -> tuple[str, dict[str, tuple[list[str], str]]]:
    """What a backend's reproducers have in common; and by reason, the ops and a reproducer."""
    module, _ = (origin := registered()[name]).program.run()
    faults: dict[str, tuple[list[str], str]] = {}
    known = getattr(module, origin.attribute).known_faults
    for each in known:
        faults.setdefault(str(each), ([], shown(each.applies.__doc__)))[0].append(each.op)
    if not known:
        return "", faults
    # It stands after the first paragraph in the docstring of their module or package.
    home = sys.modules[known[0].applies.__module__]
    texts = (inspect.getdoc(each) or "" for each in (home, sys.modules[home.__package__ or ""]))
    return "".join(text.partition("\n\n")[2] for text in texts), faults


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


def smallest(results: list[Result], cases: dict[str, Case]) -> str:
    def size(result: Result) -> float:
        case = cases.get(result.id)
        return (
            sum(math.prod(info.shape) for info in case.input_infos.values()) if case else math.inf
        )

    if not results:
        return "No case in these runs met it."
    least = min(results, key=lambda result: (size(result), len(result.case)))
    words = ["opcheck", "run", "-b", least.backend, "-k", least.id, "--dtype", least.dtype]
    count = len({result.id for result in results})
    command = shlex.join(words + ["--deep"] * least.deep)
    return f"Met by {count} case{'s' * (count > 1)}; the smallest is\n`{command}`."


def section(name: str, results: list[Result], cases: dict[str, Case], told: set[str]) -> list[str]:
    """Each known fault of a backend. One that is `told` under an earlier backend is only named."""
    with ProcessPoolExecutor(1) as pool:  # these frameworks do not all load into one process
        preface, faults = pool.submit(listed, name).result()
    parts = [f"\n## Faults of `{name}`\n", f"{preface}\n" * (preface not in told)]
    for reason, (ops, lines) in sorted(faults.items(), key=lambda item: item[1][0]):
        met = [each for each in results if each.status == "xfail" and each.known == reason]
        if met or reason not in told:
            names = ", ".join(f"`{op}`" for op in ops)
            parts.append(f"**{names}**: {reason}. {smallest(met, cases)}\n")
            parts[-1] += lines * (reason not in told)
    told |= {preface, *faults}
    return parts if faults else []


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
    said = {name: ", ".join(map(" ".join, versions[name].items())) for name in names}
    totals = [[f"`{name}`", said[name], *coverage(by_backend[name], cases)] for name in names]
    matrix = [
        [f"`{op}`", *(cell([r for r in by_backend[name] if r.op == op]) for name in names)]
        for op in sorted({case.spec.op for case in cases.values()})
    ]
    parts = [INTRODUCTION, table([*head, "unsupported"], totals), "\n## Ops by backend\n", LEGEND]
    parts.append(table(["op", *names], matrix))
    told: set[str] = set()
    for name in names:
        parts += section(name, by_backend[name], cases, told)
    PAGE.write_text("\n".join(parts).replace("\n\n\n", "\n\n").rstrip() + "\n")


if __name__ == "__main__":
    main()
