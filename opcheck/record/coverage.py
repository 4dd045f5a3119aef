"""How many of a model's calls have a case: the content of coverage.json, and its printed form."""

import math
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field


@dataclass
class Coverage:
    calls: int = 0  # those that compute
    covered: int = 0
    missing: dict[str, int] = field(default_factory=dict)  # by torch's name, most frequent first
    reasons: dict[str, list[str]] = field(default_factory=dict)  # of each of those
    split: dict[str, list[str]] = field(default_factory=dict)  # why a fused call came in parts
    other_scalars: int = 0  # covered calls whose case has another value of a changing scalar
    cases: dict[str, int] = field(default_factory=dict)  # how many, by op
    complete: bool = True  # no exception ended the recording

    def lines(self, folder: str, notes: Sequence[str]) -> Iterator[str]:
        # Rounded down, so that 100% means every call.
        share = f" ({math.floor(1000 * self.covered / self.calls) / 10}%)" if self.calls else ""
        yield f"opcheck: {self.covered} of {self.calls} calls are covered{share}"
        for name, count in self.missing.items():
            yield f"  missing  {name}: {count} ({'; '.join(self.reasons[name])})"
        for name, reasons in self.split.items():
            yield f"  split    {name} is recorded as its parts ({'; '.join(reasons)})"
        if self.other_scalars:
            yield f"  note     {self.other_scalars} calls share a case that differs in a scalar"
        if not self.complete:
            yield "  note     the code stopped early, so its later calls are not here"
        yield from (f"  note     {note}" for note in notes)
        if cases := sum(self.cases.values()):
            yield f"  wrote    {cases} case(s) of {len(self.cases)} op(s) to {folder}"
            yield f"  next     opcheck run {shlex.quote(folder)} -b BACKEND"
