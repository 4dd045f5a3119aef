"""Faults of `nn.dot_product_attention`."""

import numpy as np

from opcheck.backends.fault_effects import Tensors, between, blind_queries
from opcheck.backends.jax.faults import known_fault
from opcheck.faults import Effects, Rounded, Wrong
from opcheck.tensors.ragged import Array


@known_fault(
    "attention",
    reason="under jit, float16 attention asks for a precision that the CPU lacks, and raises",
    dtypes=["float16"],
    statuses=["error"],
    message="F16_F16_F32' is not supported",
    evidence="The caller does not ask for this precision; attention picks it by itself.",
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
    checks=["output", "grad"],
    kind="convention",
    evidence="The softmax of such a row is undefined. The spec follows torch, which gives 0.",
)
def query_without_keys(v: Array, mask: Array | None, causal: bool, cotangents: Tensors) -> Effects:
    """
    q, v = jnp.ones((1, 1, 1)), jnp.array([1.0, 7.0]).reshape(2, 1, 1)
    nn.dot_product_attention(q, v, v, jnp.array([-jnp.inf, -jnp.inf]))  # NaN, not 0
    nn.dot_product_attention(q, v, v, jnp.array([-jnp.inf, 0]), is_causal=True)  # 7, not 0
    """
    if mask is None:
        return
    seen = ~np.isneginf(mask)
    if (is_blind := np.asarray(~(np.tril(seen) if causal else seen).any(1))).any():
        yield from blind_queries(mask, is_blind, cotangents)
        if causal:
            yield between("out", v.min(), v.max(), is_blind[:, None])
            yield Wrong("grad")


@known_fault(
    "attention",
    reason="float64 attention takes its softmax in float32",
    checks=["output", "grad"],
    dtypes=["float64"],
    kind="documented limit",
    evidence="JAX's source says that this softmax is always in float32.",
)
def softmax_in_float32() -> Effects:
    """
    x = jnp.ones((3, 1, 1), jnp.float64)
    nn.dot_product_attention(x, x, x)  # 1.0000000298, not 1
    """
    yield Rounded("float32")
