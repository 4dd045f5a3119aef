"""Gathers results that look alike into one entry, and words it for every format."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import prod

from opcheck.report.rerun import export_command, rerun
from opcheck.report.tally import some_ops, verdict_of
from opcheck.report.text import counted, one_line, plain, shorten
from opcheck.results import CHECKS, DEFAULT_FORM, Report, Result
from opcheck.tensors.dtypes import DTYPES

_LONGEST_LINE = 1000
_MESSAGE_LINES = 16
_LOG_LINES = 12
_LABELS = ("CRASH", "TIMEOUT", "ERROR", "FAIL", "LOST", "XPASS", "INCONCLUSIVE", "UNSUPPORTED")
_PARTICULARS = re.compile(r"\[[^\]]*\]|\([-\d, ]*\)|0x[0-9a-f]+|-?\d[\d.]*(e[-+]?\d+)?")


@dataclass
class Finding:
    label: str  # a status in capitals, or LOST
    results: list[Result]  # the one to show comes first
    command: str  # reruns that one; empty where nothing is left to run

    @property
    def example(self) -> Result:
        return self.results[0]

    @property
    def more(self) -> str:
        return f"and {len(self.results) - 1} more like it" if len(self.results) > 1 else ""

    @cached_property
    def extent(self) -> str:
        """What the others span, such as `in 12 cases; float64, float32`."""
        ops = {result.op for result in self.results}
        cases = {result.id for result in self.results}
        dtypes = sorted({result.dtype for result in self.results}, key=DTYPES.index)
        forms = sorted({result.form for result in self.results})
        checks = sorted({result.check for result in self.results}, key=CHECKS.index)
        spans = [
            f"in {counted(len(cases), 'case')}" + f" of {len(ops)} ops" * (len(ops) > 1),
            ", ".join(dtypes),
            f"forms {', '.join(forms)}" * (len(forms) > 1),
            ", ".join(checks) * (len(checks) > 1),
        ]
        return one_line("; ".join(filter(None, spans))) if self.more else ""


def findings(report: Report, lost_too: bool = False) -> list[Finding]:
    """All that fails the gate. Each op and backend has its say before any has a second.

    A result that took the place of a lost pass shows only as that loss, unless `lost_too`.
    """
    fails = verdict_of(report).fails
    lost = lost_results(report)
    told = {result.key for result in lost if not lost_too}
    results = (r for r in report.results if fails(r) and r.key not in told)
    found = [Finding(g[0].status.upper(), g, rerun(g[0], report)) for g in _alike(results)]
    present = {(result.id, result.backend) for result in report.results} if lost else set()
    for group in _alike(lost, across_checks=True):
        is_there = (group[0].id, group[0].backend) in present
        found.append(Finding("LOST", group, rerun(group[0], report) if is_there else ""))
    found.sort(key=lambda f: (_LABELS.index(f.label), CHECKS.index(f.example.check), f.example.key))
    turns: Counter[tuple[str, str]] = Counter()

    def turn(finding: Finding) -> int:
        turns[finding.example.op, finding.example.backend] += 1
        return turns[finding.example.op, finding.example.backend]

    return sorted(found, key=turn)


def known_findings(report: Report) -> list[Finding]:
    groups = _alike(result for result in report.results if result.status == "xfail")
    return [Finding("XFAIL", group, rerun(group[0], report)) for group in groups]


def lost_results(report: Report) -> list[Result]:
    """The baseline's lost passes, as failures that a format can show like any other."""
    lost = verdict_of(report).lost
    of_case = {(result.op, result.case): result for result in report.results} if lost else {}
    results = []
    for loss in lost:
        result = Result(**loss.model_dump(exclude={"now"}), status="fail")
        if sibling := of_case.get((loss.op, loss.case)):
            result.file, result.deep = sibling.file, sibling.deep
        results.append(result)
    return results


def heading(result: Result) -> str:
    """What follows the case's id: `mine  float32  output`."""
    form = f" ({result.form})" if result.form != DEFAULT_FORM else ""
    return one_line(f"{result.backend}{form}  {result.dtype}  {result.check}")


def export_hint(found: Iterable[Finding], report: Report) -> list[str]:
    """Two lines, with the first failure as the example; or none."""
    command = next(filter(None, (export_command(each.example, report) for each in found)), "")
    return ["To get a failing case's inputs as files, for a bug report:", command] * bool(command)


def explanation(result: Result) -> list[str]:
    """The lines of the message, and what a baseline or the backend says of it."""
    lines = plain(result.message).rstrip().splitlines()
    if len(lines) > _MESSAGE_LINES:
        lines[_MESSAGE_LINES - 4 : -3] = [f"... {len(lines) - _MESSAGE_LINES + 1} more lines ..."]
    lines += caveats(result)
    if result.status == "xpass":
        lines.append("a known failure passes now; record that with --update-baseline")
    elif result.worse:
        lines.append(f"worse than in the baseline: {result.worse}")
    elif result.baselined and result.status != "xfail":
        lines.append(f"worse than the `{result.baselined}` that the baseline expects")
    if result.known or result.link:
        lines.append(f"known  {reason(result)}")
    return [shorten(line, _LONGEST_LINE) for line in lines]


def log_tail(result: Result, most: int = _LOG_LINES) -> list[str]:
    lines = plain(result.log.replace("\r\n", "\n").expandtabs(4)).rstrip().splitlines()
    cut = [f"... {len(lines) - most} earlier lines are in the JSON report"] * (len(lines) > most)
    return cut + [shorten(line, _LONGEST_LINE) for line in lines[-most:]]


def reason(result: Result) -> str:
    kind = result.known_kind and f"({result.known_kind})"
    return one_line(" ".join(filter(None, [kind, *result.known.split(), result.link])))


def caveats(result: Result) -> list[str]:
    """What to know about a result, even if it is a pass."""
    return [*filter(None, [one_line(result.warning), _coverage(result)])]


def _coverage(result: Result) -> str:
    if result.coverage is None:
        return ""
    percent = f"{min(100 * result.coverage, 99):.2g}"
    return f"{percent}% of the gradient's elements were judged singly"


def remarks(report: Report) -> Iterator[tuple[str, str, str]]:
    """What neither passes nor fails the gate, in brief: status, whose and how many, and why."""
    fails = verdict_of(report).fails
    for status in ("xfail", "inconclusive", "unsupported"):
        groups = defaultdict(list)
        for result in report.results:
            if result.status == status and not fails(result) and not result.is_unclaimed:
                why = reason(result) if status == "xfail" else _kind(result)
                groups[result.backend, why, result.op * (status == "xfail")].append(result)
        for (backend, why, _), group in sorted(groups.items(), key=lambda each: -len(each[1])):
            whose = some_ops({result.op for result in group})
            if status != "xfail":
                causes = sorted({result.message.partition("\n")[0] for result in group})
                why = one_line("; ".join(causes[:2])) + "; and the like" * (len(causes) > 2)
            elif not why:
                why = "in the baseline, with no reason given" if group[0].baselined else ""
            yield status, one_line(f"{whose} on {backend} ({len(group)})"), shorten(why, 400)
    yield from _partial_passes(report)
    yield from _warnings(report)


def known_in_brief(report: Report) -> Iterator[str]:
    """For each backend and kind of known failure, the ops that have one, without the reasons."""
    groups: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for result in report.results:
        if result.status == "xfail":
            kind = "in the baseline" if result.baselined else result.known_kind or "known fault"
            groups[result.backend, kind][result.op] += 1
    for (backend, kind), ops in sorted(groups.items()):
        whose = f"{counted(len(ops), 'op')} on {backend} ({ops.total()})"
        yield one_line(f"{whose}: ({kind}) {', '.join(sorted(ops))}")


def _warnings(report: Report) -> Iterator[tuple[str, str, str]]:
    """Those about a float64 gradient are left out where that gradient's own failure is shown."""
    shown = {
        (result.op, result.backend)
        for result in report.results
        if (result.dtype, result.check) == ("float64", "grad")
        and (result.observed or result.status) == "fail"
    }
    counts = Counter(
        (result.op, result.backend, result.warning)
        for result in report.results
        if result.warning and not (result.check == "grad" and (result.op, result.backend) in shown)
    )
    for (op, backend, warning), count in counts.items():
        yield "warning", one_line(f"{op} on {backend} ({count})"), one_line(warning)


def _partial_passes(report: Report) -> Iterator[tuple[str, str, str]]:
    groups = defaultdict(list)
    for result in report.results:
        if result.status == "pass" and result.coverage is not None:
            groups[result.backend].append(result)
    for backend, group in groups.items():
        least = min(group, key=lambda result: result.coverage or 0)
        whose = f"{some_ops({result.op for result in group})} on {backend} ({len(group)})"
        yield "partial", one_line(whose), one_line(f"in {least.id}, {_coverage(least)}")


def _alike(results: Iterable[Result], across_checks: bool = False) -> Iterator[list[Result]]:
    groups = defaultdict(list)
    for result in results:
        is_wrong = result.status == "fail" and not across_checks
        op = "" if result.status == "unsupported" else result.op
        check = result.check if is_wrong else ""
        expected = (result.baselined, bool(result.worse))
        groups[result.status, op, result.backend, check, expected, _kind(result)].append(result)
    return (_example_first(group) for group in groups.values())


def _kind(result: Result) -> str:
    """What went wrong, without the numbers that differ from case to case."""
    if result.status == "xpass" or (result.status == "xfail" and result.known):
        return result.known
    if result.mismatch:
        return _PARTICULARS.sub("", result.mismatch.tensor)
    return _PARTICULARS.sub(
        "", result.message[:300].partition("\n")[0].replace(result.op, "")
    ).replace("bfloat", "float")


def _example_first(group: list[Result]) -> list[Result]:
    """The easiest to debug: with the group's usual pattern, written by hand, precise and small."""

    def pattern(result: Result) -> str:
        return _PARTICULARS.sub("", result.mismatch.pattern) if result.mismatch else ""

    usual = Counter(filter(None, map(pattern, group)))

    def difficulty(result: Result) -> tuple[object, ...]:
        size = prod(result.mismatch.shape) if result.mismatch else 0
        return (
            -usual[pattern(result)],
            result.deep,
            DTYPES.index(result.dtype),
            "[" in result.case,
            size,
            CHECKS.index(result.check),
            len(result.case),
            result.key,
        )

    return sorted(group, key=difficulty)
