"""The inputs and outputs of a spec."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Field, PlainValidator, model_validator

from opcheck.expr.expression import Expression, expression
from opcheck.formats.fields import schema
from opcheck.formats.model import FileModel
from opcheck.spec.distribution import Distribution
from opcheck.spec.shapes import ANY_SIZE, Axes, Expr, ShapeItem, read_expression
from opcheck.spec.tensor_dtype import T, WrittenDType
from opcheck.tensors.dtypes import ANY_FLOAT, FLOATS


def _lod(value: Any) -> Any:
    if isinstance(value, str):
        return value
    if not isinstance(value, list) or not value or not all(type(n) in (int, str) for n in value):
        raise ValueError("write one count per level, as in [N], or the name of a ragged input")
    return tuple(expression(str(count).strip()) for count in value)


Lod = Annotated[tuple[Expression, ...] | str, PlainValidator(_lod), schema("array", "string")]


def _unread(value: Any) -> Expression | str:
    if isinstance(value, str) and ":" in value and value.rpartition(":")[2].strip().isidentifier():
        return value.strip()
    return read_expression(value)


Unread = Annotated[Expression | str, PlainValidator(_unread), schema("string", "boolean")]


class Variant(FileModel):
    """One of the shapes that a tensor may have."""

    shape: list[ShapeItem] | None = None
    """Sizes, as expressions. `_` is any size; `...` and `...name` are any number of axes."""
    lod: Lod | None = None
    """The number of sequences on each level, or the input whose offsets this shares."""

    def expressions(self) -> Iterator[Expression]:
        for item in self.shape or []:
            if found := item.value if isinstance(item, Axes) else item:
                yield found
        if isinstance(self.lod, tuple):
            yield from self.lod

    @property
    def axes(self) -> list[str]:
        """The names of its `...`."""
        return [item.name for item in self.shape or [] if isinstance(item, Axes) and item.name]

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(self.axes).union(*(each.names for each in self.expressions())) - {ANY_SIZE}


class TensorSpec(Variant):
    one_of: Annotated[list[Variant], Field(min_length=1)] | None = None
    """Alternatives to `shape` and `lod`; the first is the default."""
    count: Expr | None = None
    """Makes this a list of so many tensors, with `i` as the index in its shape."""
    written_dtype: WrittenDType | None = Field(None, alias="dtype")
    """In place of T, the dtype under test: a dtype, a list to pick from, or a name to follow."""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if self.one_of and (self.shape is not None or self.lod is not None):
            raise ValueError("`one_of` replaces `shape` and `lod`; move them into it")
        return self

    @property
    def variants(self) -> list[Variant]:
        return self.one_of or [self]

    @cached_property
    def dtypes(self) -> tuple[str, ...]:
        """Those that it can have, with the default first. The spec sets them."""
        return (T,)

    @property
    def dtype(self) -> str | None:
        """The default. None stands for the dtype under test."""
        return None if self.dtypes[0] == T else self.dtypes[0]

    @property
    def alternatives(self) -> tuple[str, ...]:
        """The dtypes that a case can pick in place of the default."""
        return self.written_dtype[1:] if isinstance(self.written_dtype, tuple) else ()

    @property
    def is_float(self) -> bool:
        """By default."""
        return self.dtype is None or self.dtype in ANY_FLOAT

    @property
    def has_gradient(self) -> bool:
        """In any of its dtypes."""
        return any(dtype == T or dtype in FLOATS for dtype in self.dtypes)


class Input(TensorSpec, Distribution):
    optional: bool = False
    """A case supplies it by naming it; otherwise a kernel gets None."""
    differentiable: bool = True
    """False for a float input that has no gradient."""
    varying_axis: Expr | None = None
    """The axis along which the tensors of a list may differ from the first, which has `shape`."""
    lengths: Expr | None = None
    """The lengths that a generated LoD has, where they follow from another input's."""
    at_least: Expr | None = None
    """The least length of a generated sequence: one number, or one per sequence."""
    at_most: Expr | None = None
    """The greatest length of a generated sequence."""
    finite: bool = False
    """The op leaves NaN and infinity in this input undefined, so edge cases put none there."""
    maskable: bool = False
    """-inf in this input hides an element, as in softmax, so edge cases mask parts of it."""
    unread: Unread | None = None
    """The elements that must not affect the result: an expression, or `module:function`."""
    added: bool = False
    """It is newer than some kernels of this op, so only those that name it get it."""
    added_dtypes: bool = False
    """Its list of dtypes is newer than some cases, for which its `dtype` is that of the case."""

    @property
    def has_gradient(self) -> bool:
        return self.differentiable and super().has_gradient


class Output(TensorSpec):
    like: str | None = None
    """The input whose shape and LoD this has, and whose dtype, if that has alternatives."""
    updates: str | None = None
    """The input into which a kernel writes this. It has that input's shape, LoD and dtype."""
    compare: str | None = None
    """`module:function` that judges this output, where several answers are right."""
    compare_if: Expr | None = None
    """A condition on the attributes. Where it is false, the output is judged as usual."""
    gradient_scale: str | None = None
    """`module:function` that gives a factor on each element's cotangent; NaN leaves it open."""
    differentiable: bool = True
    """False for an output that no gradient flows back from, such as a running statistic."""

    @property
    def model(self) -> str | None:
        """The input whose shape it has."""
        return self.updates or self.like
