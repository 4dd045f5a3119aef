"""Faults of `nn.dot_product_attention`."""

import numpy as np

from opcheck.backends.jax.faults import SEEN, known_fault
from opcheck.tensors.ragged import Array


@known_fault(
    "attention",
    reason="under jit, float16 attention asks for a precision that the CPU lacks, and raises",
    seen=SEEN,
    dtypes=["float16"],
    statuses=["error"],
    message="F16_F16_F32' is not supported",
)
def float16_under_jit() -> bool:
    """
    x = jnp.ones((1, 1, 1), jnp.float16)
    nn.dot_product_attention(x, x, x)  # 1
    jax.jit(nn.dot_product_attention)(x, x, x)  # ValueError
    """
    return True


@known_fault(
    "attention",
    reason="a query that sees no key gives NaN or, if causal, attends to the keys after it",
    seen=SEEN,
    checks=["output", "grad"],
)
def query_without_keys(mask: Array | None, causal: bool) -> bool:
    """
    q, v = jnp.ones((1, 1, 1)), jnp.array([1.0, 7.0]).reshape(2, 1, 1)
    nn.dot_product_attention(q, v, v, jnp.array([-jnp.inf, -jnp.inf]))  # NaN, not 0
    nn.dot_product_attention(q, v, v, jnp.array([-jnp.inf, 0]), is_causal=True)  # 7, not 0
    """
    if mask is None:
        return False
    seen = ~np.isneginf(mask)
    return not (np.tril(seen) if causal else seen).any(1).all()


@known_fault(
    "attention",
    reason="float64 attention takes its softmax in float32",
    seen=SEEN,
    checks=["output", "grad"],
    dtypes=["float64"],
    message="allowed|its slope along",
)
def softmax_in_float32(k: Array) -> bool:
    """
    x = jnp.ones((3, 1, 1), jnp.float64)
    nn.dot_product_attention(x, x, x)  # 1.0000000298, not 1
    """
    return k.shape[2] > 1
