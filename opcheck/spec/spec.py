"""A spec file: what one op takes and gives."""

import pickle
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, PlainValidator, PrivateAttr, model_validator

from opcheck.errors import shown
from opcheck.expr.expression import Expression, expression
from opcheck.formats.fields import DType, Format, Mapped, OneOrMore, Prose, Range, Size, schema
from opcheck.formats.model import FileModel, wrong_at
from opcheck.spec.attribute import Attr as Attr
from opcheck.spec.distribution import Distribution
from opcheck.spec.function_ref import FunctionRef, ReferenceName, TorchName
from opcheck.spec.shapes import ANY_SIZE, Axes, Expr, ShapeItem
from opcheck.spec.tolerance import Tolerance
from opcheck.tensors.dtypes import FLOATS


def dim_value(value: Any) -> int | tuple[int, ...]:
    """A size, or the sizes of the axes that `...` stands for."""
    sizes = value if isinstance(value, list | tuple) else [value]
    if not all(type(size) is int and size >= 0 for size in sizes):
        raise ValueError(f"a size is a whole number from 0 up, not {shown(value)}")
    return value if isinstance(value, int) else tuple(value)


def _dim_default(value: Any) -> Any:
    return expression(value.strip()) if isinstance(value, str) else dim_value(value)


def _lod(value: Any) -> Any:
    if isinstance(value, str):
        return value
    if not isinstance(value, list) or not value or not all(type(n) in (int, str) for n in value):
        raise ValueError("write one count per level, as in [N], or the name of a ragged input")
    return tuple(expression(str(count).strip()) for count in value)


def _independent(value: Any) -> Any:
    if not isinstance(value, bool | str):
        raise ValueError("expected true, false, or the symbol that counts the sequences")
    return value


DimValue = Annotated[int | tuple[int, ...], PlainValidator(dim_value), schema("integer", "array")]
Lod = Annotated[tuple[Expression, ...] | str, PlainValidator(_lod), schema("array", "string")]

Independent = Annotated[bool | str, PlainValidator(_independent), schema("boolean", "string")]


class Dim(FileModel):
    default: Annotated[
        int | tuple[int, ...] | Expression | None,
        PlainValidator(_dim_default),
        schema("integer", "array", "string"),
    ] = None
    """A size; a list of them for `...`; or an expression, for a size that follows from others."""
    range: Range[Size] | None = None
    """What `scan` draws from, ends included. Edge cases keep above its lower end."""
    rank: Range[Size] | None = None
    """How many axes edge cases and `scan` give to `...`."""
    edges: list[DimValue] | None = None
    """The sizes that edge cases try, in place of the usual ones."""
    model: list[DimValue] | None = None
    """The sizes that it has in real models. Left out, edge cases guess them."""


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
    dtype: DType | None = None
    """A fixed dtype, in place of the one under test."""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if self.one_of and (self.shape is not None or self.lod is not None):
            raise ValueError("`one_of` replaces `shape` and `lod`; move them into it")
        return self

    @property
    def variants(self) -> list[Variant]:
        return self.one_of or [self]

    @property
    def is_float(self) -> bool:
        return self.dtype is None or self.dtype in FLOATS

    @property
    def has_gradient(self) -> bool:
        return self.is_float


class Input(TensorSpec, Distribution):
    optional: bool = False
    """A case supplies it by naming it; otherwise a kernel gets None."""
    differentiable: bool = True
    """False for a float input that has no gradient."""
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

    @property
    def has_gradient(self) -> bool:
        return self.differentiable and self.is_float


class Output(TensorSpec):
    like: str | None = None
    """The input whose shape and LoD this has."""
    compare: str | None = None
    """`module:function` that judges this output, where several answers are right."""


def _dim_shorthand(value: Any) -> Any:
    return value if isinstance(value, dict) else {} if value is None else {"default": value}


class Spec(FileModel):
    format: Format = 1
    op: str
    """The name that cases and kernels use."""
    summary: Prose = ""
    """One line on what the op does."""
    meaning: Prose = ""
    """The formula and its fine print."""
    reference: ReferenceName
    """`module:function`, or `file.py:function` beside the spec; `{torch: ...}` for one in torch."""
    vjp: str | None = None
    """The reference's backward pass in NumPy, named likewise. It is optional, and is checked."""
    dims: Mapped[dict[str, Annotated[Dim, BeforeValidator(_dim_shorthand)]]] = Field({})
    """Defaults and ranges of the symbols in shapes. `D: 4` is short for `D: {default: 4}`."""
    inputs: dict[str, Mapped[Input]]
    """The tensors that a kernel takes, by name."""
    attrs: Mapped[dict[str, Mapped[Attr]]] = Field({})
    """The other values that a kernel takes, by name."""
    outputs: Annotated[dict[str, Mapped[Output]], Field(min_length=1)]
    """The tensors that a kernel gives, in order."""
    where: OneOrMore[Expr] = Field([])
    """What every valid call satisfies."""
    flexible_defaults: bool = False
    """A dim's default gives way to the nearest size that `where` allows in a written case."""
    explore_where: OneOrMore[Expr] = Field([])
    """What edge cases and `scan` also keep to, to stay affordable and well conditioned."""
    independent: Independent = False
    """No sequence's result depends on another: true, or the symbol that counts them."""
    dtypes: Annotated[OneOrMore[DType], Field(min_length=1)] = Field(list(FLOATS))
    """The dtypes that cases run in."""
    tolerance: Mapped[Tolerance] = Field(default_factory=Tolerance)

    _path: Path = PrivateAttr()
    _code: dict[str, FunctionRef] = PrivateAttr(default_factory=dict)

    def __eq__(self, other: object) -> bool:
        return self is other

    __hash__ = object.__hash__

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        """Every job carries its spec, so each process packs or unpacks one only once."""
        return _unpacked, (_packed(self),)

    @model_validator(mode="after")
    def _integer_inputs(self) -> Self:
        """In an op of one integer dtype, an input that names none has that one."""
        untyped = [each for each in self.inputs.values() if each.dtype is None]
        if untyped and not FLOATS.keys() >= set(self.dtypes):
            if len(self.dtypes) > 1:
                text = "an integer dtype stands alone here; give integer inputs their own `dtype`"
                raise wrong_at(("dtypes",), text)
            for each in untyped:
                each.dtype = self.dtypes[0]
        return self

    @property
    def path(self) -> Path:
        return self._path

    @property
    def has_torch_reference(self) -> bool:
        return isinstance(self.reference, TorchName)

    def code(self, text: str) -> FunctionRef:
        """What `reference`, `vjp` or a `compare` names."""
        if text not in self._code:
            self._code[text] = FunctionRef.named(text, self._path.parent)
        return self._code[text]

    @cached_property
    def symbols(self) -> list[str]:
        """Every size that a case can set, in the order of the spec."""
        found = dict.fromkeys(self.dims)
        for declared in self.inputs.values():
            for variant in declared.variants:
                found.update(dict.fromkeys(sorted(variant.names)))
            found.update(dict.fromkeys(sorted(declared.count.names if declared.count else ())))
        index = {"i"} if any(each.count for each in self.inputs.values()) else set()
        return [name for name in found if name not in {*self.attrs, *self.inputs, *index}]

    @cached_property
    def axes(self) -> set[str]:
        """The symbols that stand for any number of axes."""
        return {n for each in self.inputs.values() for v in each.variants for n in v.axes}

    @cached_property
    def owning_lod(self) -> list[str]:
        """The inputs that may have a LoD of their own."""
        inputs = self.inputs.items()
        return [n for n, each in inputs if any(isinstance(v.lod, tuple) for v in each.variants)]

    @cached_property
    def sharing_lod(self) -> list[str]:
        """The inputs that may have the LoD of another."""
        inputs = self.inputs.items()
        return [n for n, each in inputs if any(isinstance(v.lod, str) for v in each.variants)]

    def lod_owner(self, variant: Variant) -> str | None:
        """The input at the end of a chain of `lod: name`."""
        owner = None
        while isinstance(variant.lod, str):
            owner, variant = variant.lod, self.inputs[variant.lod]
        return owner


@lru_cache(maxsize=256)
def _packed(spec: Spec) -> bytes:
    return pickle.dumps(spec.__getstate__())


@lru_cache(maxsize=256)
def _unpacked(packed: bytes) -> Spec:
    spec = Spec.__new__(Spec)
    spec.__setstate__(pickle.loads(packed))
    return spec
