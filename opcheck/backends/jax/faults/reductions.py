"""Known faults in the reductions and running sums."""

import numpy as np

from opcheck.backends.fault_effects import Tensors, dropped_nan
from opcheck.backends.jax.faults import known_fault
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array

_WIDE = ["float64", "float32"]
_DROPPED = "from 4,096 elements on, {} drops a NaN"
_HALF_SUMS = "cumsum keeps its partial sums in the half type, so a long axis loses terms"


@known_fault("reduce_max", reason=_DROPPED.format("max"), checks=["output"], dtypes=_WIDE)
@known_fault("amax", reason=_DROPPED.format("max"), checks=["output"], dtypes=_WIDE)
def nan_in_a_large_array(x: Array, outputs: Tensors, dtype: str) -> Effects:
    """The size of the whole array counts, not that of the axis.

    jnp.max(jnp.ones(4095).at[0].set(jnp.nan))  # NaN
    jnp.max(jnp.ones(4096).at[0].set(jnp.nan))  # 1
    """
    if x.size >= 4096:
        yield from dropped_nan(x, outputs, dtype)


@known_fault("amin", reason=_DROPPED.format("min"), checks=["output"], dtypes=_WIDE)
def nan_in_a_large_minimum(x: Array, outputs: Tensors, dtype: str) -> Effects:
    """
    jnp.min(jnp.ones(4096).at[0].set(jnp.nan))  # 1; right: NaN
    """
    yield from nan_in_a_large_array(-x, {"out": -outputs["out"]}, dtype)


@known_fault(
    "reduce_max",
    reason="the gradient of max counts the ties in float16, where the count overflows",
    checks=["grad"],
    dtypes=["float16"],
)
def many_ties(x: Array, axis: int) -> Effects:
    """
    jax.grad(jnp.max)(jnp.ones(70_000, jnp.float16))  # 0; right: 1.4e-5
    """
    ties = (x == x.max(axis, keepdims=True)).sum(axis, keepdims=True)
    if (overflows := ties > FLOATS["float16"].largest).any():
        yield Wrong("grad x", overflows, values=0)
        yield Workaround(dtype="float64")


@known_fault("cumsum", reason=_HALF_SUMS, dtypes=["float16", "bfloat16"])
@known_fault("cumulative_sum", reason=_HALF_SUMS, dtypes=["float16", "bfloat16"])
def half_partial_sums(x: Array, axis: int, cotangents: Tensors, dtype: str) -> Effects:
    """XLA adds up blocks of 16 term by term, and then the sums of the blocks in the same way.

    jnp.cumsum(jnp.full(17, 1.03, jnp.bfloat16))[-1]  # 17.25; right: 17.5
    """
    if x.ndim and x.shape[axis] > 16:
        drift = 8 * np.ceil(np.log2(x.shape[axis]) / 4) * FLOATS[dtype].roundoff
        yield Wrong("out", error=drift * np.abs(x).cumsum(axis))
        if cotangents:
            later = np.flip(np.flip(np.abs(cotangents["out"]), axis).cumsum(axis), axis)
            yield Wrong("grad x", error=drift * later)
        yield Workaround(dtype="float64")


@known_fault(
    "var",
    reason="var is NaN wherever the correction leaves no degree of freedom",
    checks=["output"],
    kind="convention",
    evidence="JAX gives NaN on purpose, where NumPy and torch divide by 0.",
)
def no_degrees_of_freedom(correction: float) -> Effects:
    """
    jnp.var(jnp.array([1.0, 3.0]), correction=2)  # NaN; the spec has inf
    """
    if correction:
        yield Wrong("out", values=np.nan, want=np.inf)
