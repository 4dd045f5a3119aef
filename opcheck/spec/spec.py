"""A spec file: what one op takes and gives."""

import pickle
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, PlainValidator, PrivateAttr, model_validator

from opcheck.errors import shown, unknown
from opcheck.expr.expression import Expression, expression
from opcheck.formats.fields import DType, Format, Mapped, OneOrMore, Prose, Range, Size, schema
from opcheck.formats.model import FileModel, wrong_at
from opcheck.spec.attribute import Attr as Attr
from opcheck.spec.function_ref import FunctionRef, ReferenceName, TorchName
from opcheck.spec.resolve_dtypes import resolve_dtypes
from opcheck.spec.shapes import Expr
from opcheck.spec.tensor_dtype import CONSTANTS
from opcheck.spec.tensors import Input as Input
from opcheck.spec.tensors import Output as Output
from opcheck.spec.tensors import TensorSpec as TensorSpec
from opcheck.spec.tensors import Variant as Variant
from opcheck.spec.tolerance import Tolerance
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.parameters import Parameters


def dim_value(value: Any) -> int | tuple[int, ...]:
    """A size, or the sizes of the axes that `...` stands for."""
    sizes = value if isinstance(value, list | tuple) else [value]
    if not all(type(size) is int and size >= 0 for size in sizes):
        raise ValueError(f"a size is a whole number from 0 up, not {shown(value)}")
    return value if isinstance(value, int) else tuple(value)


def _dim_default(value: Any) -> Any:
    return expression(value.strip()) if isinstance(value, str) else dim_value(value)


def _independent(value: Any) -> Any:
    if not isinstance(value, bool | str):
        raise ValueError("expected true, false, or the symbol that counts the sequences")
    return value


DimValue = Annotated[int | tuple[int, ...], PlainValidator(dim_value), schema("integer", "array")]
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


def _dim_shorthand(value: Any) -> Any:
    return value if isinstance(value, dict) else {} if value is None else {"default": value}


class Spec(FileModel):
    format: Format = 1
    op: str
    """The name that cases and kernels use."""
    extends: OneOrMore[str] = Field([])
    """Specs to start from: the name of a bundled one, or a .yaml file beside this one."""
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
    dtypes_where: OneOrMore[Expr] = Field([])
    """A case runs only in the dtypes that satisfy these. In them, an input stands for its dtype."""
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
    def _follow_inputs(self) -> Self:
        for output in self.outputs.values():
            if output.updates in self.inputs:
                output.count = output.count or self.inputs[output.updates or ""].count
        for place, text in resolve_dtypes(self.inputs, self.outputs, self.attrs, self.dtypes):
            raise wrong_at(place, text)
        known = [*self.inputs, *self.attrs, *CONSTANTS]
        for index, condition in enumerate(self.dtypes_where):
            for name in sorted(condition.names.difference(known)):
                raise wrong_at(("dtypes_where", index), unknown("name", name, known))
        return self

    @property
    def path(self) -> Path:
        return self._path

    @property
    def has_torch_reference(self) -> bool:
        return isinstance(self.reference, TorchName)

    def code(self, text: str) -> FunctionRef:
        """What `reference`, `vjp`, a `compare` or an `unread` names."""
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
    def added(self) -> frozenset[str]:
        """The inputs and attributes that only a kernel which names them gets."""
        declared: dict[str, Input | Attr] = {**self.inputs, **self.attrs}
        return frozenset(name for name, each in declared.items() if each.added)

    def reaches(self, name: str, parameters: Parameters) -> bool:
        """Whether a kernel with these parameters gets this input or attribute."""
        if name in self.added and not parameters.is_runner:
            return name in parameters.named
        return parameters.takes(name)

    @cached_property
    def has_alternatives(self) -> bool:
        """Whether there are valid calls that a kernel must opt in to."""
        tensors = [*self.inputs.values(), *self.outputs.values()]
        return bool(self.added) or any(each.alternatives for each in tensors)

    @cached_property
    def updates(self) -> tuple[tuple[str, str], ...]:
        """Each output that is written into an input, with that input."""
        return tuple((name, each.updates) for name, each in self.outputs.items() if each.updates)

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
