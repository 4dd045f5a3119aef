"""Tolerances as specs and cases write them, and what they come to for one case and dtype."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from numbers import Real
from typing import Annotated, Any, ClassVar

import numpy as np
from pydantic import AliasChoices, Field

from opcheck.errors import shown
from opcheck.expr.evaluation import NeedsValues
from opcheck.expr.expression import Expression
from opcheck.formats.model import ErrorLocation, FileModel
from opcheck.spec.shapes import Expr
from opcheck.tensors.dtypes import ALIASES, FLOATS

Bound = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class Bounds(FileModel):
    """An element passes when |got - want| <= atol + rtol * |want|, or within `ulp` units."""

    atol: Bound | None = None
    rtol: Bound | None = None
    ulp: Bound | None = None
    """Units in the last place that an output may be from the correctly rounded result."""
    grad_atol: Bound | None = None
    grad_rtol: Bound | None = None


def _under_any_name(dtype: str) -> Any:
    aliases = [alias for alias, name in ALIASES.items() if name == dtype]
    return Field(None, validation_alias=AliasChoices(dtype, *aliases))


class Tolerance(FileModel):
    hints: ClassVar[dict[str, str]] = {
        **{key: f"put it under a dtype: `float32: {{{key}: ...}}`" for key in Bounds.model_fields},
        **{alias: f"{name} is here twice" for alias, name in ALIASES.items() if name in FLOATS},
    }

    exact: Expr | None = None
    """Outputs only move or select data, so they match bit for bit."""
    floor: Expr | None = None
    """Small outputs come from intermediates of this size."""
    growth: Expr | None = None
    """So many roundings of an accumulator may pile up, where the inputs' sizes do not show it."""
    grad_floor: Expr | None = None
    """Gradients come from accumulators of this size. It may use input and output values."""
    float64: Bounds | None = _under_any_name("float64")
    float32: Bounds | None = _under_any_name("float32")
    float16: Bounds | None = _under_any_name("float16")
    bfloat16: Bounds | None = _under_any_name("bfloat16")

    def expressions(self) -> list[tuple[str, Expression]]:
        return [(key, use) for key, use in vars(self).items() if isinstance(use, Expression)]


@dataclass(frozen=True)
class Written:
    atol: float
    rtol: float
    ulp: float | None = None


@dataclass(frozen=True)
class Rule:
    """How one case is judged in one dtype. Where nothing is written, the allowance is derived."""

    exact: bool = False
    floor: float = 0.0
    output: Written | None = None
    grad: Written | None = None
    growth: float = 1.0
    grad_floor: Expression | None = None
    later_floor: Expression | None = None  # takes the place of `floor`, once there are values
    general: "Rule | None" = None  # without the case's `exact` and bounds, if it writes any


def rules(
    spec: Tolerance, case: Tolerance, value: Callable[[Expression], Any], floats: Iterable[str]
) -> dict[str, Rule]:
    """The rule for each float dtype: the case overrides the spec, key by key. Raises InvalidEntry.

    A floor that reads one of the inputs `floats` waits for their values even where those are
    written, so that writing them out changes no verdict.
    """
    found = _merged(spec, case, value, floats)
    if not (own := {key: None for key in ("exact", *FLOATS) if getattr(case, key)}):
        return found
    general = _merged(spec, case.model_copy(update=own), value, floats)
    return {dtype: replace(rule, general=general[dtype]) for dtype, rule in found.items()}


def _merged(
    spec: Tolerance, case: Tolerance, value: Callable[[Expression], Any], floats: Iterable[str]
) -> dict[str, Rule]:
    exact, floor = case.exact or spec.exact, case.floor or spec.floor
    with ErrorLocation("tolerance", "exact"):
        is_exact = exact is not None and _flag(value(exact))
    size, later = (0.0 if floor is None else 1.0), floor
    if floor is not None and floor.numbers.isdisjoint(floats):
        with ErrorLocation("tolerance", "floor"), suppress(NeedsValues):
            size, later = _size(value(floor)), None
    growth, grad_floor = case.growth or spec.growth, case.grad_floor or spec.grad_floor
    with ErrorLocation("tolerance", "growth"):
        factor = 1.0 if growth is None else _size(value(growth))
    derived = Rule(is_exact, size, growth=factor, grad_floor=grad_floor, later_floor=later)
    found = dict.fromkeys(FLOATS, derived)
    for dtype in FLOATS:
        inherited, own = _keys(getattr(spec, dtype)), _keys(getattr(case, dtype))
        if not inherited and not own:
            continue
        keys = inherited | own
        output = _written(own if is_exact and case.exact else keys)
        grad = _written(keys, "grad_")
        found[dtype] = replace(derived, exact=is_exact and output is None, output=output, grad=grad)
    return found


def _flag(value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"expected true or false, but found {shown(value)}")
    return bool(value)


def _size(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) < 1e300:
        raise ValueError(f"expected a finite number from 0 up, but found {shown(value)}")
    return float(value)


def _keys(bounds: Bounds | None) -> dict[str, float]:
    return bounds.model_dump(exclude_none=True) if bounds else {}


def _written(keys: dict[str, float], prefix: str = "") -> Written | None:
    atol, rtol, ulp = (keys.get(prefix + key) for key in ("atol", "rtol", "ulp"))
    return None if atol is rtol is ulp is None else Written(atol or 0, rtol or 0, ulp)
