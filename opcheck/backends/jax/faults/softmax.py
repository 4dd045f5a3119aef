"""Faults of `nn.softmax`, `nn.log_softmax` and `nn.logsumexp`."""

import numpy as np

from opcheck.backends.fault_effects import Tensors
from opcheck.backends.jax.faults import known_fault
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array


@known_fault(
    "softmax",
    reason="the gradient of float16 softmax squares its sum, which overflows from 256 on",
    checks=["grad"],
    dtypes=["float16"],
)
def large_sum(x: Array, axis: int, cotangents: Tensors) -> Effects:
    """
    gradient = jax.grad(lambda x: nn.softmax(x).sum())
    gradient(jnp.zeros(128, jnp.float16))  # 0
    gradient(jnp.zeros(256, jnp.float16))  # 0.0039, not 0
    """
    powers = np.exp(x - x.max(axis, keepdims=True))
    total = powers.sum(axis, keepdims=True)
    if (total > 250).any():
        # The term through the sum is divided by that square, and so is lost.
        yield Wrong(
            "grad x", total > 250, values=cotangents["out"] * powers / total, error=2.0**-23
        )
        yield Workaround(dtype="float64")


def sum_overflows(x: Array, axis: int, outputs: Tensors) -> Effects:
    """
    x = jnp.zeros(70_000, jnp.float16)
    nn.logsumexp(x)  # inf; right: 11.16
    nn.log_softmax(x)  # -inf; right: -11.16
    """
    total = np.exp(x - x.max(axis, keepdims=True, initial=-np.inf)).sum(axis, keepdims=True)
    if (overflows := total > FLOATS["float16"].largest).any():
        if outputs["out"].shape == x.shape:
            yield Wrong("out", overflows, values=-np.inf)
        else:
            yield Wrong("out", overflows.reshape(outputs["out"].shape), values=np.inf)
        yield Wrong("grad x", overflows)
        yield Workaround(dtype="float64")


for _op in ("log_softmax", "logsumexp"):
    known_fault(
        _op,
        reason="the sum of exponentials is rounded to float16 before its log, and overflows",
        dtypes=["float16"],
    )(sum_overflows)
