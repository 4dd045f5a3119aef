"""The `dtype` of a tensor in a spec: one dtype, a list of them, or one that follows from others."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice, product
from typing import Annotated, Any, TypeAlias

from pydantic import PlainValidator, WithJsonSchema

from opcheck.errors import shown
from opcheck.expr.expression import Expression, expression
from opcheck.formats.fields import dtype_name
from opcheck.tensors.dtypes import ALIASES, DTYPES
from opcheck.tensors.promotion import T as T
from opcheck.tensors.promotion import ZeroDim

CONSTANTS = {name: name for name in (T, *DTYPES)}
INPUT_DTYPES = "input_dtypes"  # the parameter that tells a reference what its floats were
_MOST_COMBINATIONS = 4096

DeclaredDType: TypeAlias = tuple[str, ...] | Expression


def _name_or_t(value: Any) -> str:
    return T if isinstance(value, str) and value.strip() == T else dtype_name(value)


def _written(value: Any) -> DeclaredDType:
    if isinstance(value, list):
        names = tuple(map(_name_or_t, value))
        if not names or len(set(names)) < len(names):
            raise ValueError("name each dtype once, as in [T, float32]")
        return names
    if isinstance(value, dict):
        if list(value) != ["like"] or not isinstance(value["like"], str):
            raise ValueError("write a dtype, a list such as [T, float32], or {like: INPUT}")
        value = value["like"]
    try:
        return (_name_or_t(value),)
    except ValueError:
        if isinstance(value, str) and value != "float":
            with suppress(ValueError):
                return expression(value.strip())  # its names are checked with the whole spec
        raise


_NAMES = {"enum": [T, *DTYPES, *ALIASES]}
_LIKE = {"type": "object", "properties": {"like": {"type": "string"}}, "required": ["like"]}
_FORMS = [_NAMES, {"type": "array", "items": _NAMES, "minItems": 1}, {"type": "string"}, _LIKE]
WrittenDType = Annotated[DeclaredDType, PlainValidator(_written), WithJsonSchema({"anyOf": _FORMS})]
PickedDType = Annotated[str, PlainValidator(_name_or_t), WithJsonSchema(_NAMES)]


def evaluated(written: Expression, settings: Mapping[str, Any], tested: str) -> Any:
    """`settings` has the attributes, and the dtype of each input. Raises ValueError."""
    scope = {name: settings.get(name, CONSTANTS.get(name)) for name in written.names}
    for name in (name for name, value in scope.items() if value == T):
        scope[name] = ZeroDim(tested) if isinstance(scope[name], ZeroDim) else tested
    return written.evaluate(scope)


def is_promoting(written: Expression) -> bool:
    """Whether its value depends on which dtype is under test, beyond being that one."""
    return "result_type(" in written.text or "kind(" in written.text


def followed(written: Expression, settings: Mapping[str, Any], tested: str = T) -> str:
    """A null attribute or an absent input gives the dtype under test. Raises ValueError."""
    value = evaluated(written, settings, tested)
    try:
        return tested if value is None else _name_or_t(value)
    except ValueError:
        raise ValueError(f"`{written}` gives {shown(value)}, which is no dtype") from None


def possible(
    written: Expression, options: Mapping[str, list[Any]], tested: str = T
) -> Iterator[str]:
    """What it gives under each combination of these values. Raises ValueError."""
    names = sorted(written.names.intersection(options))
    for row in islice(product(*(options[name] for name in names)), _MOST_COMBINATIONS):
        dtype = followed(written, dict(zip(names, row, strict=True)), tested)
        yield T if dtype == tested else dtype
