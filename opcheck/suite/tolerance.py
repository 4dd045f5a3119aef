"""Tolerances as specs and cases write them, and what they come to for one case and dtype."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AliasChoices, Field

from opcheck.suite.fields import Expr
from opcheck.suite.validation import FileModel
from opcheck.tensors.dtypes import ALIASES, FLOATS

Bound = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class Bounds(FileModel):
    """An element passes when |got - want| <= atol + rtol * |want|."""

    atol: Bound | None = None
    rtol: Bound | None = None
    grad_atol: Bound | None = None
    grad_rtol: Bound | None = None


def _under_any_name(dtype: str) -> Any:
    aliases = [alias for alias, name in ALIASES.items() if name == dtype]
    return Field(None, validation_alias=AliasChoices(dtype, *aliases))


class Tolerance(FileModel):
    exact: Expr | None = None
    """Outputs only move or select data, so they match bit for bit."""
    floor: Expr | None = None
    """Small outputs come from intermediates of this size."""
    float64: Bounds | None = _under_any_name("float64")
    float32: Bounds | None = _under_any_name("float32")
    float16: Bounds | None = _under_any_name("float16")
    bfloat16: Bounds | None = _under_any_name("bfloat16")


@dataclass(frozen=True)
class Written:
    atol: float
    rtol: float


@dataclass(frozen=True)
class Rule:
    """How one case is judged in one dtype. Where nothing is written, the allowance is derived."""

    exact: bool = False
    floor: float = 0.0
    output: Written | None = None
    grad: Written | None = None


def rules(spec: Tolerance, case: Tolerance, scope: Mapping[str, Any]) -> dict[str, Rule]:
    """The rule for each float dtype: the case overrides the spec, key by key."""
    exact, floor = case.exact or spec.exact, case.floor or spec.floor
    is_exact = exact is not None and exact.holds(scope)
    size = 0.0 if floor is None else abs(float(floor.evaluate(scope)))
    found = {}
    for dtype in FLOATS:
        inherited, own = (_keys(getattr(each, dtype)) for each in (spec, case))
        keys = inherited | own
        output = _written(own if is_exact and case.exact else keys, "atol", "rtol")
        grad = _written(keys, "grad_atol", "grad_rtol")
        found[dtype] = Rule(is_exact and output is None, size, output, grad)
    return found


def _keys(bounds: Bounds | None) -> dict[str, float]:
    return bounds.model_dump(exclude_none=True) if bounds else {}


def _written(keys: dict[str, float], atol: str, rtol: str) -> Written | None:
    return Written(keys.get(atol, 0), keys.get(rtol, 0)) if keys.keys() & {atol, rtol} else None
