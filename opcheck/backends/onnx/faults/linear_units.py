"""Known faults in `gelu`."""

from opcheck.backends.onnx.faults import SEEN, known_fault


@known_fault(
    "gelu",
    reason="float64 Gelu by tanh has constants of float32 precision",
    seen=SEEN,
    checks=["output"],
    dtypes=["float64"],
    message=r"error +\d\.\de-(09|[1-9]\d)",
)
def narrow_constants(approximate: bool) -> bool:
    """
    run(20, 'y = Gelu<approximate="tanh">(x)', "float64", x=[-2])
    # -0.045402310; right: -0.045402306
    """
    return approximate
