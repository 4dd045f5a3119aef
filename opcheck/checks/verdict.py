"""What one check found, before it is filed under a case and a backend."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from opcheck.results import Grade, Mismatch, Status
from opcheck.tensors.ragged import Tensor


@dataclass(frozen=True)
class Verdict:
    status: Status
    message: str = ""
    ratio: float | None = None
    grade: Grade | None = None
    mismatch: Mismatch | None = None
    log: str = ""
    coverage: float | None = None  # the share of the elements that were judged, if not all
    warning: str = ""
    behind: "Verdict | None" = None  # what stands, should this failure be a known fault
    inputs: Mapping[str, Tensor] | None = None  # of a wrong output, where they are not the case's

    @property
    def failed(self) -> bool:
        return self.status == "fail"

    def noting(self, circumstance: str) -> "Verdict":
        """With a first line that says under what circumstance it failed."""
        return replace(self, message=f"{circumstance}\n{self.message}") if self.failed else self


PASS = Verdict("pass")


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    """A failure, else a doubt, else the lowest grade; always with the highest ratio."""
    found = list(verdicts) or [PASS]
    if len(found) == 1:
        return found[0]
    if failures := [each for each in found if each.failed]:
        return max(failures, key=lambda each: math.inf if each.ratio is None else each.ratio)
    chosen = max(found, key=lambda v: (v.status != "pass", v.grade == "standard", bool(v.grade)))
    ratios = [each.ratio for each in found if each.ratio is not None]
    coverage = min((each.coverage for each in found if each.coverage is not None), default=None)
    warning = max(each.warning for each in found)
    return replace(chosen, ratio=max(ratios, default=None), coverage=coverage, warning=warning)
