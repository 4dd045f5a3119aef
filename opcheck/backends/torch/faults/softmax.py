"""Known faults in `log_softmax` and `logsumexp`."""

import numpy as np

from opcheck.backends.fault_effects import Tensors
from opcheck.backends.torch.faults import OVERFLOWS, known_fault
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array


def sum_overflows(x: Array, axis: int) -> Array:
    """Where the sum of exp(x - max) is too large for float16. It keeps the axis."""
    total = np.exp(x - x.max(axis, keepdims=True, initial=-np.inf)).sum(axis, keepdims=True)
    return np.asarray(total > 0.99 * FLOATS["float16"].largest)


@known_fault(
    "log_softmax",
    reason="log_softmax rounds its sum to float16, so a long last axis gives -inf",
    **OVERFLOWS,
)
def long_row(x: Array, axis: int, cotangents: Tensors) -> Effects:
    """
    torch.ones(70001).half().log_softmax(0)[0]  # -inf; right: -11.16
    """
    if x.ndim and axis % x.ndim == x.ndim - 1 and (rows := sum_overflows(x, axis)).any():
        yield Wrong("out", rows, values=-np.inf)
        if cotangents:
            yield Wrong("grad x", rows, values=cotangents["out"])
        yield Workaround(dtype="float64")


@known_fault(
    "logsumexp", reason="logsumexp rounds its sum to float16, so a long axis gives inf", **OVERFLOWS
)
def long_sum(x: Array, axis: int, keepdims: bool) -> Effects:
    """
    torch.ones(70001).half().logsumexp(0)  # inf; right: 12.16
    """
    if (rows := sum_overflows(x, axis)).any():
        yield Wrong("out", rows if keepdims else rows.squeeze(axis), values=np.inf)
        yield Wrong("grad x", rows, values=0)
        yield Workaround(dtype="float64")
