"""From a case to concrete inputs. They depend on the seed, the case's id and the input's name."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from opcheck.suite.case import Case, Slot
from opcheck.suite.drawn import Drawn, generator
from opcheck.suite.evaluation import Scope
from opcheck.suite.expression import Expression, Unbound, Unevaluable
from opcheck.suite.mistakes import Invalid, Place, shown
from opcheck.suite.spec import Spec
from opcheck.suite.validation import Findings
from opcheck.tensors.dtypes import FLOATS, cast
from opcheck.tensors.keys import nest
from opcheck.tensors.ragged import Ragged, Tensor

__all__ = ["generate", "generator", "rehearse", "require"]

_ATTEMPTS = 64


def generate(case: Case, seed: int, dtype: str) -> dict[str, Tensor]:
    """The inputs by key, rounded to `dtype`. Raises Invalid if `where` cannot be met."""
    spec, lenient = case.spec, bool(case.raises)
    scope = _scope(spec, case.attrs | case.sizes, case.counts)
    conditions = [] if lenient else spec.where
    inputs: dict[str, Tensor] = {}
    for key, drawn in _draw(spec, case.id, seed, case.slots, scope, conditions, lenient).items():
        values = cast(drawn.values, drawn.slot.dtype or (dtype if dtype in FLOATS else "float64"))
        offsets = [np.array(level, dtype=np.int64) for level in drawn.offsets]
        inputs[key] = Ragged(values, offsets) if offsets else values
    return inputs


def rehearse(
    spec: Spec,
    case_id: str,
    slots: dict[str, Slot],
    settings: dict[str, Any],
    counts: dict[str, int],
    conditions: list[Expression],
    lenient: bool,
) -> Scope:
    """One draw. Raises Invalid if a case breaks a condition, or its values cannot be generated."""
    scope, found = _scope(spec, settings, counts), Findings()
    for drawn in _draw(spec, case_id, 0, slots, scope, conditions, lenient).values():
        with found:
            drawn.check()
    found.raise_any()
    return scope


def require(conditions: list[Expression], attrs: dict[str, Any], dims: dict[str, Any]) -> None:
    """Raises Invalid if attributes and dims alone break a condition, before sizes trip over it."""
    scope = attrs | dims
    for condition in conditions:
        if condition.names <= scope.keys() and (why := _breach(condition, scope)) is not None:
            raise _unmet(condition, why, scope, attrs)


def _scope(spec: Spec, settings: dict[str, Any], counts: dict[str, int]) -> dict[str, Any]:
    return settings | dict.fromkeys(spec.inputs) | {name: [] for name in counts}


def _draw(
    spec: Spec,
    case_id: str,
    seed: int,
    slots: dict[str, Slot],
    scope: dict[str, Any],
    conditions: list[Expression],
    lenient: bool,
) -> dict[str, Drawn]:
    """Draws again while a condition on generated values is broken."""
    for attempt in range(_ATTEMPTS):
        drawn = {
            key: Drawn(key, slot, (seed, case_id, key, attempt), scope, lenient)
            for key, slot in slots.items()
        }
        scope |= nest(drawn)
        breaches = ((each, _breach(each, scope)) for each in conditions)
        condition, why = next((each for each in breaches if each[1] is not None), (None, None))
        if condition is None:
            return drawn
        if not any(each.was_drawn for each in drawn.values() if each.name in condition.names):
            break
    assert condition is not None
    raise _unmet(condition, why or "", scope, spec.attrs)


def _breach(condition: Expression, scope: Scope) -> str | None:
    """None if it holds; else what more there is to say."""
    try:
        return None if condition.holds(scope) else ""
    except Unbound:
        return None  # it speaks of a variant that this case does not use
    except Unevaluable as error:
        is_moot = any(scope.get(name, 0) is None for name in condition.names)
        return None if is_moot else str(error).replace(f"`{condition}`", ", which")


def _unmet(condition: Expression, why: str, scope: Scope, attrs: Mapping[str, Any]) -> Invalid:
    names = sorted(condition.names.intersection(scope))
    tensors = [name for name in names if _is_input(scope[name])]
    known = [
        f"{name} = {shown(scope[name])}"
        if name in attrs or scope[name] is not None
        else f"no {name}"
        for name in names
        if name not in tensors
    ]
    known += [scope[name].described for name in tensors if isinstance(scope[name], Drawn)]
    places: list[Place] = [("attrs", name) for name in names if name in attrs]
    places += [("inputs", name) for name in tensors]
    text = f"the spec requires `{condition}`{why}" + (f" ({', '.join(known)})" if known else "")
    mend = "change the case, or add `raises: true` to test the refusal"
    return Invalid((places[0] if places else (), f"{text}; {mend}"))


def _is_input(value: Any) -> bool:
    return isinstance(value[0] if isinstance(value, list) and value else value, Drawn)
