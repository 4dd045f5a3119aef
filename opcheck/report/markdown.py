"""The report as Markdown, short enough for a job summary or a comment on a pull request.

Users' text stands only in code spans and fences, where no markup, link or mention takes effect.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from opcheck.report.findings import export_hint, findings, remarks
from opcheck.report.tally import Cell, Row, Tally
from opcheck.report.terminal import entry
from opcheck.report.text import one_line, shorten
from opcheck.results import Report

# Bytes for each part. Together they stay well under the 65,536 characters of a GitHub comment.
_NOTES, _FINDINGS, _TABLE, _REMARKS = 3_000, 16_000, 12_000, 4_000
_WIDTH = 100


def markdown_text(report: Report) -> str:
    tally = Tally(report)
    verdict = tally.verdict
    problems = (f"- **Problem:** {_code(problem)}" for problem in verdict.problems)
    notes = (f"- {_code(note)}" for note in verdict.notes)
    backends = (f"- {_code(name)} {_code(facts)}" for name, facts in tally.backends)
    entries = (
        _fenced("\n".join(line.plain for line in entry(finding, _WIDTH)))
        for finding in findings(report)
    )
    asides = (f"- {status} {_code(whose)} {_code(why)}" for status, whose, why in remarks(report))
    hint = export_hint(findings(report), report)
    blocks = [
        f"## opcheck: {tally.outcome.lower()}",
        tally.totals + f", started {_code(report.started)}" * bool(report.started),
        _within(_NOTES, [*problems, *notes, *backends], "lines"),
        _within(_TABLE, _table(tally), "rows") if tally.rows else "",
        _titled("Failures", _within(_FINDINGS, entries, "entries", "\n\n")),
        f"{hint[0]} {_code(hint[1])}" if hint else "",
        _titled("Neither passed nor failed", _within(_REMARKS, asides, "lines")),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _table(tally: Tally) -> Iterator[str]:
    """Rows that fail come first, so that they are never the ones cut."""

    def passes(labelled: tuple[str, Row]) -> bool:
        return not any(cell.failing for cell in labelled[1].values())

    yield _row(["family, op" if tally.is_grouped else "op", *map(_code, tally.columns)])
    yield _row(["---"] * (1 + len(tally.columns)))
    blocks: list[list[tuple[str, Row]]] = []
    for label, row in tally.short_table():
        blocks += [] if blocks and label.startswith("  ") else [[]]
        blocks[-1].append((label, row))
    for label, row in chain(*sorted(blocks, key=lambda block: passes(block[0]))):
        name = "&emsp;" * label.startswith("  ") + _code(label.strip())
        yield _row([name, *(_cell(row.get(backend, Cell())) for backend in tally.columns)])


def _cell(cell: Cell) -> str:
    items = []
    for kind, count in cell.items:
        standard = cell.grades["standard"] if kind == "pass" else 0
        words = f"{count} {kind}" + f" ({standard} standard)" * bool(standard)
        items.append(f"**{words}**" if kind in cell.failing else words)
    return ", ".join(items) or "-"


def _row(cells: list[str]) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def _within(budget: int, pieces: Iterable[str], what: str, gap: str = "\n") -> str:
    kept, left_out = [], 0
    for piece in pieces:
        if (size := len(piece.encode()) + len(gap)) <= budget:
            kept.append(piece)
            budget -= size
        else:
            left_out += 1
    more = (
        f"\n\n{what.capitalize()} left out here: {left_out}. The HTML and JSON reports have more."
    )
    return gap.join(kept) + more * bool(left_out)


def _titled(title: str, body: str) -> str:
    return body and f"### {title}\n\n{body}"


def _code(text: str) -> str:
    text = shorten(one_line(text), 500)
    ticks, pad = _ticks(text, 1), " " * ("`" in text)
    return f"{ticks}{pad}{text}{pad}{ticks}" if text.strip() else ""


def _fenced(text: str) -> str:
    ticks = _ticks(text, 3)
    return f"{ticks}text\n{text}\n{ticks}"


def _ticks(text: str, least: int) -> str:
    """More backticks than `text` has in a row, so that it cannot close them."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
