"""How wrong a `fail` is, and whether one is much worse than another."""

import re
from typing import Literal, NamedTuple, get_args

from opcheck.results import Result

# From mildest to worst. With the last two, no elements could be compared.
Kind = Literal["values", "nan", "other", "shape"]

GROWTH = 10  # a figure may grow by less than this factor, since sums round differently elsewhere
GROWTH_WITH_ANOTHER_SEED = 1000
_DRIFT = 2  # an update leaves a figure alone that has moved by less
_SHAPE = re.compile(r"^\S.* has (shape \[|the wrong shape)", re.MULTILINE)
_NOW = {
    "nan": "it now has NaN or infinity",
    "other": "its values can no longer be compared",
    "shape": "it now has the wrong shape",
}
_FIGURES = {
    "error": "the largest error",
    "ratio": "the ratio of error to allowance",
    "nan": "the number of NaN or infinite elements",
    "wrong": "the number of wrong elements",
}


class Severity(NamedTuple):
    """A figure is 0 where there is none: an exact op has no ratio, and `purity` has no error."""

    kind: Kind = "values"
    tensor: str = ""
    wrong: int = 0
    nan: int = 0
    error: float = 0.0
    ratio: float = 0.0
    seed: int = 0

    @property
    def rank(self) -> int:
        return get_args(Kind).index(self.kind)


def severity_of(result: Result, seed: int = 0) -> Severity:
    ratio = _rounded(result.ratio)
    if found := result.mismatch:
        kind: Kind = "nan" if found.nonfinite else "values"
        error = _rounded(found.error)
        return Severity(kind, found.tensor, found.wrong, found.nonfinite, error, ratio, seed)
    if ratio or result.grade:  # a grade is left on a pass that `--tight` turned down afterwards
        return Severity(ratio=ratio, seed=seed)
    return Severity("shape" if _SHAPE.search(result.message) else "other")


def growth(old: Severity, new: Severity, check: str) -> str:
    """In words; nothing unless `new` is much worse."""
    if new.rank > old.rank:
        return _NOW[new.kind]
    factor = GROWTH if old.seed == new.seed else GROWTH_WITH_ANOTHER_SEED
    if bool(old.tensor) != bool(new.tensor):
        # A bias, or an error along one direction, has a ratio on another scale than an element's.
        is_grave = new.tensor and old.ratio and (not new.ratio or new.ratio >= GROWTH)
        return f"single elements of {new.tensor} are now far off" if is_grave else ""
    figures = ["ratio"]
    if old.tensor == new.tensor:
        figures = ["error", "ratio", "nan"]
        # Near its allowance, a slightly larger error takes in many more elements. And how many
        # differ between two calls is a matter of chance.
        if (not new.ratio or new.ratio >= GROWTH) and (new.error or check != "repeat"):
            figures.append("wrong")
    elif not new.ratio:
        return f"{new.tensor} is now wrong, where it was {old.tensor}"
    for name in figures:
        before, after = getattr(old, name), getattr(new, name)
        if before and after >= factor * before:
            return f"{_FIGURES[name]} grew from {before:,.7g} to {after:,.7g}"
    return ""


def is_alike(old: Severity, new: Severity) -> bool:
    """Whether recording `new` would only add noise to the baseline's diff."""
    pairs = ((getattr(old, name), getattr(new, name)) for name in _FIGURES)
    is_near = all(max(pair) <= _DRIFT * min(pair) for pair in pairs)
    return is_near and (old.kind, old.tensor, old.seed) == (new.kind, new.tensor, new.seed)


def _rounded(figure: float | None) -> float:
    return float(f"{min(figure or 0, 1e300):.2g}")
