"""Asks a kernel for its gradients in float64, as a proposal for the oracle to certify."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from opcheck.cases.case import Case
from opcheck.interface.calls import Call, Reply, TensorMeta
from opcheck.oracle.proposals import Propose
from opcheck.spec.tensor_dtype import T
from opcheck.tensors.dtypes import ANY_FLOAT, CARRIERS, FLOATS
from opcheck.tensors.keys import name_in
from opcheck.tensors.ragged import Array, Tensor


def takes_float64(case: Case, dtypes: tuple[str, ...]) -> bool:
    """Whether the case is still a valid call with its tensors as the reference gets them."""
    return "float64" in dtypes and _widens(case)


@lru_cache(maxsize=1)
def _widens(case: Case) -> bool:
    for key, info in case.input_infos.items():
        is_widened = info.dtype in ANY_FLOAT or info.dtype in CARRIERS
        if is_widened and T not in case.spec.inputs[name_in(key)].dtypes:
            return False
    infos = {
        k: replace(i, dtype=None) if i.dtype in ANY_FLOAT else i
        for k, i in case.input_infos.items()
    }
    wide = replace(
        case, input_infos=infos, attrs=case.attrs | float64_attrs(case), picked_outputs={}
    )
    outputs = {wide.output_dtype(key, "float64") for key in case.constraints}
    return outputs & ANY_FLOAT.keys() <= {"float64"}


def float64_attrs(case: Case) -> dict[str, Any]:
    """For each attribute that is the dtype of a float output, the value that makes it float64."""
    found = {}
    for name, output in case.spec.outputs.items():
        attr = case.spec.attrs.get(followed := str(output.written_dtype))
        if attr and case.output_dtype(name, T) in FLOATS:
            values = [*(attr.choices or ()), *([] if attr.required else [attr.default])]
            if wide := [value for value in values if value in (None, T, "float64")]:
                found[followed] = wide[0]
    return found


def in_float64(call: Call, send: Callable[[Call], Reply | None]) -> Propose:
    """`call` is the case's own backward call. The inputs proposed on may be some of its rows."""

    def propose(
        inputs: Mapping[str, Tensor], cotangents: Mapping[str, Array]
    ) -> Mapping[str, Array] | None:
        outputs = {
            key: TensorMeta(cotangents[key].shape, "float64", meta.offsets)
            if meta and key in cotangents
            else meta
            for key, meta in call.outputs.items()
        }
        changes = {"inputs": dict(inputs), "cotangents": dict(cotangents), "layouts": {}}
        reply = send(call.but(outputs=outputs, **changes))
        return reply.grads if reply else None

    return propose
