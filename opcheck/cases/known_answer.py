"""The `expect` of a case: an answer that was computed elsewhere."""

from collections.abc import Collection, Iterator, Mapping

import numpy as np

from opcheck.cases.case import InputInfo, KnownAnswer, OutputConstraint
from opcheck.cases.parsed_input import CaseContext, check_rows, written_offsets, written_values
from opcheck.cases.raw_case import RawCase, RawExpect, RawTensor
from opcheck.errors import KeyPath, unknown
from opcheck.formats.arrays import filled
from opcheck.formats.model import ErrorLocation, Problems, invalid
from opcheck.spec.spec import TensorSpec
from opcheck.tensors.keys import key_of
from opcheck.tensors.ragged import Ragged, Tensor, values_of

TOLERANCES = {"float64": 1e-6, "float32": 1e-4}
_SECTIONS = ("outputs", "cotangents", "grads")
_WRITTEN = {"data", "file", "shape", "lod", "dtype"}


def check_answer(entry: RawCase, context: CaseContext, found: Problems) -> None:
    """As far as that goes without the case's sizes."""
    if (expect := entry.expect) is None:
        return
    if expect.dtype not in TOLERANCES and expect.dtype != "int64":
        found.add(("expect", "dtype"), "an answer is computed in float64 or float32; write one")
    for section in _SECTIONS:
        for name, written in getattr(expect, section).items():
            with found:
                _check_name(section, name, isinstance(written, list), context)
        for _, place, tensor in _entries(expect, section):
            with found:
                _tensor(tensor, place, context)


def _check_name(section: str, name: str, is_list: bool, context: CaseContext) -> None:
    place = ("expect", section, name)
    declared: Mapping[str, TensorSpec] = (
        context.spec.inputs if section == "grads" else context.spec.outputs
    )
    able = [n for n, each in declared.items() if section == "outputs" or each.has_gradient]
    if name not in declared:
        kind = "input" if section == "grads" else "output"
        raise invalid(place, unknown(kind, name, able))
    if name not in able:
        raise invalid(place, f"{name} has no gradient; remove it")
    if is_list and not declared[name].count:
        raise invalid(place, "this is one tensor, not a list; for values write {data: [...]}")
    if declared[name].count and not is_list:
        raise invalid(place, f"{name} is a list; write one entry per tensor")


def read_answer(
    entry: RawCase,
    input_infos: dict[str, InputInfo],
    constraints: dict[str, list[OutputConstraint]],
    context: CaseContext,
) -> KnownAnswer | None:
    """Of an entry that has passed `check_answer`. Raises InvalidEntry."""
    if (expect := entry.expect) is None:
        return None
    if entry.raises:
        raise invalid(("expect",), "a call that raises has no answer; keep `expect` or `raises`")
    found = Problems()
    if generated := [key for key, info in input_infos.items() if info.written is None]:
        text = f"it needs every input written out; give {', '.join(generated)} `data` or a `file`"
        found.add(("expect",), text)
    if not expect.outputs and not expect.grads:
        found.add(("expect",), "it checks nothing; add `outputs` or `grads`")
    if expect.grads and not expect.cotangents:
        found.add(("expect", "grads"), "add the `cotangents` that they were computed for")
    outputs = _tensors(expect, "outputs", constraints, context, found)
    cotangents = _tensors(expect, "cotangents", constraints, context, found)
    grads = _tensors(expect, "grads", input_infos, context, found)
    for key, place, written in _entries(expect, "grads"):
        if key in input_infos and written_offsets(written) not in (
            None,
            (),
            input_infos[key].offsets,
        ):
            found.add((*place, "lod"), f"a gradient has the LoD of {key}; correct it, or drop it")
    found.raise_any()
    return KnownAnswer(
        expect.source,
        expect.dtype,
        outputs,
        {key: values_of(tensor) for key, tensor in cotangents.items()},
        {key: values_of(tensor) for key, tensor in grads.items()},
    )


def _entries(expect: RawExpect, section: str) -> Iterator[tuple[str, KeyPath, RawTensor]]:
    for name, written in getattr(expect, section).items():
        if isinstance(written, list):
            for index, each in enumerate(written):
                yield key_of(name, index), ("expect", section, name, index), each
        else:
            yield name, ("expect", section, name), written


def _tensors(
    expect: RawExpect, section: str, keys: Collection[str], context: CaseContext, found: Problems
) -> dict[str, Tensor]:
    tensors = {}
    for key, place, entry in _entries(expect, section):
        if key in keys:
            tensors[key] = _tensor(entry, place, context)
        else:
            found.add(place, f"this case has no {key}; remove it")
    return tensors


def _tensor(entry: RawTensor, place: KeyPath, context: CaseContext) -> Tensor:
    values, shape = written_values(entry, entry.shape, context.folder, place, context.limits)
    if values is None:
        raise invalid(place, "an answer is written out; give it `data` or a `file`")
    if entry.model_fields_set - _WRITTEN or (entry.lod and entry.lod.pattern):
        raise invalid(place, "an answer is written out; keep to its values, `shape` and `lod`")
    with ErrorLocation(*place, "lod"):
        offsets = written_offsets(entry)
    check_rows(shape or (), offsets, place)
    array = filled(values, shape or ())
    return Ragged(array, map(np.array, offsets)) if offsets else array
