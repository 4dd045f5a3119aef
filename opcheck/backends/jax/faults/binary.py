"""Faults of the ops of two operands."""

from opcheck.backends.jax.faults import known_fault
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array


@known_fault("pow", reason="an integer power reads only the lowest 6 bits of its exponent")
def six_bits(y: Array | None) -> Effects:
    """
    jnp.pow(jnp.array([2]), jnp.array([65]))  # 2; right: 0
    """
    if y is not None and y.dtype.kind != "f" and (is_cut := (y < 0) | (y > 63)).any():
        yield Wrong("out", is_cut)


@known_fault(
    "div",
    reason="the gradient of the divisor goes through 1 / (y * y), which overflows",
    checks=["grad"],
)
def square_of_the_divisor(y: Array, dtype: str) -> Effects:
    """
    jax.grad(jnp.divide, 1)(jnp.float32(1e-25), jnp.float32(1e-25))  # -inf; right: -1e25
    """
    if (is_tiny := y * y < FLOATS[dtype].smallest_normal).any():
        yield Wrong("grad y", is_tiny)
        yield Workaround(dtype="float64")
