"""The counts that every format shows: by op and backend, by backend, and in all."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from opcheck.baseline.gate import failing_statuses
from opcheck.report.text import counted, one_line
from opcheck.results import REFERENCE, STATUSES, BackendInfo, Report, Result, RunVerdict

_MOST_IDLE_ROWS = 2


@dataclass
class Cell:
    counts: Counter[str] = field(default_factory=Counter)  # by status, and "lost"
    grades: Counter[str] = field(default_factory=Counter)
    used: dict[str, float] = field(default_factory=dict)  # the worst ratio of a pass, by dtype

    def add(self, result: Result) -> None:
        self.counts[result.status] += 1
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


class Tally:
    """`rows` is the op by backend table. Ops that no backend has share its last row."""

    def __init__(self, report: Report) -> None:
        self.report, self.verdict = report, verdict_of(report)
        self.total = Cell()
        self._devices: dict[str, set[str]] = defaultdict(set)
        self.by_backend: dict[str, Cell] = defaultdict(Cell)
        by_op: dict[str, dict[str, Cell]] = defaultdict(lambda: defaultdict(Cell))
        for result in report.results:
            by_op[result.op][result.backend].add(result)
            self.by_backend[result.backend].add(result)
            self.total.counts[result.status] += 1
            self._devices[result.backend].add(result.device)
        for loss in self.verdict.lost:
            for cell in (by_op[loss.op][loss.backend], self.by_backend[loss.backend], self.total):
                cell.counts["lost"] += 1
        names = dict.fromkeys([*(each.name for each in report.backends), *self.by_backend])
        self.columns = [name for name in names if name in self.by_backend and name != REFERENCE]
        for cells in by_op.values():
            cells.pop(REFERENCE, None)
        self.rows = {op: dict(by_op[op]) for op in sorted(by_op) if by_op[op]}
        self.idle_ops = self._fold_idle_rows()

    def _fold_idle_rows(self) -> list[str]:
        idle = [
            op
            for op, cells in self.rows.items()
            if all(set(cell.counts) == {"unsupported"} for cell in cells.values())
        ]
        if len(idle) <= _MOST_IDLE_ROWS:
            return []
        folded: dict[str, Cell] = defaultdict(Cell)
        for op in idle:
            for backend, cell in self.rows.pop(op).items():
                folded[backend].counts += cell.counts
        self.rows[f"{len(idle)} {'other ' * bool(self.rows)}ops"] = dict(folded)
        return idle

    @property
    def failing(self) -> set[str]:
        return {"lost", *failing_statuses(self.verdict.strict)}

    def fails(self, cell: Cell) -> bool:
        return not self.failing.isdisjoint(cell.counts)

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
        ]
        return one_line("; ".join(filter(None, facts)))


def verdict_of(report: Report) -> RunVerdict:
    if report.verdict is None:
        raise ValueError("a report is drawn only after the gate has judged it")
    return report.verdict
