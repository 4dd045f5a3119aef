"""From any call that torch dispatches to the calls of ops that stand for it."""

import pkgutil
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from importlib import import_module
from typing import Any

import torch
from torch import Tensor
from torch._ops import OpOverload

from opcheck.record.translation import FUSED, TRANSLATIONS, Arguments, Call, NotCovered, Translation

_FOREACH = "_foreach_"
_FOREACH_BASES = {"norm": "linalg_vector_norm"}
UNINITIALISED = frozenset(
    {"empty", "empty_like", "empty_strided", "empty_permuted", "new_empty", "new_empty_strided"}
)
_ALLOCATING = UNINITIALISED | {
    *("zeros", "zeros_like", "new_zeros", "ones", "ones_like", "new_ones"),
    *("_efficientzerotensor", "_pin_memory", "record_stream"),
}
# Their schemas do not say that they are views.
_UNMARKED_VIEWS = frozenset({"_unsafe_view", "unsafe_split", "unsafe_split_with_sizes"})


@cache
def translations() -> Mapping[str, Translation]:
    package = import_module("opcheck.record.aten")
    for module in pkgutil.iter_modules(package.__path__):
        import_module(f"{package.__name__}.{module.name}")
    return TRANSLATIONS


def name_of(func: Any) -> str:
    """Without the overload. Only an op outside ATen keeps its namespace."""
    return str(func.name()).partition(".")[0].removeprefix("aten::")


def overloads_of(name: str) -> list[OpOverload]:
    """Those that `name` or `name.overload` stands for, and that the dispatcher has."""
    base, _, overload = name.partition(".")
    packet = getattr(torch.ops.aten, base, None)
    found = (
        [getattr(packet, n) for n in packet.overloads() if overload in ("", n)] if packet else []
    )
    return [each for each in found if torch._C._dispatch_has_kernel(each.name())]


def has_kernel(func: OpOverload, key: str) -> bool:
    name = func.name()
    exists = torch._C._dispatch_has_kernel(name) and hasattr(torch._C.DispatchKey, key)
    return exists and torch._C._dispatch_has_kernel_for_dispatch_key(name, key)


@cache
def fused_ops() -> frozenset[OpOverload]:
    """Those that are recorded whole, although torch would split them before a mode sees them."""
    translations()
    named = (func for name in FUSED for func in overloads_of(name))
    return frozenset(func for func in named if has_kernel(func, "CompositeImplicitAutograd"))


@cache
def is_view(func: Any) -> bool:
    return isinstance(func, OpOverload) and (func.is_view or name_of(func) in _UNMARKED_VIEWS)


@cache
def computes(func: Any) -> bool:
    """False for views, allocation and reading metadata."""
    if not isinstance(func, OpOverload):
        return True
    if func.namespace != "aten":
        return func.namespace not in ("prim", "profiler")
    if is_view(func) or torch.Tag.inplace_view in func.tags or name_of(func) in _ALLOCATING:
        return False
    gives_tensor = any("Tensor" in str(each.type) for each in func._schema.returns)
    return gives_tensor or func._schema.is_mutable or name_of(func) in ("equal", "allclose")


@cache
def _parameters(func: OpOverload) -> list[Any]:
    return [each for each in func._schema.arguments if not each.is_out]


def _signature(func: OpOverload) -> list[tuple[str, str]]:
    return [(each.name, str(each.type)) for each in _parameters(func)]


@cache
def forms_of(func: Any) -> list[tuple[OpOverload, Translation]]:
    """Its own translation, then those of the functional op that it is a form of."""
    if not isinstance(func, OpOverload) or func.namespace != "aten":
        return []
    name, own = name_of(func), _signature(func)
    plain = [
        each
        for each in overloads_of(name) + overloads_of(_functional(name))
        if not each._schema.is_mutable and len(_signature(each)) >= len(own)
    ]
    # A factory's out= form lacks its last parameters, such as `dtype`.
    alike = [each for each in plain if _signature(each) == own] or [
        each for each in plain if _signature(each)[: len(own)] == own
    ]
    forms = dict.fromkeys([func, *alike] if func._schema.is_mutable else [func])
    found = [(each, _registered(each)) for each in forms]
    return [(each, translation) for each, translation in found if translation]


def _functional(name: str) -> str:
    if name.startswith("__i") and name.endswith("__"):
        return f"__{name[3:]}"
    return name if name.endswith("__") else name.removesuffix("_")


def _registered(func: OpOverload) -> Translation | None:
    return translations().get(func.__name__) or translations().get(name_of(func))


def translate(func: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> list[Call]:
    """Raises NotCovered."""
    refusals = []
    for form, translation in forms_of(func):
        try:
            calls = translation(_arguments(form, args, kwargs))
        except NotCovered as refusal:
            refusals.append(refusal)
        else:
            return calls if isinstance(calls, list) else [calls]
    if not refusals and name_of(func).startswith(_FOREACH):
        return list(_for_each(func, _arguments(func, args, kwargs).values))
    raise refusals[0] if refusals else NotCovered(_why_not(func))


def _why_not(func: Any) -> str:
    if not isinstance(func, OpOverload) or func.namespace != "aten":
        return "it is not an ATen op"
    is_random = torch.Tag.nondeterministic_seeded in func.tags and "attention" not in name_of(func)
    return "it is random" if is_random else "opcheck has no op for it"


def _arguments(func: OpOverload, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Arguments:
    values, defaults = {}, set()
    for index, parameter in enumerate(_parameters(func)):
        name, default = parameter.name, parameter.default_value
        values[name] = value = args[index] if index < len(args) else kwargs.get(name, default)
        is_plain = not any(isinstance(each, Tensor) for each in _items(value))
        if value is None or (parameter.has_default_value() and is_plain and value == default):
            defaults.add(name)
    return Arguments(values, frozenset(defaults))


def _items(value: Any) -> Sequence[Any]:
    return value if isinstance(value, list | tuple) else [value]


def _for_each(func: OpOverload, values: dict[str, Any]) -> Iterator[Call]:
    """One call of the plain op for each position in the lists."""
    name = name_of(func).removeprefix(_FOREACH)
    options = overloads_of(_FOREACH_BASES.get(name, name))
    if isinstance(values.get("scalars"), Tensor):
        values["scalars"] = values["scalars"].tolist()
    given = [value for value in values.values() if value is not None]
    rows = max(len(value) for value in given if isinstance(value, list | tuple))
    for row in range(rows):
        args = [value[row] if isinstance(value, list | tuple) else value for value in given]
        fitting = [each for each in options if forms_of(each) and _takes(each, args)]
        if not fitting:
            raise NotCovered("opcheck has no op for it")
        for call in translate(max(fitting, key=partial(_takes, args=args)), args, {}):
            outputs_of = partial(_row_outputs, call.outputs_of, row, args[0])
            yield call.returning(outputs_of)


def _row_outputs(outputs_of: Any, row: int, first: Any, result: Any) -> Any:
    return outputs_of(first if result is None else result[row])


def _takes(func: OpOverload, args: Sequence[Any]) -> int:
    """2 if it takes these, 1 if it does with a number for a tensor, and otherwise 0."""
    parameters = _parameters(func)
    if len(args) > len(parameters) or len(parameters) < len(func._schema.arguments):
        return 0
    if not all(each.has_default_value() for each in parameters[len(args) :]):
        return 0
    kinds = {
        (isinstance(value, Tensor), "Tensor" in str(each.type))
        for value, each in zip(args, parameters, strict=False)
    }
    return 0 if (True, False) in kinds else 1 if (False, True) in kinds else 2


def tensors_in(args: Sequence[Any], kwargs: Mapping[str, Any]) -> list[Tensor]:
    items = (item for value in (*args, *kwargs.values()) for item in _items(value))
    return [item for item in items if isinstance(item, Tensor)]
