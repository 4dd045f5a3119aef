"""The dtypes of a case: those that it picks for its tensors, and those that it can run in."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from opcheck.cases.case import Case
from opcheck.cases.parsed_input import CaseContext, ParsedInput, check_values, first_misfit
from opcheck.cases.raw_case import RawCase
from opcheck.errors import Problem, unknown
from opcheck.expr.expression import Expression
from opcheck.formats.model import ErrorLocation, invalid, problem
from opcheck.spec.spec import Spec
from opcheck.spec.tensor_dtype import INPUT_DTYPES, T, evaluated, followed
from opcheck.tensors.dtypes import ANY_FLOAT, range_of
from opcheck.tensors.keys import nest
from opcheck.tensors.parameters import Parameters


def follow_dtypes(
    inputs: dict[str, list[ParsedInput]], attrs: Mapping[str, Any], context: CaseContext
) -> None:
    """Sets the dtype of each input that follows others. Raises InvalidEntry."""
    settings = dict(attrs)
    for name, tensors in inputs.items():
        declared = context.spec.inputs[name]
        if isinstance(declared.written_dtype, Expression):
            inputs[name] = tensors = [
                _following(parsed, declared.written_dtype, settings, context) for parsed in tensors
            ]
        settings[name] = (tensors[0].dtype or T) if tensors else None


@lru_cache(maxsize=256)
def takes_any_dtype(spec: Spec) -> bool:
    """Whether it has an operand that may be of any dtype beside the others, as in `add`."""
    lists = (set(each.alternatives) for each in spec.inputs.values())
    return any({"int64", "int32", "int16", *spec.dtypes} <= each for each in lists)


def keep_older_meaning(inputs: dict[str, list[ParsedInput]], entry: RawCase, spec: Spec) -> None:
    """Before an input had a list of dtypes, a `dtype` on it chose the one for the whole case."""
    tensors = [parsed for each in inputs.values() for parsed in each]
    written = {parsed.entry.dtype for parsed in tensors} & ANY_FLOAT.keys()
    if not entry.dtypes and not entry.raises and len(written) == 1:
        for name in (name for name in inputs if spec.inputs[name].added_dtypes):
            inputs[name] = [replace(parsed, dtype=None) for parsed in inputs[name]]


def _following(
    parsed: ParsedInput, written: Expression, settings: Mapping[str, Any], context: CaseContext
) -> ParsedInput:
    place, picked = (*parsed.place, "dtype"), parsed.entry.dtype
    try:
        dtype = followed(written, settings)
    except ValueError as error:
        if context.lenient:
            return parsed
        raise invalid(place, str(error)) from None
    if context.lenient and picked:
        return parsed
    if picked not in (None, dtype) and dtype != T:
        raise invalid(place, f"it follows `{written}`, which makes it {dtype}; remove this")
    parsed = replace(parsed, dtype=None if dtype == T else dtype)
    if not context.lenient:
        check_values(parsed, is_flexible=True)
    return parsed


def unpickable_outputs(spec: Spec, entry: RawCase) -> Iterator[Problem]:
    for name, picked in entry.outputs.items():
        if name not in spec.outputs:
            yield ("outputs", name), unknown("output", name, spec.outputs)
        elif not (output := spec.outputs[name]).alternatives:
            yield problem(("outputs", name), "the spec lists no dtypes to pick from; remove it")
        elif picked.dtype not in output.dtypes:
            yield problem(("outputs", name, "dtype"), f"choose from {', '.join(output.dtypes)}")


def picked_outputs(spec: Spec, entry: RawCase) -> dict[str, str]:
    """Those that are off their default."""
    picked = {name: each.dtype for name, each in entry.outputs.items() if name in spec.outputs}
    return {name: d for name, d in picked.items() if d in spec.outputs[name].alternatives}


def with_valid_dtypes(case: Case, entry: RawCase) -> Case:
    """Without the dtypes that `dtypes_where` rules out. Raises InvalidEntry."""
    for condition in () if case.raises else case.spec.dtypes_where:
        scope = case.dtype_scope(condition)
        with ErrorLocation("dtypes"):
            valid = tuple(each for each in case.dtypes if evaluated(condition, scope, each))
        is_written = bool(entry.dtypes) and not case.is_edge
        if not valid or (is_written and valid != case.dtypes):
            unfit = next(dtype for dtype in case.dtypes if dtype not in valid)
            hint = "leave that out" if valid else "add `raises: true` to test the refusal"
            text = f"the spec requires `{condition}`, which fails in {unfit}"
            raise invalid(("dtypes",), f"{text}; change the case, or {hint}")
        case = case if valid == case.dtypes else replace(case, dtypes=valid)
    check_output_dtypes(case)
    return case


def check_output_dtypes(case: Case) -> None:
    """Raises InvalidEntry where an output follows an attribute that names no dtype."""
    for name, output in () if case.raises else case.spec.outputs.items():
        for tested in case.dtypes if isinstance(output.written_dtype, Expression) else ():
            with ErrorLocation("attrs"):
                case.output_dtype(name, tested)


def told_dtypes(case: Case, tested: str, function: Callable[..., Any]) -> dict[str, Any]:
    """The argument `input_dtypes`, if a reference or a `compare` function names it."""
    is_taken = INPUT_DTYPES in case.spec.inputs or INPUT_DTYPES in case.spec.attrs
    if is_taken or INPUT_DTYPES not in Parameters.of(function).named:
        return {}
    return {INPUT_DTYPES: nest({key: case.input_dtype(key, tested) for key in case.input_infos})}


def tested_dtypes(spec: Spec, entry: RawCase, tensors: list[ParsedInput]) -> tuple[str, ...]:
    """A dtype that is written on an input of the dtype under test is the dtype of the case."""
    dtypes = tuple(dict.fromkeys(entry.dtypes or spec.dtypes))
    for parsed in () if entry.raises else (each for each in tensors if each.dtype is None):
        if (written := parsed.entry.dtype or T) != T:
            if written not in dtypes or (entry.dtypes and len(dtypes) > 1):
                text = f"float inputs share the case's dtype ({', '.join(dtypes)})"
                raise invalid((*parsed.place, "dtype"), f"{text}; choose that with `dtypes`")
            dtypes = (written,)
        holding = tuple(dtype for dtype in dtypes if _can_hold(dtype, parsed))
        if not holding or (entry.dtypes and holding != dtypes):
            unfit = next(dtype for dtype in dtypes if dtype not in holding)
            raise invalid(parsed.place, f"{unfit} cannot hold its values; leave it out of `dtypes`")
        dtypes = holding
    return dtypes


def _can_hold(dtype: str, parsed: ParsedInput) -> bool:
    """Written values are rounded to a float dtype, but never to an integer one."""
    if dtype in ANY_FLOAT:
        return True
    least, most = range_of(dtype)
    overwrites = (*parsed.source.overwrite, *parsed.entry.overwrite)
    numbers = [each.value for each in overwrites if not isinstance(each.value, str)]
    return all(least <= number <= most and number % 1 == 0 for number in numbers) and (
        parsed.values is None or first_misfit(parsed.values, dtype) is None
    )
