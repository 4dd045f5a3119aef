"""Expressions and shapes as a spec writes them."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import PlainValidator

from opcheck.errors import shown
from opcheck.expr.expression import Expression, expression
from opcheck.formats.fields import schema

ANY_SIZE = "_"
ANY_AXES = "..."


@dataclass(frozen=True)
class Axes:
    """`...name` or `...expression` in a shape: any number of axes."""

    name: str | None
    value: Expression | None = None

    def __repr__(self) -> str:
        return ANY_AXES if self.name == ANY_AXES else f"...{self.name or self.value}"


def read_expression(value: Any) -> Expression:
    if isinstance(value, Expression):
        return value
    if not isinstance(value, bool | int | float | str):
        raise ValueError(f"expected a number or an expression, but found {shown(value)}")
    if value != value:
        raise ValueError("expected a number or an expression, but found NaN")
    return expression(str(value).strip())


def _shape_item(value: Any) -> Expression | Axes:
    if isinstance(value, str) and value.startswith(ANY_AXES):
        rest = value.removeprefix(ANY_AXES).strip() or ANY_AXES
        is_name = rest == ANY_AXES or rest.isidentifier()
        return Axes(rest) if is_name else Axes(None, expression(rest))
    if not isinstance(value, str) and (type(value) is not int or value < 0):
        raise ValueError(f"expected a size or an expression, but found {shown(value)}; `_` is any")
    return read_expression(value)


Expr = Annotated[Expression, PlainValidator(read_expression), schema("number", "string", "boolean")]
ShapeItem = Annotated[Expression | Axes, PlainValidator(_shape_item), schema("integer", "string")]
