"""The report as one HTML page that loads nothing else.

The table and the findings are there without scripts. The script filters, and lists every result
from a compact table, since 50,000 rows of HTML would take a browser long to open.
"""

import math
import re
from base64 import b64encode
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from opcheck.baseline.severity import severity_of
from opcheck.report.findings import (
    Finding,
    caveats,
    explanation,
    export_hint,
    findings,
    heading,
    known_findings,
    log_tail,
    lost_results,
    reason,
)
from opcheck.report.picture import draw
from opcheck.report.rerun import rerun
from opcheck.report.tally import Tally
from opcheck.report.text import one_line, plain, shorten
from opcheck.results import FAILURES, REFERENCE, Report, Result
from opcheck.tensors.dtypes import DTYPES

_MOST_FINDINGS = 200
_DETAIL_BUDGET = 2 * 2**20
_LONGEST_NOTE = 200
# How a failure with no finite ratio is sorted, and what stands in the ratio's place.
_RANKS = {
    "crash": (7, "crash"),
    "timeout": (6, "timeout"),
    "error": (5, "error"),
    "shape": (4, "shape"),
    "nan": (3, "NaN"),
    "other": (2, "\u221e"),
    "values": (1, "\u221e"),
}
_TITLES = {"new": "Failures", "lost": "Lost passes", "fixed": "Fixed", "known": "Known failures"}


@dataclass
class _Section:
    failure: str  # a key of _TITLES
    findings: list[Finding]  # the worst first

    @property
    def title(self) -> str:
        return _TITLES[self.failure]

    @property
    def shown(self) -> list[Finding]:
        return self.findings[:_MOST_FINDINGS]

    @property
    def count(self) -> int:
        return sum(len(finding.results) for finding in self.findings)


def html_text(report: Report) -> str:
    jinja = _environment()
    tally = Tally(report, whole=True)
    sections = _sections(report)
    details = _details(jinja, report)
    listed = [
        *(("lost", r) for r in lost_results(report)),
        *((r.status, r) for r in report.results),
    ]
    row_of = {(status == "lost", result.key): at for at, (status, result) in enumerate(listed)}
    script, style = _asset("page.js"), _asset("page.css")
    return jinja.get_template("page.html").render(
        tally=tally,
        verdict=tally.verdict,
        sections=sections,
        export=export_hint((f for each in sections for f in each.findings), report),
        row_of=lambda finding: row_of[finding.label == "LOST", finding.example.key],
        dtypes={
            name: [d for d in DTYPES if d in tally.by_backend[name].used and name != REFERENCE]
            for name in tally.columns
        },
        details=details.values(),
        table=_table(tally, listed, [f for each in sections for f in each.shown], details),
        script=Markup(script),
        style=Markup(style),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _sections(report: Report) -> list[_Section]:
    sections = {failure: _Section(failure, []) for failure in _TITLES}
    found = findings(report, lost_too=True) + known_findings(report)
    for finding in sorted(found, key=lambda f: max(map(_badness, f.results)), reverse=True):
        sections[_failure(finding.label.lower(), True)].findings.append(finding)
    return [section for section in sections.values() if section.findings]


def _failure(status: str, fails: bool) -> str:
    return {"lost": "lost", "xpass": "fixed", "xfail": "known"}.get(status, "new" * fails)


def _rank(result: Result) -> tuple[int, str]:
    status = result.observed or result.status
    if status != "fail":
        return _RANKS.get(status, (0, ""))
    if result.grade or _ratio(result) is not None:
        return (0, "")
    return _RANKS[severity_of(result).kind]


def _badness(result: Result) -> tuple[float, ...]:
    """Where no ratio tells two failures apart, the share of wrong elements does."""
    found = result.mismatch
    share = found.wrong / max(1, math.prod(found.shape)) if found else 0
    return (_rank(result)[0], _ratio(result) or 0, share)


@cache
def _environment() -> Environment:
    jinja = Environment(
        loader=PackageLoader("opcheck.report", "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: plain(value) if type(value) is str else value,
    )
    jinja.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    jinja.filters |= {"name": one_line, "percent": _percent}
    jinja.tests["web_address"] = re.compile(r"https?://[!-~]+").fullmatch
    jinja.globals |= {f.__name__: f for f in (draw, explanation, heading, log_tail)}
    return jinja


def _asset(name: str) -> str:
    return files("opcheck.report").joinpath("assets", name).read_text(encoding="utf-8")


def _percent(ratio: float) -> str:
    return "<1%" if 0 < ratio < 0.01 else f"{ratio:.0%}"


def _details(jinja: Environment, report: Report) -> dict[Hashable, Markup]:
    """The message and picture of as many results as fit: new before known, and the worst first."""
    parts: Any = jinja.get_template("parts.html").module
    failed = [
        r for r in report.results if r.status in (*FAILURES, "xfail", "xpass", "inconclusive")
    ]
    failed.sort(key=lambda result: (result.status in FAILURES, _badness(result)), reverse=True)
    details: dict[Hashable, Markup] = {}
    budget = _DETAIL_BUDGET
    for result in failed:
        details[result.key] = detail = parts.detail(result, rerun(result, report))
        if (budget := budget - len(detail)) < 0:
            break
    return details


def _table(
    tally: Tally,
    listed: list[tuple[str, Result]],
    shown: list[Finding],
    details: Iterable[Hashable],
) -> dict[str, Any]:
    """Rows of [case, kind, ratio, note, finding, detail]; all but the ratio index other lists."""
    finding_of = {(f.label == "LOST", r.key): i for i, f in enumerate(shown) for r in f.results}
    detail_of = {key: index for index, key in enumerate(details)}
    cases: dict[Hashable, int] = {}
    kinds: dict[Hashable, int] = {}
    notes: dict[Hashable, int] = {"": 0}
    rows = []
    for status, result in listed:
        key, is_lost = result.key, status == "lost"
        case = (tally.report.families.get(result.op, ""), result.op, result.case)
        kind = (
            *key[2:],
            status,
            result.grade or "",
            _failure(status, tally.verdict.fails(result)),
            *((0, "") if is_lost else _rank(result)),
        )
        row = [_index(cases, case), _index(kinds, kind), _ratio(result)]
        if status != "pass" or caveats(result):
            detail = None if is_lost else detail_of.get(key)
            row += [_index(notes, _note(result)), finding_of.get((is_lost, key)), detail]
        rows.append(row)
    return {
        "cases": _safe(cases),
        "kinds": _safe(kinds),
        "notes": list(notes),
        "idle": list(map(one_line, tally.idle_ops)),
        "rows": rows,
    }


def _index(table: dict[Hashable, int], value: Hashable) -> int:
    return table.setdefault(value, len(table))


def _safe(table: Iterable[Any]) -> list[list[Any]]:
    return [[one_line(each) if isinstance(each, str) else each for each in row] for row in table]


def _ratio(result: Result) -> float | None:
    ratio = result.ratio
    return float(f"{ratio:.3g}") if ratio is not None and math.isfinite(2 * ratio) else None


def _note(result: Result) -> str:
    first = one_line(result.message.partition("\n")[0])
    notes = [reason(result) or first, *(caveats(result) if result.status == "pass" else ())]
    return shorten("; ".join(filter(None, notes)), _LONGEST_NOTE)
