"""The report as one HTML page that loads nothing else.

The table and the findings are there without scripts. The script filters, and lists every result
from a compact table, since 50,000 rows of HTML would take a browser long to open.
"""

import math
import re
from base64 import b64encode
from collections.abc import Hashable, Iterable
from hashlib import sha256
from importlib.resources import files
from itertools import chain, zip_longest
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from opcheck.report.findings import (
    Finding,
    coverage,
    explanation,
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
from opcheck.results import Report, Result
from opcheck.tensors.dtypes import DTYPES

_MOST_FINDINGS = 200
_DETAIL_BUDGET = 2 * 2**20
_LONGEST_NOTE = 200


def html_text(report: Report) -> str:
    jinja = _environment()
    tally = Tally(report, unclaimed=True)
    failing, known = findings(report), known_findings(report)
    shown = failing[:_MOST_FINDINGS] + known[:_MOST_FINDINGS]
    details = _details(jinja, report, failing + known)
    script, style = _asset("page.js"), _asset("page.css")
    return jinja.get_template("page.html").render(
        tally=tally,
        verdict=tally.verdict,
        failing=failing,
        known=known,
        most=_MOST_FINDINGS,
        dtypes=[d for d in DTYPES if any(d in tally.by_backend[b].used for b in tally.columns)],
        details=details.values(),
        table=_table(report, shown, details),
        script=Markup(script),
        style=Markup(style),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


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


def _details(jinja: Environment, report: Report, found: list[Finding]) -> dict[Hashable, Markup]:
    """The message and picture of as many results as fit, from each finding in turn."""
    parts: Any = jinja.get_template("parts.html").module
    groups = (f.results for f in found if f.label not in ("LOST", "UNSUPPORTED"))
    details, budget = {}, _DETAIL_BUDGET
    for result in filter(None, chain.from_iterable(zip_longest(*groups))):
        details[result.key] = detail = parts.detail(result, rerun(result, report))
        if (budget := budget - len(detail)) < 0:
            break
    return dict(details)


def _table(report: Report, shown: list[Finding], details: Iterable[Hashable]) -> dict[str, Any]:
    """Rows of [case, kind, ratio, note, finding, detail]; all but the ratio index other lists."""
    lost = {result.key: result for result in lost_results(report)}
    finding_of = {r.key: i for i, finding in enumerate(shown) for r in finding.results}
    detail_of = {key: index for index, key in enumerate(details)}
    cases: dict[Hashable, int] = {}
    kinds: dict[Hashable, int] = {}
    notes: dict[Hashable, int] = {"": 0}
    rows = []
    for status, result in chain(
        (("lost", r) for r in lost.values()), ((r.status, r) for r in report.results)
    ):
        key = result.key
        kind = (result.backend, result.form, result.dtype, result.check, status, result.grade or "")
        row = [_index(cases, (result.op, result.case)), _index(kinds, kind), _ratio(result)]
        if status != "pass" or result.coverage is not None:
            row += [_index(notes, _note(result)), finding_of.get(key), detail_of.get(key)]
        rows.append(row)
    return {"cases": _safe(cases), "kinds": _safe(kinds), "notes": list(notes), "rows": rows}


def _index(table: dict[Hashable, int], value: Hashable) -> int:
    return table.setdefault(value, len(table))


def _safe(table: Iterable[Any]) -> list[list[str]]:
    return [list(map(one_line, names)) for names in table]


def _ratio(result: Result) -> float | None:
    ratio = result.ratio
    return float(f"{ratio:.3g}") if ratio is not None and math.isfinite(2 * ratio) else None


def _note(result: Result) -> str:
    first = one_line(result.message.partition("\n")[0])
    return shorten(reason(result) or first or coverage(result), _LONGEST_NOTE)
