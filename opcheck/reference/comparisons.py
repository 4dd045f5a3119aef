"""Comparisons of two operands, element by element. Both are first rounded to their common dtype."""

from collections.abc import Mapping

from opcheck.reference.operands import Scalar, converted, either
from opcheck.tensors.ragged import Array


def eq(x: Array, y: Array | None, y_scalar: Scalar, input_dtypes: Mapping[str, str]) -> Array:
    x, y = converted(input_dtypes, x=x, y=either(y, y_scalar))
    return x == y


def ne(x: Array, y: Array | None, y_scalar: Scalar, input_dtypes: Mapping[str, str]) -> Array:
    x, y = converted(input_dtypes, x=x, y=either(y, y_scalar))
    return x != y


def lt(x: Array, y: Array | None, y_scalar: Scalar, input_dtypes: Mapping[str, str]) -> Array:
    x, y = converted(input_dtypes, x=x, y=either(y, y_scalar))
    return x < y


def le(x: Array, y: Array | None, y_scalar: Scalar, input_dtypes: Mapping[str, str]) -> Array:
    x, y = converted(input_dtypes, x=x, y=either(y, y_scalar))
    return x <= y


def gt(x: Array, y: Array | None, y_scalar: Scalar, input_dtypes: Mapping[str, str]) -> Array:
    x, y = converted(input_dtypes, x=x, y=either(y, y_scalar))
    return x > y


def ge(x: Array, y: Array | None, y_scalar: Scalar, input_dtypes: Mapping[str, str]) -> Array:
    x, y = converted(input_dtypes, x=x, y=either(y, y_scalar))
    return x >= y
