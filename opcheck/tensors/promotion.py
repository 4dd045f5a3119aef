"""The dtype in which operands of different dtypes meet, as in PyTorch. See docs/promotion.md."""

from functools import lru_cache, reduce
from typing import TypeAlias

from opcheck.tensors.dtypes import ANY_FLOAT, DTYPES

T = "T"  # the dtype under test, before it is known: a float that gives way to any other float
KINDS = ("bool", "int", "float")
_INTEGERS = ("uint8", "int8", "int16", "int32", "int64")
_WIDTHS = (*_INTEGERS, T, "float16", "bfloat16", "float32", "float64")
# Neither dtype of such a pair holds all the values of the other.
_WIDER = {("uint8", "int8"): "int16", ("float16", "bfloat16"): "float32"}
_OF_SCALAR = {bool: "bool", int: "int64", float: "float32"}


class ZeroDim(str):
    """The dtype of a tensor without axes."""


# A tensor's dtype, a Python scalar, or None for an operand that is absent.
Operand: TypeAlias = str | float | None


def operand(dtype: str, shape: tuple[int, ...]) -> str:
    return dtype if shape else ZeroDim(dtype)


@lru_cache(maxsize=4096, typed=True)
def kind(*operands: Operand) -> str | None:
    """The highest of bool, int and float among them."""
    kinds = (_kind(_dtype(each)) for each in operands if each is not None)
    return max(kinds, key=KINDS.index, default=None)


@lru_cache(maxsize=4096, typed=True)
def result_type(*operands: Operand) -> str | None:
    """Tensors with axes decide. Those without, and then scalars, count only for a higher kind."""
    groups = (
        [each for each in operands if isinstance(each, str) and not isinstance(each, ZeroDim)],
        [each for each in operands if isinstance(each, ZeroDim)],
        [each for each in operands if each is not None and not isinstance(each, str)],
    )
    found = [reduce(_promoted, map(_dtype, group)) for group in groups if group]
    return max(found, key=_rank, default=None)


def _dtype(each: str | float) -> str:
    dtype = _OF_SCALAR.get(type(each), str(each))
    if dtype != T and dtype not in DTYPES:
        raise ValueError(f"{each!r} is neither a dtype nor a number")
    return dtype


def _kind(dtype: str) -> str:
    return "float" if dtype == T or dtype in ANY_FLOAT else "bool" if dtype == "bool" else "int"


def _rank(dtype: str) -> int:
    return KINDS.index(_kind(dtype))


def _promoted(one: str, other: str) -> str:
    if one == other or _kind(one) != _kind(other):
        return max(one, other, key=_rank)
    if one not in _WIDTHS or other not in _WIDTHS:
        raise ValueError(f"{one} and {other} have no common dtype")
    narrow, wide = sorted((one, other), key=_WIDTHS.index)
    return _WIDER.get((narrow, wide), wide)
