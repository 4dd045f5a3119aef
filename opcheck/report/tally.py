"""The counts that every format shows: by op and backend, by backend, and in all."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from opcheck.report.text import counted, one_line
from opcheck.results import REFERENCE, STATUSES, BackendInfo, Report, Result, RunVerdict
from opcheck.tensors.dtypes import DTYPES

_MOST_IDLE_ROWS = 2
_MOST_ROWS = 12  # of ops, or else of families
_MOST_DECLARATIONS = 8


@dataclass
class Cell:
    counts: Counter[str] = field(default_factory=Counter)  # by status, and "lost"
    grades: Counter[str] = field(default_factory=Counter)
    used: dict[str, float] = field(default_factory=dict)  # the worst ratio of a pass, by dtype
    failing: set[str] = field(default_factory=set)  # the kinds in `counts` that fail the run

    def add(self, result: Result, fails: bool) -> None:
        self.counts[result.status] += 1
        if fails:
            self.failing.add(result.status)
        if result.status == "pass":
            if result.grade:
                self.grades[result.grade] += 1
            if result.ratio is not None and math.isfinite(result.ratio):
                self.used[result.dtype] = max(self.used.get(result.dtype, 0), result.ratio)

    @property
    def items(self) -> list[tuple[str, int]]:
        return [(kind, self.counts[kind]) for kind in (*STATUSES, "lost") if self.counts[kind]]

    @property
    def words(self) -> str:
        return ", ".join(f"{count} {kind}" for kind, count in self.items)

    @property
    def grade_words(self) -> str:
        return ", ".join(f"{self.grades[g]} {g}" for g in ("tight", "standard") if self.grades[g])


Row = dict[str, Cell]  # by backend


class Tally:
    """`rows` is the op by backend table. Ops that no backend has share its last row.

    Results for an op or a dtype that a backend never claimed count only if they fail the run
    or a recorded model needs them, and those of references have no column.
    With `whole`, the table holds every result.
    """

    def __init__(self, report: Report, whole: bool = False) -> None:
        self.report, self.verdict = report, verdict_of(report)
        self.total, self._whole = Cell(), whole
        self._devices: dict[str, set[str]] = defaultdict(set)
        self._unclaimed: dict[str, list[Result]] = defaultdict(list)
        self.by_backend: Row = defaultdict(Cell)
        by_op: dict[str, Row] = defaultdict(lambda: defaultdict(Cell))
        for result in report.results:
            fails = self.verdict.fails(result)
            if result.is_unclaimed and not (fails or whole or result.calls):
                self._unclaimed[result.backend].append(result)
                continue
            for cell in (by_op[result.op], self.by_backend):
                cell[result.backend].add(result, fails)
            self.total.counts[result.status] += 1
            self._devices[result.backend].add(result.device)
        for loss in self.verdict.lost:
            for lost in (by_op[loss.op][loss.backend], self.by_backend[loss.backend], self.total):
                lost.counts["lost"] += 1
                lost.failing.add("lost")
        names = dict.fromkeys([*(each.name for each in report.backends), *self.by_backend])
        self.columns = [name for name in names if name in self.by_backend and name != REFERENCE]
        self.columns += [REFERENCE] * (whole and REFERENCE in self.by_backend)
        for cells in () if whole else by_op.values():
            cells.pop(REFERENCE, None)
        self.rows = {op: dict(by_op[op]) for op in sorted(by_op) if by_op[op]}
        self.idle_ops = self._fold_idle_rows()

    def _fold_idle_rows(self) -> list[str]:
        idle = [
            op
            for op, cells in self.rows.items()
            if {kind for name in cells.keys() - {REFERENCE} for kind in cells[name].counts}
            == {"unsupported"}
            and not (REFERENCE in cells and cells[REFERENCE].failing)
        ]
        if len(idle) <= _MOST_IDLE_ROWS:
            return []
        folded = _sum([self.rows.pop(op) for op in idle])
        self.rows[f"{len(idle)} {'other ' * bool(self.rows)}ops"] = folded
        return idle

    @property
    def is_grouped(self) -> bool:
        return len(self.rows) > _MOST_ROWS

    def short_table(self) -> Iterator[tuple[str, Row]]:
        """Every op or, of many, each family and below it the ops that need attention, indented.

        Of many families, those that need no attention share a row.
        """
        rows = list(self.rows.items())
        if not self.is_grouped:
            yield from rows
            return
        idle = [rows.pop()] if self.idle_ops else []
        families: dict[str, dict[str, Row]] = defaultdict(dict)
        for op, row in rows:
            families[self.report.families.get(op, "no family")][op] = row
        fine = [f for f, ops in families.items() if not any(map(needs_attention, ops.values()))]
        is_long = len(families) > _MOST_ROWS and len(fine) > 1
        folded = [row for family in fine if is_long for row in families.pop(family).values()]
        for family, ops in sorted(families.items()):
            if [*ops] == [family]:
                yield family, ops[family]
                continue
            yield f"{family} ({counted(len(ops), 'op')})", _sum(ops.values())
            yield from ((f"  {op}", row) for op, row in ops.items() if needs_attention(row))
        if folded:
            other = "other " * bool(families)
            yield f"{len(fine)} {other}families ({len(folded)} ops)", _sum(folded)
        yield from idle

    @property
    def outcome(self) -> str:
        if not self.report.complete:
            return "INCOMPLETE"
        return ("PASSED", "FAILED", "NOT CHECKED")[self.verdict.exit_status]

    @property
    def totals(self) -> str:
        """Such as `1200 pass, 32 fail in 3.2 s (shard 1/4)`."""
        words = self.total.words or "no results"
        seconds = f" in {self.report.seconds:.1f} s" if self.report.seconds else ""
        shard = self.report.selection.shard
        remarks = [
            f"shard {shard[0]}/{shard[1]}" if shard else "",
            f"{counted(len(self.report.parts), 'report')}" if len(self.report.parts) > 1 else "",
            "--strict" * self.verdict.strict,
            "--tight" * self.report.selection.tight,
        ]
        remark = ", ".join(filter(None, remarks))
        return f"{words}{seconds}{remark and f' ({remark})'}"

    @property
    def backends(self) -> list[tuple[str, str]]:
        """Each backend's name, with where and how well it ran, or why it did not."""
        lines = [(one_line(each.name), self._describe(each)) for each in self.report.backends]
        if REFERENCE in self.by_backend:
            lines.append((REFERENCE, f"against known answers: {self.by_backend[REFERENCE].words}"))
        return lines

    def _describe(self, backend: BackendInfo) -> str:
        if backend.unavailable:
            return one_line(f"did not run: {backend.unavailable}")
        grades = self.by_backend.get(backend.name, Cell()).grade_words
        device = ", ".join(sorted(self._devices[backend.name] - {""})) or backend.device
        facts = [
            device and f"device {device}",
            ", ".join(f"{package} {version}" for package, version in backend.versions.items()),
            grades and f"grades: {grades}",
            _lacks(self._unclaimed[backend.name]),
            *self._declarations(backend),
        ]
        return one_line("; ".join(filter(None, facts)))

    def _declarations(self, backend: BackendInfo) -> list[str]:
        alike = defaultdict(list)
        for op in sorted(backend.declared.keys() & self.rows.keys()):
            alike[backend.declared[op]].append(op)
        lines = []
        for words, ops in alike.items():
            is_long = len(ops) > _MOST_ROWS and not self._whole
            whose = f"{len(ops)} ops" if is_long else ", ".join(ops)
            lines.append(f"{whose} declare{'s' * (len(ops) == 1)} ({words})")
        if (more := len(lines) - _MOST_DECLARATIONS) > 1:
            lines[_MOST_DECLARATIONS:] = [f"{more} more declarations are in the JSON report"]
        return lines


def needs_attention(row: Row) -> bool:
    """Something fails, or a kernel ran and nothing came of it."""
    return any(cell.failing or not cell.counts.keys() & {"pass", "xfail"} for cell in row.values())


def _sum(rows: Iterable[Row]) -> Row:
    total: Row = defaultdict(Cell)
    for row in rows:
        for backend, cell in row.items():
            total[backend].counts += cell.counts
            total[backend].grades += cell.grades
            total[backend].failing |= cell.failing
    return dict(total)


def _lacks(unclaimed: list[Result]) -> str:
    """Such as `no kernel for 47 ops, or for softmax in float16`."""
    whole = {result.op for result in unclaimed if result.message.endswith(f"for {result.op}")}
    partly = [result for result in unclaimed if result.op not in whole]
    dtypes = ", ".join(sorted({result.dtype for result in partly}, key=DTYPES.index))
    parts = [some_ops(whole), dtypes and f"{some_ops({r.op for r in partly})} in {dtypes}"]
    return f"no kernel for {', or for '.join(filter(None, parts))}" if unclaimed else ""


def some_ops(ops: set[str]) -> str:
    return ", ".join(sorted(ops)) if len(ops) <= 2 else f"{len(ops)} ops"


def verdict_of(report: Report) -> RunVerdict:
    if report.verdict is None:
        raise ValueError("a report is drawn only after the gate has judged it")
    return report.verdict
