"""The report on a terminal or in a CI log: the table, the failures, then one line of totals."""

import io
import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from opcheck.report.findings import (
    Finding,
    explanation,
    export_hint,
    findings,
    heading,
    known_in_brief,
    log_tail,
    remarks,
)
from opcheck.report.tally import Cell, Tally
from opcheck.report.text import console, one_line, plain
from opcheck.results import Report

_IN_FULL = 30
_AS_HEADINGS = 100
_MOST_REMARKS = {"xfail": 40, "inconclusive": 3, "unsupported": 6, "partial": 6, "warning": 20}
_KNOWN_OF_MANY_OPS = 6  # with more reasons for xfail, a table of families names only their ops
_NARROWEST_COLUMN = 18
_GAP = 3
_RED = "bold red"
_STYLES = {
    "pass": "green",
    "unsupported": "dim",
    "inconclusive": "yellow",
    "xfail": "yellow",
    "partial": "yellow",
    "warning": "yellow",
    "xpass": "bold cyan",
    "PASSED": "bold green",
}


def show(report: Report) -> None:
    _print(report, console(), console(stderr=True))


def terminal_text(report: Report, width: int = 100) -> str:
    """What `show` prints, with the reasons for exit status 2 and without colour."""
    text = io.StringIO()
    out = Console(file=text, width=width, color_system=None, force_jupyter=False, highlight=False)
    _print(report, out, out)
    return text.getvalue()


def _print(report: Report, out: Console, errors: Console) -> None:
    tally = Tally(report)
    for block in filter(None, _blocks(tally, out.width)):
        out.print(Text("\n").join(block), end="\n\n", soft_wrap=True)
    for problem in tally.verdict.problems:
        errors.print(Text(_inert(plain(problem)), _RED), soft_wrap=True)
    outcome = (tally.outcome, _STYLES.get(tally.outcome, _RED))
    out.print(Text.assemble(outcome, "  ", tally.totals), soft_wrap=True)


def entry(finding: Finding, width: int) -> list[Text]:
    """One finding, as in a log. The command is never broken, so that it can be copied."""
    lines = _heading(finding, width)
    for line in filter(None, [*explanation(finding.example), finding.extent]):
        lines += _wrapped(line, width, "  ", "    ")
    lines += [Text(f"  | {line}".rstrip(), "dim") for line in log_tail(finding.example)]
    if finding.command:
        lines.append(Text.assemble(("  rerun  ", "dim"), (finding.command, "cyan")))
    return lines


def _blocks(tally: Tally, width: int) -> Iterator[list[Text]]:
    yield from _tables(tally, width)
    yield list(_backends(tally, width))
    yield list(_remarks(tally, width))
    found = findings(tally.report)
    for finding in sorted(found[:_IN_FULL], key=lambda f: (f.example.op, f.example.backend)):
        yield entry(finding, width)
    if rest := found[_IN_FULL:]:
        yield [line for finding in rest[:_AS_HEADINGS] for line in _heading(finding, width)]
        advice = (
            f"Only {_IN_FULL} of {len(found)} entries are in full; narrow with --op, or see --html."
        )
        yield _wrapped(advice, width)
    if hint := export_hint(found, tally.report):
        yield [*_wrapped(hint[0], width), Text(f"  {hint[1]}", "cyan")]
    yield [line for note in tally.verdict.notes for line in _wrapped(one_line(note), width)]


def _tables(tally: Tally, width: int) -> Iterator[list[Text]]:
    """One table, or several below each other where the backends do not fit side by side."""
    rows = list(tally.short_table())
    title = "family, op" if tally.is_grouped else "op"
    ops = [[Text(title, "bold")], *([Text(one_line(label))] for label, _ in rows)]
    room = width - _width(ops)
    abreast = max(1, room // (_NARROWEST_COLUMN + _GAP))
    for start in range(0, len(tally.columns), abreast):
        names = tally.columns[start : start + abreast]
        columns = [ops]
        for name in names:
            most = room // len(names) - _GAP
            cells = (_cell(row.get(name), most) for _, row in rows)
            columns.append([[Text(one_line(name), "bold")], *cells])
        yield list(_side_by_side(columns))


def _cell(cell: Cell | None, width: int) -> list[Text]:
    if cell is None:
        return [Text("-", "dim")]
    lines: list[Text] = []
    for kind, count in cell.items:
        items = [Text(f"{count} {kind}", _STYLES.get(kind, _RED))]
        if kind == "pass" and cell.grades["standard"]:
            items.append(Text(f"({cell.grades['standard']} standard)", "dim"))
        for item, gap in zip(items, (", ", " "), strict=False):
            if lines and len(lines[-1]) + len(gap) + len(item) <= width:
                lines[-1] = Text.assemble(lines[-1], gap, item)
            else:
                lines.append(item)
    return lines


def _side_by_side(columns: Sequence[list[list[Text]]]) -> Iterator[Text]:
    # Laid out here because rich's tables cut names short and pad every line of a log with spaces.
    widths = [_width(column) + _GAP for column in columns]
    for row in zip(*columns, strict=True):
        for pieces in zip_longest(*row, fillvalue=Text()):
            line = Text()
            for piece, width in zip(pieces, widths, strict=True):
                line.append_text(piece).append(" " * (width - piece.cell_len))
            line.rstrip()
            yield line


def _width(column: list[list[Text]]) -> int:
    return max(line.cell_len for cell in column for line in cell)


def _backends(tally: Tally, width: int) -> Iterator[Text]:
    indent = max((cell_len(name) for name, _ in tally.backends), default=0) + 2
    for name, facts in tally.backends:
        lines = _wrapped(facts, width, name + " " * (indent - cell_len(name)), " " * indent)
        if lines:
            lines[0].stylize("bold", 0, len(name))
        yield from lines


def _remarks(tally: Tally, width: int) -> Iterator[Text]:
    for status, same in groupby(remarks(tally.report), key=lambda each: each[0]):
        texts = [f"{whose}: {why}" if why else whose for _, whose, why in same]
        most = _MOST_REMARKS[status]
        if status == "xfail" and tally.is_grouped and len(texts) > _KNOWN_OF_MANY_OPS:
            texts = [*known_in_brief(tally.report), "--op OP or --html FILE shows the reasons"]
        elif len(texts) > most + 1:
            texts[most:] = [f"and for {len(texts) - most} more reasons"]
        for text in texts:
            lines = _wrapped(text, width, f"{status}  ", "    ")
            lines[0].stylize(_STYLES[status], 0, len(status))
            yield from lines


def _heading(finding: Finding, width: int) -> list[Text]:
    style = _STYLES["xpass"] if finding.label == "XPASS" else _RED
    lines = [Text.assemble((finding.label, style), "  ", (one_line(finding.example.id), "bold"))]
    for piece in filter(None, [heading(finding.example), finding.more]):
        if lines[-1].cell_len + 2 + cell_len(piece) <= width:
            lines[-1].append(f"  {piece}")
        else:
            lines.append(Text(" " * (len(finding.label) + 2) + piece))
    return lines


def _wrapped(text: str, width: int, first: str = "", later: str = "") -> list[Text]:
    head, gap, figure = text.rpartition("   ")
    if gap and head.strip() and len(first + text) > width >= len(first + head):
        return [Text(_inert(line)) for line in (first + head, later + figure)]  # keeps it whole
    lines = textwrap.wrap(
        text,
        width,
        initial_indent=first,
        subsequent_indent=later,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [Text(_inert(line)) for line in lines]


def _inert(text: str) -> str:
    """GitHub Actions obeys a line of a log that starts with `::`, however far it is indented."""
    lines = text.split("\n")
    return "\n".join(s.replace("::", r"\::", 1) if s.lstrip()[:2] == "::" else s for s in lines)
