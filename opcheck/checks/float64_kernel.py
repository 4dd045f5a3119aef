"""Asks a kernel for its gradients in float64, as a proposal for the oracle to certify."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from opcheck.cases.case import Case
from opcheck.expr.expression import Expression
from opcheck.interface.calls import Call, Reply, TensorMeta
from opcheck.oracle.proposals import Propose
from opcheck.spec.tensor_dtype import T
from opcheck.tensors.dtypes import ANY_FLOAT, CARRIERS
from opcheck.tensors.keys import name_in
from opcheck.tensors.ragged import Array, Tensor


def takes_float64(case: Case, dtypes: tuple[str, ...]) -> bool:
    """Whether the case is still a valid call with its tensors as the reference gets them."""
    for key, info in case.input_infos.items():
        is_widened = info.dtype in ANY_FLOAT or info.dtype in CARRIERS
        if is_widened and T not in case.spec.inputs[name_in(key)].dtypes:
            return False
    outputs = {
        case.output_dtype(key, T) for key in case.constraints if not _follows_input(case, key)
    }
    return "float64" in dtypes and outputs.isdisjoint(ANY_FLOAT)


def _follows_input(case: Case, key: str) -> bool:
    written = case.spec.outputs[name_in(key)].written_dtype
    return isinstance(written, Expression) and written.text in case.spec.inputs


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
        reply = send(replace(call, outputs=outputs, **changes))  # type: ignore[arg-type]
        return reply.grads if reply else None

    return propose
