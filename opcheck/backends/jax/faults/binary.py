"""Faults of the ops of two operands."""

from opcheck.backends.fault_effects import Tensors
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


def broadcast_operand(outputs: Tensors, grads: Tensors) -> Effects:
    """
    back = jax.vjp(lambda y: jnp.broadcast_to(y, 32), jnp.bfloat16(1))[1]
    jax.jit(back)(jnp.full(32, 1.03, jnp.bfloat16))  # 32.25; right: 33
    """
    if summed := [name for name, each in grads.items() if 16 * each.size <= outputs["out"].size]:
        yield from (Wrong(f"grad {name}") for name in summed)
        yield Workaround(dtype="float64")


for _op in ("maximum", "minimum", "masked_fill"):
    known_fault(
        _op,
        reason="the gradient of a broadcast tensor is added up in the half type",
        checks=["grad"],
        dtypes=["float16", "bfloat16"],
    )(broadcast_operand)
