"""Known faults in `group_norm`."""

from opcheck.backends.fault_effects import cancelling_variance
from opcheck.backends.onnx.faults import known_fault
from opcheck.faults import Effects
from opcheck.tensors.ragged import Array


@known_fault(
    "group_norm",
    reason="GroupNormalization takes the variance as mean(x * x) - mean(x) ** 2, which cancels",
    checks=["output"],
    kind="documented limit",
    evidence="ONNX defines the operator so, and its own reference gives the same number.",
)
def mean_far_above_the_spread(
    x: Array, weight: Array | None, bias: Array | None, groups: int, eps: float, dtype: str
) -> Effects:
    """
    x = [[[10000, 10001, 10002, 10003]]]
    run(21, "y = GroupNormalization<num_groups=1>(x, w, b)", x=x, w=[1], b=[0])
    # -474.3 first; right: -1.342
    """
    yield from cancelling_variance(x, weight, bias, groups, eps, {}, dtype, may_be_negative=True)
