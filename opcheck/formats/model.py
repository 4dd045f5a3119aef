"""Holds plain data against a pydantic model, and says what is wrong in a user's words."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import PydanticCustomError

from opcheck.errors import (
    SPLIT_AT_COMMA,
    InvalidEntry,
    KeyPath,
    Problem,
    closest,
    is_unbalanced,
    shown,
    unknown,
)

M = TypeVar("M", bound=BaseModel)

_EXPECTED = {
    "bool_type": "true or false",
    "dict_type": "a mapping of `key: value`",
    "finite_number": "a finite number",
    "float_type": "a number",
    "int_type": "a whole number",
    "list_type": "a list in [brackets]",
    "model_type": "a mapping of `key: value`",
    "string_type": "text (quote it)",
}
# Pydantic puts these in an error's location, but they are no part of the user's file.
_MARKERS = ("<list>", "<tensor>", "[key]")


class FileModel(BaseModel):
    """A part of a user's file: no unknown keys, and no quiet conversion between types."""

    model_config = ConfigDict(
        extra="forbid", strict=True, defer_build=True, use_attribute_docstrings=False
    )

    hints: ClassVar[dict[str, str]] = {}  # for keys that people write here, and belong elsewhere

    @model_validator(mode="wrap")
    @classmethod
    def _suggest_keys(cls, data: Any, handler: Any) -> Any:
        try:
            return handler(data)
        except ValidationError as error:
            raise _failure(cls._with_suggestions(error.errors())) from None

    @classmethod
    def _with_suggestions(cls, errors: list[Any]) -> Iterable[Mapping[str, Any]]:
        for error in errors:
            if error["type"] == "extra_forbidden" and len(error["loc"]) == 1:
                error |= {"type": "unknown_key", "msg": cls._unknown_key(error["loc"][0])}
        said = " ".join(error["msg"] for error in errors if len(error["loc"]) == 1)
        for error in errors:
            is_missing = error["type"] == "missing" and len(error["loc"]) == 1
            if not (is_missing and f"did you mean {error['loc'][0]!r}" in said):
                yield error

    @classmethod
    def _unknown_key(cls, key: str) -> str:
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        if is_unbalanced(key):
            return SPLIT_AT_COMMA
        if key in cls.hints:
            return f"the key {key!r} does not belong here; {cls.hints[key]}"
        if (name := key.replace("=", ":").partition(":")[0].strip()) in keys:
            return f"unknown key {shown(key)}; write `{name}: VALUE`, with a space after the colon"
        return unknown("key", key, keys)


def _failure(errors: Iterable[Mapping[str, Any]]) -> ValidationError:
    details: list[Any] = [
        {
            "type": PydanticCustomError(error["type"], "{text}", {"text": error["msg"]}),
            "loc": error["loc"],
            "input": error["input"],
        }
        for error in errors
    ]
    return ValidationError.from_exception_data("file", details)


def wrong_at(place: KeyPath, text: str) -> ValidationError:
    """For a validator to raise, where the mistake lies deeper than the value that it was given."""
    return _failure([{"type": "value_error", "loc": place, "msg": text, "input": None}])


def validate(model: type[M], data: Any) -> M:
    """Raises InvalidEntry with every problem in `data`."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise InvalidEntry(*map(_describe, error.errors())) from None


def _describe(error: Mapping[str, Any]) -> Problem:
    place = tuple(step for step in error["loc"] if step not in _MARKERS)
    kind, text = error["type"], error["msg"].removeprefix("Value error, ")
    if text == SPLIT_AT_COMMA:
        return place, text  # with no path, so that its pieces come to one message
    if kind == "unknown_key":
        return place, problem(place[:-1], text)[1]
    if kind == "missing":
        return place, problem(place[:-1], f"`{place[-1]}` is missing; add it")[1]
    found = "nothing" if error["input"] is None else shown(error["input"])
    if kind in _EXPECTED:
        text = f"expected {_EXPECTED[kind]}, but found {found}"
    elif kind in ("too_short", "string_too_short"):
        text = "it is empty; fill it in"
    elif kind == "literal_error":
        close = closest(error["input"], text.split("'")[1::2])
        text = f"expected {text.removeprefix('Input should be ')}, but found {found}"
        text += f"; did you mean {close!r}?" if close else ""
    elif text.startswith("Input should be "):
        text = f"expected a value {text.removeprefix('Input should be ')}, but found {found}"
    return problem(place, text)


def path_of(place: KeyPath) -> str:
    """`x.lod` for ("inputs", "x", "lod")."""
    steps = place[1:] if len(place) > 1 and place[0] == "inputs" else place
    return "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in steps).removeprefix(".")


def problem(place: KeyPath, text: str) -> Problem:
    return place, f"{path_of(place)}: {text}" if place else text


def invalid(place: KeyPath, text: str) -> InvalidEntry:
    return InvalidEntry(problem(place, text))


class ErrorLocation:
    """Turns a ValueError in its block into InvalidEntry, at a place."""

    def __init__(self, *place: str | int) -> None:
        self.place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, ValueError):
            raise invalid(self.place, str(error)) from None


class Problems(list[Problem]):
    """Collects the InvalidEntry of each block that it guards, so that all mistakes show at once."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if isinstance(error, InvalidEntry):
            self.extend(error.found)
        return isinstance(error, InvalidEntry)

    def add(self, place: KeyPath, text: str) -> None:
        self.append(problem(place, text))

    def raise_any(self) -> None:
        if self:
            raise InvalidEntry(*dict.fromkeys(self))
