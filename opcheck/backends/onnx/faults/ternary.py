"""Known faults in `Where` and `Clip`."""

import numpy as np

from opcheck.backends.onnx.faults import known_fault
from opcheck.faults import AsIf, Effects, Wrong
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array


@known_fault("where", reason="Where turns a -0.0 of x into 0.0")
def negative_zero(x: Array) -> Effects:
    """
    1 / run(20, "c = Equal(x, x) y = Where(c, x, z)", x=[-0.0], z=[1])  # inf; right: -inf
    """
    if (np.signbit(x) & (x == 0)).any():
        yield AsIf(x=x + 0.0)


@known_fault(
    "clamp",
    reason="Clip takes the largest finite value for an absent bound, so it cuts off infinity",
    dtypes=["float64", "float32", "float16"],
    kind="documented limit",
    evidence="ONNX gives numeric_limits::lowest() and max() as the defaults of the bounds.",
)
def absent_bound(
    x: Array, min_scalar: float | None, max_scalar: float | None, dtype: str
) -> Effects:
    """
    run(20, "y = Clip(x, low)", x=[inf], low=0)  # 3.4e38
    """
    for bound, sign in ((min_scalar, -1), (max_scalar, 1)):
        if bound is None and (is_cut := x == sign * np.inf).any():
            yield Wrong("out", is_cut, values=sign * FLOATS[dtype].largest)


@known_fault("clamp", reason="Clip ignores a bound that is NaN")
def nan_bound(min_scalar: float | None, max_scalar: float | None) -> Effects:
    """
    run(20, "y = Clip(x, low)", x=[1], low=nan)  # 1; right: NaN
    """
    for name, bound in (("min_scalar", min_scalar), ("max_scalar", max_scalar)):
        if bound is not None and np.isnan(bound):
            yield AsIf(**{name: -np.inf if name == "min_scalar" else np.inf})
