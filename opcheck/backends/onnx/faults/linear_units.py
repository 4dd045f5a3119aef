"""Known faults in `gelu`."""

from opcheck.backends.onnx.faults import known_fault
from opcheck.faults import Effects, Rounded


@known_fault(
    "gelu",
    reason="float64 Gelu by tanh has constants of float32 precision",
    checks=["output"],
    dtypes=["float64"],
    kind="documented limit",
    evidence="ONNX defines the operator so, and its own reference gives the same number.",
)
def narrow_constants(approximate: bool) -> Effects:
    """
    run(20, 'y = Gelu<approximate="tanh">(x)', "float64", x=[-2])
    # -0.045402310; right: -0.045402306
    """
    if approximate:
        yield Rounded("float32")
