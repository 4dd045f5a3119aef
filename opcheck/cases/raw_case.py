"""A case file as it is written, before its sizes are worked out."""

from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Discriminator,
    Field,
    PlainValidator,
    Tag,
    WithJsonSchema,
    model_validator,
)

from opcheck.cases.lengths import PATTERNS
from opcheck.cases.scan_ranges import Ranges
from opcheck.errors import shown, unknown
from opcheck.formats.fields import (
    DType,
    Format,
    Mapped,
    OneOrMore,
    Prose,
    Size,
    empty_as_mapping,
    schema,
)
from opcheck.formats.model import FileModel
from opcheck.spec.distribution import Distribution
from opcheck.spec.spec import DimValue
from opcheck.spec.tensor_dtype import PickedDType
from opcheck.spec.tolerance import Tolerance


def _levels(value: Any) -> Any:
    if isinstance(value, list) and value and not any(isinstance(each, list) for each in value):
        raise ValueError(f"write one list per level: [{shown(value)}]")
    if value == []:
        raise ValueError("it has no level; write [[...]], or `lod: null` for a dense tensor")
    return value


# Such a list may be long, and wrong in the same way throughout: one message is enough.
Level = Annotated[list[Annotated[int, Field(gt=-(2**48), lt=2**48)]], Field(fail_fast=True)]
Levels = Annotated[list[Level], Field(fail_fast=True), BeforeValidator(_levels)]


class RawLod(FileModel):
    lengths: Levels | None = None
    """The length of every sequence, one list per level, outermost first."""
    offsets: Levels | None = None
    """Where every sequence starts, and the last ends; one list per level."""
    pattern: str | None = Field(None, json_schema_extra={"enum": [*PATTERNS, None]})
    """Lengths by name, for however many sequences there are."""

    @model_validator(mode="after")
    def _one_spelling(self) -> Self:
        if sum(each is not None for each in (self.lengths, self.offsets, self.pattern)) != 1:
            raise ValueError("write exactly one of `lengths`, `offsets` and `pattern`")
        if self.pattern is not None and self.pattern not in PATTERNS:
            raise ValueError(unknown("pattern", self.pattern, PATTERNS))
        return self


def _no_bare_list(value: Any) -> Any:
    if isinstance(value, list):
        levels = shown(value if value and isinstance(value[0], list) else [value])
        raise ValueError(
            "a bare list could be lengths or offsets; "
            f"write {{lengths: {levels}}} or {{offsets: {levels}}}"
        )
    if value is not None and not isinstance(value, dict):
        raise ValueError("write {lengths: [[2, 3]]} or {offsets: [[0, 2, 5]]}")
    return value


class RawTensor(Distribution):
    hints: ClassVar[dict[str, str]] = {
        key: f"write `lod: {{{key}: ...}}`" for key in RawLod.model_fields
    } | {"storage_offset": "write `offset`"}

    shape: Annotated[list[Size], Field(fail_fast=True)] | None = None
    dtype: PickedDType | None = None
    """One of those that the spec lists for it. Any other float dtype is the case's only one."""
    lod: Annotated[RawLod | None, BeforeValidator(_no_bare_list)] = None
    """Left out, one is generated where the spec needs it; null makes the tensor dense."""
    variant: Size | None = None
    """Which entry of the spec's `one_of` this is, from 0, where nothing else tells."""
    strides: Annotated[list[Size], Field(fail_fast=True)] | None = None
    """The step along each axis, in elements, that a `strided` backend gets in every check."""
    offset: Size = 0
    """How many elements into its memory the tensor starts, for a `strided` backend."""
    raw: bool = False
    """Hands the kernel a bare NumPy array, in place of the backend's own type."""


def _tensor(value: Any) -> Any:
    if value is not None and not isinstance(value, dict):
        raise ValueError(f"a tensor is a mapping; for these values write {{data: {shown(value)}}}")
    return empty_as_mapping(value)


def _tensor_or_list(value: Any) -> str:
    is_list = isinstance(value, list) and (
        not value or any(isinstance(each, dict | None) for each in value)
    )
    return "<list>" if is_list else "<tensor>"


OneTensor = Annotated[RawTensor, BeforeValidator(_tensor)]
Tensors = Mapped[
    dict[
        str,
        Annotated[
            Annotated[OneTensor, Tag("<tensor>")] | Annotated[list[OneTensor], Tag("<list>")],
            Discriminator(_tensor_or_list),
        ],
    ]
]


class RawOutput(FileModel):
    hints: ClassVar[dict[str, str]] = dict.fromkeys(["data", "file"], "put answers under `expect`")

    dtype: PickedDType
    """One of those that the spec lists for it."""


class RawExpect(FileModel):
    """An answer computed elsewhere. It tests the reference."""

    source: Prose = ""
    dtype: DType = "float64"
    """The precision in which it was computed."""
    outputs: Tensors = Field({})
    cotangents: Tensors = Field({})
    grads: Tensors = Field({})


def _flag_or_names(value: Any) -> Any:
    names = [value] if isinstance(value, str) else value
    if isinstance(value, bool):
        return value
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise ValueError("expected true, false, a name or a list of names")
    if isinstance(value, str) and value.lower() in ("true", "false", "yes", "no", "on", "off"):
        raise ValueError(f"{value!r} is text here; write true or false, or [{value}] for a name")
    return tuple(names)


def _classes(value: bool | tuple[str, ...]) -> bool | tuple[str, ...]:
    if value == ():
        raise ValueError("the list is empty; name an exception class, or write true")
    for name in value if isinstance(value, tuple) else ():
        if not all(part.isidentifier() for part in name.split(".")):
            raise ValueError(f"{shown(name)} is no class; write [TypeError, ValueError], or true")
    return value


def _name(value: Any) -> Any:
    return str(value) if type(value) is int else value


FlagOrNames = Annotated[
    bool | tuple[str, ...], PlainValidator(_flag_or_names), schema("boolean", "string", "array")
]


class RawCase(FileModel):
    name: Annotated[str, BeforeValidator(_name), Field(min_length=1)]
    """Unique within the op. The case's id is op/name."""
    dims: Mapped[dict[str, DimValue]] = Field({})
    """Values for the spec's symbols."""
    inputs: Tensors = Field({})
    """Required inputs that are left out are generated. Naming an optional one supplies it."""
    attrs: Mapped[dict[str, Any]] = Field({})
    outputs: Mapped[dict[str, RawOutput]] = Field({})
    """Picks the dtype of an output for which the spec lists several."""
    matrix: Mapped[dict[str, Annotated[list[Any], Field(min_length=1)]]] = Field({})
    """One case per combination of these attributes and dims."""
    grad: FlagOrNames = True
    """The inputs whose gradients the backend is asked for."""
    grad_outputs: Annotated[OneOrMore[str], Field(min_length=1)] | None = None
    """The outputs that get a cotangent; the others get zeros."""
    dtypes: Annotated[OneOrMore[DType], Field(min_length=1)] | None = None
    """Left out, the spec's."""
    max_dtypes: Annotated[int, Field(ge=1)] | None = None
    """A kernel runs the case in only so many of its `dtypes`: the first that it has."""
    tolerance: Mapped[Tolerance] = Field(default_factory=Tolerance)
    tags: OneOrMore[str] = Field([])
    """A case tagged `deep` runs only with --deep. Others are `quick` and `one_signed`."""
    raises: Annotated[FlagOrNames, AfterValidator(_classes)] = False
    """The kernel must refuse this call: true, or the names of exception classes."""
    expect: Mapped[RawExpect | None] = None
    calls: Annotated[int, Field(ge=1)] | None = None
    """How often a recorded model made this call. `opcheck record` writes it."""


def _edges(value: Any) -> Any:
    if not isinstance(value, bool) and value != "sampled":
        raise ValueError(f"expected true, false or sampled, but found {shown(value)}")
    return value


_EDGES = {"enum": [True, False, "sampled"]}


class CaseFileHead(FileModel):
    format: Format = 1
    op: str
    extends: OneOrMore[str] = Field([])
    """Case files to start from: the name of a bundled one, or a .yaml file beside this one."""
    edges: Annotated[bool | str, PlainValidator(_edges), WithJsonSchema(_EDGES)] = False
    """Adds the edge cases that follow from the spec. If `sampled`, they take turns."""
    scan: Ranges | None = None
    """Narrows what `opcheck scan` draws from."""
    cases: Annotated[list[Any], BeforeValidator(lambda v: [] if v is None else v)] = Field([])


class CaseFile(CaseFileHead):
    """The whole file, for editors. Loading validates each case apart, to report all at once."""

    cases: list[RawCase] = Field([], json_schema_extra={"type": ["array", "null"]})
