"""Holds plain data against a pydantic model, and says what is wrong in a user's words."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import PydanticCustomError

from opcheck.suite.mistakes import Invalid, Place, unknown

M = TypeVar("M", bound=BaseModel)

_EXPECTED = {
    "bool_type": "true or false",
    "dict_type": "a mapping of `key: value`",
    "float_type": "a number",
    "int_type": "a whole number",
    "list_type": "a list in [brackets]",
    "model_type": "a mapping of `key: value`",
    "string_type": "text (quote it)",
}


class FileModel(BaseModel):
    """A part of a user's file: no unknown keys, and no quiet conversion between types."""

    model_config = ConfigDict(
        extra="forbid", strict=True, defer_build=True, use_attribute_docstrings=False
    )

    @model_validator(mode="wrap")
    @classmethod
    def _suggest_keys(cls, data: Any, handler: Any) -> Any:
        try:
            return handler(data)
        except ValidationError as error:
            keys = [field.alias or name for name, field in cls.model_fields.items()]
            details: list[Any] = []
            for found in error.errors():
                is_own = found["type"] == "extra_forbidden" and len(found["loc"]) == 1
                kind = "unknown_key" if is_own else found["type"]
                text = unknown("key", found["loc"][0], keys) if is_own else found["msg"]
                custom = PydanticCustomError(kind, "{text}", {"text": text})
                details.append({"type": custom, "loc": found["loc"], "input": found["input"]})
            raise ValidationError.from_exception_data(cls.__name__, details) from None


def validate(model: type[M], data: Any) -> M:
    """Raises Invalid with every mistake in `data`."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise Invalid(*map(_describe, error.errors())) from None


def path_of(place: Place) -> str:
    """`x.lod` for ("inputs", "x", "lod")."""
    steps = place[1:] if len(place) > 1 and place[0] == "inputs" else place
    return "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in steps).lstrip(".")


def _describe(error: Mapping[str, Any]) -> tuple[Place, str]:
    # The members of a union are tagged <like this>, and are no part of the user's file.
    place = tuple(s for s in error["loc"] if not (isinstance(s, str) and s[:1] in "<["))
    named, kind = place, error["type"]
    if kind == "unknown_key":
        named, text = place[:-1], error["msg"]
    elif kind == "missing":
        named, text = place[:-1], f"`{place[-1]}` is missing; add it"
    elif kind in _EXPECTED:
        found = "nothing" if error["input"] is None else f"{error['input']!r:.60}"
        text = f"expected {_EXPECTED[kind]}, but found {found}"
    else:
        text = error["msg"].removeprefix("Value error, ")
        text = text[:1].lower() + text[1:]
    return place, f"{path_of(named)}: {text}" if named else text
