"""Where a tensor's values come from, as a spec or a case writes it."""

from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, PlainValidator, field_validator, model_validator

from opcheck.expr.expression import Expression
from opcheck.formats.arrays import NpyFile, array_of, npy_file
from opcheck.formats.fields import Pair, schema
from opcheck.formats.model import FileModel
from opcheck.spec.shapes import Expr
from opcheck.tensors.ragged import Array

KINDS = ("data", "file", "uniform", "normal", "integers")
PLACES = ("first", "middle", "last", "all")


def _is_along_an_axis(index: Any) -> bool:
    ends = index if isinstance(index, list) and len(index) == 2 else [index]
    return all(type(end) is int or end is None for end in ends)


def _place(value: Any) -> Any:
    is_index = isinstance(value, list) and all(map(_is_along_an_axis, value))
    if not is_index and value not in PLACES:
        raise ValueError(f"expected one of {', '.join(PLACES)}, or an index such as [0, null]")
    return tuple(tuple(n) if isinstance(n, list) else n for n in value) if is_index else value


def _overwriting(value: Any) -> Any:
    if type(value) not in (int, float) and value not in ("low", "high"):
        raise ValueError("expected a number, .nan, .inf, `low` or `high`")
    return value


class Overwrite(FileModel):
    at: Annotated[str | tuple[Any, ...], PlainValidator(_place), schema("string", "array")]
    """first, middle, last or all; or an index, where null is an axis, [start, stop] a part."""
    value: Annotated[
        float | Literal["low", "high"], PlainValidator(_overwriting), schema("number", "string")
    ]
    """`low` and `high` are the least and the greatest that `integers` or `uniform` can draw."""


class Distribution(FileModel):
    data: Annotated[Any, PlainValidator(array_of), schema("number", "boolean", "array")] = None
    """A number, or nested lists of numbers."""
    file: str | None = None
    """A .npy file, relative to this file."""
    uniform: Pair[Expr] | None = None
    """[low, high]; the default is [-1, 1]."""
    normal: Pair[Expr] | None = None
    """[mean, standard deviation]."""
    integers: Pair[Expr] | None = None
    """[low, high], with high excluded."""
    excluding: Expr | None = None
    """A value that `integers` never draws."""
    unique: bool = False
    """`integers` draws no value twice."""
    overwrite: list[Overwrite] = Field([], alias="set")
    """Elements to overwrite afterwards."""

    @field_validator(*KINDS, mode="before")
    @classmethod
    def _filled_in(cls, value: Any) -> Any:
        if value is None:
            raise ValueError("nothing follows it; write the values, or remove the key")
        return value

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if len(kinds := [kind for kind in KINDS if getattr(self, kind) is not None]) > 1:
            raise ValueError(f"{' and '.join(kinds)} are both sources of values; keep one")
        if self.excluding is not None and self.integers is None:
            raise ValueError("`excluding` goes with `integers`; add those, or remove it")
        return self

    @cached_property
    def kind(self) -> str | None:
        return next((kind for kind in KINDS if getattr(self, kind) is not None), None)

    @cached_property
    def bounds(self) -> list[Expression]:
        bounds = self.uniform or self.normal or self.integers or []
        return [*bounds, *([self.excluding] if self.excluding else [])]

    def written(self, folder: Path) -> Array | NpyFile | None:
        """The values, unless they are generated. Raises ValueError for a bad file."""
        return self.data if self.file is None else npy_file(folder / self.file)
