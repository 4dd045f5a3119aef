"""Known faults in `reduce_max`."""

from opcheck.backends.fault_effects import Tensors, dropped_nan
from opcheck.backends.onnx.faults import known_fault
from opcheck.faults import Effects
from opcheck.tensors.ragged import Array


@known_fault(
    "reduce_max",
    reason="ReduceMax passes over a NaN, depending on where it stands",
    checks=["output"],
    evidence="ONNX does not say what a NaN does, but its own reference keeps it in any place.",
)
def maximum_loses_nan(x: Array, outputs: Tensors, dtype: str) -> Effects:
    """
    run(11, "y = ReduceMax(x)", x=[nan, 1])  # NaN
    run(11, "y = ReduceMax(x)", x=[1, nan])  # 1; right: NaN
    """
    yield from dropped_nan(x, outputs, dtype)
