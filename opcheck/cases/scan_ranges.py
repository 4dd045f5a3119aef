"""The `scan:` key of a case file, which narrows what `opcheck scan` draws from."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from opcheck.errors import InvalidEntry, KeyPath, unknown
from opcheck.formats.fields import DType, Mapped, OneOrMore, Range, Size
from opcheck.formats.model import FileModel, path_of
from opcheck.spec.distribution import Distribution
from opcheck.spec.spec import Attr, Spec, dim_value
from opcheck.spec.tolerance import Tolerance

Found = Iterator[tuple[KeyPath, str]]


class Narrowed(FileModel):
    """What is left of one dim or attribute. A bare value is the only choice."""

    range: Range[int | float] | None = None
    """Ends included."""
    choices: Annotated[list[Any], Field(min_length=1)] | None = None
    rank: Range[Size] | None = None
    """How many axes `...` has."""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if bool(self.choices) == bool(self.range or self.rank):
            raise ValueError("write one value, or else one of `range` and `choices`")
        return self


def _one_choice(value: Any) -> Any:
    return value if isinstance(value, dict) else {"choices": [value]}


def _one_length(value: Any) -> Any:
    if isinstance(value, list):
        raise ValueError(_either(value))
    return _one_choice(value)


def _either(items: list[Any]) -> str:
    return f"a bare list is ambiguous; write {{range: {items}}} or {{choices: {items}}}"


class NarrowedInput(Distribution):
    variant: Size | None = None
    """Which entry of the spec's `one_of`, from 0."""


Narrowing = Annotated[Narrowed, BeforeValidator(_one_choice, json_schema_input_type=Any)]
Lengths = Annotated[Narrowed, BeforeValidator(_one_length, json_schema_input_type=Narrowed | int)]


class Ranges(FileModel):
    """Whatever is left out is drawn as the spec says."""

    dims: Mapped[dict[str, Narrowing]] = Field(default={})
    attrs: Mapped[dict[str, Narrowing]] = Field(default={})
    lengths: Lengths | None = None
    """Of the sequences of ragged inputs."""
    inputs: Mapped[dict[str, Mapped[NarrowedInput]]] = Field(default={})
    """Naming an optional input always supplies it. A source of values is always used."""
    absent: OneOrMore[str] = Field(default=[])
    """Optional inputs that are never supplied."""
    dtypes: Annotated[OneOrMore[DType], Field(min_length=1)] | None = None
    tolerance: Mapped[Tolerance] = Field(default_factory=Tolerance)
    elements: Annotated[int, Field(ge=1)] = 100_000
    """The most that the inputs and outputs of one example hold together."""

    def check_against(self, spec: Spec) -> None:
        """Raises InvalidEntry."""
        found = list(self._unknown_names(spec)) or list(self._bad_values(spec))
        if found:
            raise InvalidEntry(*((at, f"{path_of(('scan', *at))}: {text}") for at, text in found))

    def _unknown_names(self, spec: Spec) -> Found:
        optional = [n for n, each in spec.inputs.items() if each.optional and n not in self.inputs]
        for section, kind, known in (
            ("dims", "dim", spec.symbols),
            ("attrs", "attribute", spec.attrs),
            ("inputs", "input", spec.inputs),
            ("absent", "optional input", optional),
            ("dtypes", "dtype", spec.dtypes),
        ):
            for name in (name for name in getattr(self, section) or () if name not in known):
                yield (section, name), unknown(kind, name, known)

    def _bad_values(self, spec: Spec) -> Found:
        for name, narrowed in self.dims.items():
            yield from _misfits(("dims", name), narrowed, _axes if name in spec.axes else _size)
            if narrowed.rank and name not in spec.axes:
                yield ("dims", name), "`rank` goes with `...`"
        for name, narrowed in self.attrs.items():
            yield from _attr_misfits(("attrs", name), narrowed, spec.attrs[name])
        if self.lengths:
            yield from _misfits(("lengths",), self.lengths, _size)
        for name, each in self.inputs.items():
            if (each.variant or 0) >= (count := len(spec.inputs[name].variants)):
                yield ("inputs", name, "variant"), f"choose from 0 to {count - 1}"
            if each.kind in ("data", "file"):
                yield ("inputs", name), "sizes vary here; write `uniform`, `normal` or `integers`"


def _size(value: Any) -> None:
    if not isinstance(dim_value(value), int):
        raise ValueError("expected one size")


def _axes(value: Any) -> None:
    if isinstance(dim_value(value), int):
        raise ValueError("expected a list of sizes")


def _attr_misfits(place: KeyPath, narrowed: Narrowed, attr: Attr) -> Found:
    if narrowed.rank or (narrowed.range and attr.type not in ("int", "float", "ints")):
        yield place, "only numbers have a `range`, and only `...` a `rank`; write `choices`"
    else:
        read_end = (lambda end: attr.read([end])) if attr.type == "ints" else attr.read
        yield from _misfits(place, narrowed, attr.read, read_end)


def _misfits(
    place: KeyPath,
    narrowed: Narrowed,
    read: Callable[[Any], Any],
    read_end: Callable[[Any], Any] = _size,
) -> Found:
    for value in narrowed.choices or narrowed.range or ():
        try:
            (read if narrowed.choices else read_end)(value)
        except ValueError as error:
            is_bare = narrowed.choices == [value]
            yield place, _either(value) if isinstance(value, list) and is_bare else str(error)
