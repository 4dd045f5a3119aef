"""Faults of `nn.standardize`, with its default algorithm."""

from typing import Any

from opcheck.backends.fault_conditions import variance_cancels
from opcheck.backends.jax.faults import SEEN, known_fault
from opcheck.tensors.ragged import Array

_CANCELS: dict[str, Any] = {
    "reason": "standardize by default takes the variance as mean(x * x) - mean(x)^2, which cancels",
    "seen": SEEN,
    "checks": ["output", "grad"],
    "forms": ["fast"],
}


@known_fault("layer_norm", **_CANCELS)
def mean_far_above_the_spread(x: Array, eps: float) -> bool:
    """
    x = 10000 + jnp.arange(4, dtype=jnp.float32)
    nn.standardize(x, algorithm="stable")  # -1.342 first
    nn.standardize(x)  # -474.3 first
    """
    return variance_cancels(x, eps)


@known_fault("group_norm", **_CANCELS)
def mean_of_a_group(x: Array, groups: int, eps: float) -> bool:
    """
    x = 10000 + jnp.arange(4, dtype=jnp.float32)
    nn.standardize(x, algorithm="stable")  # -1.342 first
    nn.standardize(x)  # -474.3 first
    """
    return variance_cancels(x.reshape(len(x), groups, -1), eps)
