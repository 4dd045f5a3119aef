"""An attribute of a spec: the values that it can take."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from opcheck.errors import KeyPath, shown, unknown
from opcheck.formats.fields import Finite, Range
from opcheck.formats.model import FileModel, wrong_at

_TYPES: dict[str, tuple[tuple[type, ...], str]] = {
    "bool": ((bool,), "true or false"),
    "int": ((int,), "a whole number"),
    "float": ((int, float), "a number"),
    "number": ((bool, int, float), "a number, true or false"),
    "str": ((str,), "text (quote it)"),
    "ints": ((int,), "a list of whole numbers, as in [1, 1]"),
}


class Attr(FileModel):
    type: Literal["bool", "int", "float", "number", "str", "ints"] | None = None
    """A `number` reaches the kernel as it is written: 2 as an int, and 2.0 as a float."""
    choices: Annotated[list[Any], Field(min_length=1)] | None = None
    range: Range[Finite] | None = None
    """What edge cases and `scan` draw from, ends included."""
    default: Any = None
    """Left out, the attribute is required. With null, the op works it out."""
    edges: list[Any] | None = None
    """The values that edge cases try, in place of those that follow from `range`."""
    added: bool = False
    """It is newer than some kernels of this op, so only those that name it get it."""
    replaces: str | None = None
    """The input whose place it takes, unless it is null. A kernel then gets None for that input."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.type is None and self.choices is None:
            raise ValueError("give a `type` (bool, int, float, number, str, ints) or `choices`")
        if self.range and self.type not in ("int", "float", "ints"):
            raise wrong_at(("range",), "it goes with the types int, float and ints; remove it")
        if self.added and self.required:
            raise wrong_at(("added",), "older kernels do not get it, so give it a `default`")
        if self.replaces and (self.required or self.default is not None):
            raise wrong_at(("replaces",), "the input is the default, so write `default: null`")
        if self.choices:
            self.choices = [self._own(("choices", n), v) for n, v in enumerate(self.choices)]
        if not self.required:
            self.default = self._own(("default",), self.default)
        self.edges = self.edges and [self._own(("edges", n), v) for n, v in enumerate(self.edges)]
        return self

    def _own(self, place: KeyPath, value: Any) -> Any:
        try:
            return self._typed(value) if place[0] == "choices" else self.read(value)
        except ValueError as error:
            raise wrong_at(place, str(error)) from None

    @property
    def required(self) -> bool:
        return "default" not in self.model_fields_set

    def read(self, value: Any) -> Any:
        """The value as a kernel gets it. Raises ValueError if this attribute cannot take it."""
        if value is None and not self.required and self.default is None:
            return None
        if self.choices is not None:
            for choice in self.choices:
                if choice == value and isinstance(choice, bool) == isinstance(value, bool):
                    return plain(choice)
            raise ValueError(unknown("choice", value, self.choices))
        return self._typed(value)

    def _typed(self, value: Any) -> Any:
        if self.type is None or (value is None and self.choices):
            return plain(value)
        types, wanted = _TYPES[self.type]
        items = value if isinstance(value, list) else [value]
        is_typed = all(type(item) in types for item in items)
        if not is_typed or isinstance(value, list) != (self.type == "ints"):
            raise ValueError(f"expected {wanted}, but found {shown(value)}")
        return float(value) if self.type == "float" else plain(value)


def plain(value: Any) -> Any:
    """A copy in Python's own lists and dicts, which is what a kernel should get."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return list(map(plain, value)) if isinstance(value, list) else value
