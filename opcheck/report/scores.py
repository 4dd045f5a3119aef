"""An audit on a terminal, and as its JSON record."""

import json
import textwrap
from collections.abc import Iterator

from rich.cells import cell_len
from rich.text import Text

from opcheck.audit.scores import Audit, LooseTolerance, OpScore, Survivor
from opcheck.report.text import console, counted, one_line, plain, shorten

_MOST_LISTED = 40  # survivors of one op; the record has them all
_COLUMNS = ("score", "killed", "survived", "probably equivalent", "cases")
_RED = "bold red"


def json_text(audit: Audit) -> str:
    return json.dumps(audit.model_dump(), indent=1, allow_nan=False) + "\n"


def show(audit: Audit) -> None:
    out = console()
    for block in filter(None, _blocks(audit, out.width)):
        out.print(Text("\n").join(block), end="\n\n", soft_wrap=True)
    problems = [problem for each in audit.ops for problem in each.problems]
    for problem in problems + ["interrupted"] * (not audit.complete):
        console(stderr=True).print(plain(problem), style=_RED, soft_wrap=True)
    out.print(_totals(audit), soft_wrap=True)


def _blocks(audit: Audit, width: int) -> Iterator[list[Text]]:
    for each in audit.ops:
        heading = f"probably equivalent: {each.examples} random cases cannot tell these either"
        yield _listed(each, heading, "dim", each.equivalent, width)
    for each in audit.ops:
        yield [line for loose in each.loose for line in _loose(each, loose, width)]
        yield [line for note in each.notes for line in _wrapped(f"{each.op}: {note}", width, "")]
        yield _listed(each, "SURVIVED", _RED, each.survivors, width)
    yield list(_table(audit))


def _listed(
    score: OpScore, heading: str, style: str, survivors: list[Survivor], width: int
) -> list[Text]:
    if not survivors:
        return []
    lines = [Text.assemble((one_line(score.op), "bold"), "  ", (heading, style))]
    is_gap, place = survivors is score.survivors, None
    for each in survivors[:_MOST_LISTED]:
        if each.file and place != (place := (each.file, each.line)):
            lines.append(Text(one_line(f"  {each.file}:{each.line}"), "cyan"))
            lines.append(Text(one_line(f"    | {each.source}"), "dim"))
        indent = "    " if each.file else "  "
        words = "no case notices when " * is_gap + shorten(each.fault, 300)
        lines += _wrapped(words, width, indent)
        for label, text in (
            ("seen on", each.example),
            ("saved", each.saved),
            ("note", each.remark),
        ):
            detail = _wrapped(f"{label}  {text}", width, f"{indent}  ") if text else []
            lines += [Text(line.plain, "dim") for line in detail]
    if (more := len(survivors) - _MOST_LISTED) > 0:
        lines.append(Text(f"  and {more} more, which --json records"))
    return lines


def _loose(score: OpScore, loose: LooseTolerance, width: int) -> list[Text]:
    others = len(loose.cases) - 1
    where = f"{score.op}/{loose.cases[0]}" + f" and {others} more" * bool(others)
    times = f"{loose.factor:g} times the derived allowance" if loose.factor else "looser than exact"
    lines = _wrapped(
        f"LOOSE  {where}: the tolerance {loose.written} in {loose.dtype} is {times}", width, ""
    )
    lines[0].stylize("yellow", 0, len("LOOSE"))
    return lines


def _wrapped(text: str, width: int, indent: str) -> list[Text]:
    lines = textwrap.wrap(
        one_line(text),
        width,
        initial_indent=indent,
        subsequent_indent=f"{indent}    ",
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [Text(line) for line in lines]


def _table(audit: Audit) -> Iterator[Text]:
    if not audit.ops:
        return
    room = max(2, *(cell_len(one_line(each.op)) for each in audit.ops))

    def row(name: str, cells: list[str]) -> str:
        figures = (f"{cell:>{max(len(c), 6)}}" for cell, c in zip(cells, _COLUMNS, strict=True))
        return "   ".join([name + " " * (room - cell_len(name)), *figures])

    yield Text(row("op", list(_COLUMNS)), "bold")
    for each in audit.ops:
        counts = (each.killed, len(each.survivors), len(each.equivalent), each.cases)
        style = _RED if each.score < audit.min_score or each.problems else ""
        yield Text(row(one_line(each.op), [f"{each.score:.1f}%", *map(str, counts)]), style)


def _totals(audit: Audit) -> Text:
    ops = audit.ops
    counts = {
        "killed": sum(each.killed for each in ops),
        "survived": sum(len(each.survivors) for each in ops),
        "probably equivalent": sum(len(each.equivalent) for each in ops),
        "void": sum(each.void for each in ops),
    }
    words = ", ".join(f"{count} {kind}" for kind, count in counts.items())
    passed = "PASSED" if audit.min_score else "AUDITED"
    outcome = (
        (passed, "FAILED", "NOT CHECKED")[audit.exit_status] if audit.complete else "INCOMPLETE"
    )
    short = f"{counted(len(audit.short), 'op')} below {audit.min_score:g}%; " * bool(audit.short)
    style = _RED if audit.exit_status else "bold green"
    return Text.assemble((outcome, style), f"  {short}{words} in {audit.seconds:.1f} s")
