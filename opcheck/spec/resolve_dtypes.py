"""Works out which dtypes each tensor of a spec can have."""

from collections.abc import Iterator, Mapping
from typing import Any

from opcheck.errors import KeyPath, Problem, unknown
from opcheck.expr.expression import Expression
from opcheck.spec.attribute import Attr
from opcheck.spec.tensor_dtype import CONSTANTS, T, is_promoting, possible
from opcheck.spec.tensors import Input, Output
from opcheck.tensors.dtypes import ANY_FLOAT, DEFAULT_DTYPES, DTYPES


def resolve_dtypes(
    inputs: Mapping[str, Input],
    outputs: Mapping[str, Output],
    attrs: Mapping[str, Attr],
    tested: list[str],
) -> Iterator[Problem]:
    """Sets `dtypes` on each tensor."""
    options: dict[str, list[Any]] = {name: _values(attr) for name, attr in attrs.items()}
    for name, attr in attrs.items():
        if attr.replaces and attr.replaces not in inputs:
            yield ("attrs", name, "replaces"), unknown("input", attr.replaces, inputs)
    # T counts as a float. One integer dtype shows what else a promotion can give.
    integer = [dtype for dtype in tested if dtype not in ANY_FLOAT][:1]
    for name, declared in inputs.items():
        if declared.written_dtype is None and len(tested) == 1 and tested[0] not in ANY_FLOAT:
            declared.written_dtype = (tested[0],)  # an op of one integer dtype has no floats
        yield from _resolve(("inputs", name, "dtype"), declared, options, inputs, [])
        options[name] = [*declared.dtypes, *[None] * declared.optional]
    for name, output in outputs.items():
        model = inputs.get(output.model or "")
        if output.written_dtype is None and model and (output.updates or _passes_on(model)):
            output.written_dtype = Expression(output.model or "")
        yield from _resolve(("outputs", name, "dtype"), output, options, inputs, integer)


def _passes_on(model: Input) -> bool:
    """Whether `like` takes its dtype. Format 1 lets a float output be like int64 indices."""
    written = model.written_dtype or (T,)
    return (
        isinstance(written, Expression)
        or len(written) > 1
        or written[0] not in (T, *DEFAULT_DTYPES)
    )


def _values(attr: Attr) -> list[Any]:
    if attr.type == "number" and not attr.choices:
        return [*([] if attr.required else [attr.default]), 1, 1.0]
    others = attr.choices or attr.edges or ([False, True] if attr.type == "bool" else [])
    return [*([] if attr.required else [attr.default]), *others]


def _resolve(
    place: KeyPath,
    declared: Input | Output,
    options: Mapping[str, list[Any]],
    inputs: Mapping[str, Input],
    integer: list[str],
) -> Iterator[Problem]:
    written = declared.written_dtype or (T,)
    # Into the cached property's place: pydantic 2.9 refuses a plain assignment.
    vars(declared)["dtypes"] = (T,) if isinstance(written, Expression) else written
    if not isinstance(written, Expression):
        return
    if strange := sorted(written.names.difference(options, CONSTANTS)):
        is_later = strange[0] in inputs
        text = f"it can follow only an input that comes before it; move {strange[0]} up"
        yield place, text if is_later else unknown("dtype", strange[0], [*DTYPES, *options])
    elif open_ended := [name for name in sorted(written.names) if options.get(name) == []]:
        yield place, f"it follows {open_ended[0]}, which can be anything; give that `choices`"
    elif isinstance(declared, Input) and is_promoting(written):
        yield place, "only an output can have a promoted dtype; list the dtypes of this input"
    else:
        tested = [T, *integer] if is_promoting(written) else [T]
        try:
            found = (dtype for each in tested for dtype in possible(written, options, each))
            vars(declared)["dtypes"] = tuple(dict.fromkeys(found))
        except ValueError as error:
            yield place, str(error)
