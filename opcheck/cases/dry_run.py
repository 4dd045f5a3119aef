"""Draws a case's values until they satisfy the spec's conditions, or says why they cannot."""

from collections.abc import Mapping
from typing import Any

from opcheck.cases.case import InputInfo
from opcheck.cases.lazy_values import LazyValues
from opcheck.errors import InvalidEntry, KeyPath, shown
from opcheck.expr.evaluation import Scope
from opcheck.expr.expression import Expression, Unbound, Unevaluable
from opcheck.formats.model import Problems
from opcheck.spec.spec import Spec
from opcheck.tensors.keys import nest

_ATTEMPTS = 64


def dry_run(
    spec: Spec,
    case_id: str,
    input_infos: dict[str, InputInfo],
    settings: dict[str, Any],
    counts: dict[str, int],
    conditions: list[Expression],
    lenient: bool,
) -> Scope:
    """One draw. Raises InvalidEntry if a condition is broken, or no values can be generated."""
    scope, found = scope_of(spec, settings, counts), Problems()
    for drawn in draw(spec, case_id, 0, input_infos, scope, conditions, lenient).values():
        with found:
            drawn.check()
    found.raise_any()
    return scope


def require(conditions: list[Expression], attrs: dict[str, Any], dims: dict[str, Any]) -> None:
    """Raises InvalidEntry if attributes and dims alone break a condition."""
    scope = attrs | dims
    for condition in conditions:
        if condition.names <= scope.keys() and (why := _violation(condition, scope)) is not None:
            raise _unmet(condition, why, scope, attrs)


def scope_of(spec: Spec, settings: dict[str, Any], counts: dict[str, int]) -> dict[str, Any]:
    return settings | dict.fromkeys(spec.inputs) | {name: [] for name in counts}


def draw(
    spec: Spec,
    case_id: str,
    seed: int,
    input_infos: dict[str, InputInfo],
    scope: dict[str, Any],
    conditions: list[Expression],
    lenient: bool,
) -> dict[str, LazyValues]:
    """Draws again while a condition on generated values is broken."""
    for attempt in range(_ATTEMPTS):
        drawn = {
            key: LazyValues(key, info, (seed, case_id, key, attempt), scope, lenient)
            for key, info in input_infos.items()
        }
        scope |= nest(drawn)
        violations = ((each, _violation(each, scope)) for each in conditions)
        condition, why = next((each for each in violations if each[1] is not None), (None, None))
        if condition is None:
            return drawn
        if not any(each.was_drawn for each in drawn.values() if each.name in condition.names):
            break
    assert condition is not None
    raise _unmet(condition, why or "", scope, spec.attrs)


def _violation(condition: Expression, scope: Scope) -> str | None:
    """None if it holds; else what more there is to say."""
    try:
        return None if condition.holds(scope) else ""
    except Unbound:
        return None  # it speaks of a variant that this case does not use
    except Unevaluable as error:
        is_moot = any(scope.get(name, 0) is None for name in condition.names)
        return None if is_moot else str(error).replace(f"`{condition}`", ", which")


def _unmet(condition: Expression, why: str, scope: Scope, attrs: Mapping[str, Any]) -> InvalidEntry:
    names = sorted(condition.names.intersection(scope))
    tensors = [name for name in names if _is_input(scope[name])]
    known = [
        f"{name} = {shown(scope[name])}"
        if name in attrs or scope[name] is not None
        else f"no {name}"
        for name in names
        if name not in tensors
    ]
    known += [scope[name].described for name in tensors if isinstance(scope[name], LazyValues)]
    places: list[KeyPath] = [("attrs", name) for name in names if name in attrs]
    places += [("inputs", name) for name in tensors]
    text = f"the spec requires `{condition}`{why}" + (f" ({', '.join(known)})" if known else "")
    hint = "change the case, or add `raises: true` to test the refusal"
    return InvalidEntry((places[0] if places else (), f"{text}; {hint}"))


def _is_input(value: Any) -> bool:
    return isinstance(value[0] if isinstance(value, list) and value else value, LazyValues)
