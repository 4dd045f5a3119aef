"""The `expect` of a case: an answer that was computed elsewhere."""

import math
from collections.abc import Collection, Mapping

import numpy as np

from opcheck.suite.arrays import written_values
from opcheck.suite.case import Answer, Promise, Slot
from opcheck.suite.draft import Setting, blaming, invalid, written_offsets
from opcheck.suite.entry import CaseEntry, TensorEntry
from opcheck.suite.mistakes import Invalid, Place, unknown
from opcheck.tensors.keys import flatten, name_in
from opcheck.tensors.ragged import Ragged, Tensor, values_of

TOLERANCES = {"float64": 1e-6, "float32": 1e-4}


def read_answer(
    entry: CaseEntry, slots: dict[str, Slot], promises: dict[str, list[Promise]], setting: Setting
) -> Answer | None:
    """Raises Invalid."""
    expect, spec = entry.expect, setting.sizes.spec
    if expect is None:
        return None
    if entry.raises:
        raise invalid(("expect",), "a call that raises has no answer; keep `expect` or `raises`")
    if expect.dtype not in TOLERANCES and expect.dtype != "int64":
        raise invalid(("expect", "dtype"), "an answer is computed in float64 or float32")
    if generated := [key for key, slot in slots.items() if slot.written is None]:
        text = f"it needs every input written out; give {', '.join(generated)} `data` or a `file`"
        raise invalid(("expect",), text)
    if not expect.outputs and not expect.grads:
        raise invalid(("expect",), "it checks nothing; add `outputs` or `grads`")
    if expect.grads and not expect.cotangents:
        raise invalid(("expect", "grads"), "add the `cotangents` that they were computed for")
    with_gradient = [key for key in slots if spec.inputs[name_in(key)].has_gradient]
    outputs = _tensors("outputs", expect.outputs, promises, setting)
    cotangents = _tensors("cotangents", expect.cotangents, promises, setting)
    grads = _tensors("grads", expect.grads, with_gradient, setting)
    return Answer(
        expect.source,
        expect.dtype,
        outputs,
        {key: values_of(tensor) for key, tensor in cotangents.items()},
        {key: values_of(tensor) for key, tensor in grads.items()},
    )


def _tensors(
    section: str,
    entries: Mapping[str, TensorEntry | list[TensorEntry]],
    keys: Collection[str],
    setting: Setting,
) -> dict[str, Tensor]:
    tensors, found = {}, []
    for key, entry in flatten(entries).items():
        place = ("expect", section, name_in(key))
        try:
            if key not in keys:
                kind = "input with a gradient" if section == "grads" else "output"
                raise invalid(place, unknown(kind, key, keys))
            tensors[key] = _tensor(entry, place, setting)
        except Invalid as error:
            found += error.found
    if found:
        raise Invalid(*found)
    return tensors


def _tensor(entry: TensorEntry, place: Place, setting: Setting) -> Tensor:
    with blaming(place):
        if (written := written_values(entry, setting.folder)) is None:
            raise ValueError("an answer needs `data` or a `file`")
        shape = written.shape if entry.shape is None else tuple(entry.shape)
        setting.limit(max(math.prod(shape), math.prod(written.shape)), place)
        values = np.asarray(written)
        values = values.reshape(shape) if values.ndim else np.full(shape, values)
        offsets = written_offsets(entry.lod)
    return Ragged(values, map(np.array, offsets)) if offsets else values
