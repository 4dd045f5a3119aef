"""Faults of `nn.standardize`, with its default algorithm."""

from typing import Any

from opcheck.backends.fault_effects import Tensors, cancelling_variance
from opcheck.backends.jax.faults import known_fault
from opcheck.faults import Effects
from opcheck.tensors.ragged import Array

_CANCELS: dict[str, Any] = {
    "reason": "standardize by default takes the variance as mean(x * x) - mean(x)^2, which cancels",
    "checks": ["output", "grad"],
    "forms": ["fast"],
    "kind": "documented limit",
    "evidence": "JAX documents the formula, and offers the algorithm 'stable' in its place.",
}


@known_fault("layer_norm", **_CANCELS)
def mean_far_above_the_spread(
    x: Array, weight: Array | None, bias: Array | None, eps: float, cotangents: Tensors, dtype: str
) -> Effects:
    """
    x = 10000 + jnp.arange(4, dtype=jnp.float32)
    nn.standardize(x, algorithm="stable")  # -1.342 first
    nn.standardize(x)  # -474.3 first
    """
    yield from cancelling_variance(x, weight, bias, None, eps, cotangents, dtype)


@known_fault("group_norm", **_CANCELS)
def mean_of_a_group(
    x: Array,
    weight: Array | None,
    bias: Array | None,
    groups: int,
    eps: float,
    cotangents: Tensors,
    dtype: str,
) -> Effects:
    """
    x = 10000 + jnp.arange(4, dtype=jnp.float32)
    nn.standardize(x, algorithm="stable")  # -1.342 first
    nn.standardize(x)  # -474.3 first
    """
    yield from cancelling_variance(x, weight, bias, groups, eps, cotangents, dtype)
