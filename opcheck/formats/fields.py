"""The kinds of value that spec and case files share."""

from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, WithJsonSchema

from opcheck.errors import shown, unknown
from opcheck.tensors import dtypes

T = TypeVar("T")


def dtype_name(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError(f"expected a dtype such as float32, but found {shown(value)}")
    try:
        return dtypes.canonical(value)
    except ValueError:
        if value == "float":
            raise
        raise ValueError(unknown("dtype", value, dtypes.DTYPES)) from None


def _format(value: Any) -> int:
    if value != 1 or isinstance(value, bool):
        hint = "upgrade opcheck" if type(value) is int and value > 1 else "write `format: 1`"
        raise ValueError(f"this opcheck reads format 1, not {shown(value)}; {hint}")
    return 1


def _pair(items: list[T]) -> list[T]:
    if len(items) != 2:
        raise ValueError(f"expected two values, as in [0, 1], but found {len(items)}")
    return items


def _ordered(ends: list[Any]) -> list[Any]:
    if not ends[0] <= ends[1]:
        raise ValueError(f"{ends} runs backwards; write the lower end first")
    return ends


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def empty_as_mapping(value: Any) -> Any:
    """`h0:` with nothing after it reads as `h0: {}`."""
    return {} if value is None else value


def schema(*types: str) -> WithJsonSchema:
    return WithJsonSchema({"type": list(types)})


DType = Annotated[
    str, PlainValidator(dtype_name), WithJsonSchema({"enum": [*dtypes.DTYPES, *dtypes.ALIASES]})
]
Format = Annotated[int, PlainValidator(_format), WithJsonSchema({"const": 1})]
Prose = Annotated[str, BeforeValidator(lambda value: "" if value is None else value)]
Size = Annotated[int, Field(ge=0)]
Finite = Annotated[float, Field(allow_inf_nan=False)]
Pair = Annotated[list[T], AfterValidator(_pair)]
Range = Annotated[list[T], AfterValidator(_pair), AfterValidator(_ordered)]
OneOrMore = Annotated[list[T], BeforeValidator(_listed)]
Mapped = Annotated[T, BeforeValidator(empty_as_mapping)]
