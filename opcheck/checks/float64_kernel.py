"""Asks a kernel for its gradients in float64, as a proposal for the oracle to certify."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from opcheck.cases.case import Case
from opcheck.interface.calls import Call, Reply, TensorMeta
from opcheck.oracle.proposals import Propose
from opcheck.tensors.ragged import Array, Tensor


def takes_float64(case: Case, dtypes: tuple[str, ...]) -> bool:
    fixed = [each.dtype for each in case.spec.inputs.values() if each.is_float]
    return "float64" in dtypes and not any(fixed)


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
