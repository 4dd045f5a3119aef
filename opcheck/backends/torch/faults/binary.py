"""Faults of torch's ops of two operands."""

from opcheck.backends.fault_effects import Tensors
from opcheck.backends.torch.faults import OVERFLOWS, known_fault
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array


@known_fault(
    "pow",
    reason="the backward pass of pow raises for a boolean exponent",
    statuses=["error"],
    message="Subtraction, the `-` operator, with a bool tensor",
)
def boolean_exponent(y: Array | None) -> bool:
    """
    x = torch.ones(2, requires_grad=True)
    torch.pow(x, torch.tensor([True, False])).sum().backward()  # RuntimeError
    """
    return y is not None and y.dtype == bool


@known_fault(
    "atan2",
    reason="the backward pass of atan2 keeps 1 / (x * x + y * y) in float16, where it overflows",
    **OVERFLOWS,
)
def squares_out_of_range(x: Array, y: Array, cotangents: Tensors) -> Effects:
    """
    x = torch.tensor([0.001, 200], dtype=torch.float16, requires_grad=True)
    torch.atan2(x, x.detach()).sum().backward()
    x.grad  # inf, 0
    """
    squares, least = x * x + y * y, FLOATS["float16"].smallest_normal
    is_outside = (squares < least) | (squares > 1 / least)
    if cotangents and is_outside.any():
        for name, each in (("x", x), ("y", y)):
            yield Wrong(f"grad {name}", is_outside if each.shape == is_outside.shape else True)
        yield Workaround(dtype="float64")


@known_fault(
    "atan2",
    reason="the backward pass of atan2 negates and squares an integer x in its own dtype",
    checks=["grad"],
    dtypes=["uint8", "int8", "int16"],
)
def wrapped_integers(x: Array, y: Array, cotangents: Tensors, dtype: str) -> Effects:
    """
    y = torch.ones(1, requires_grad=True)
    torch.autograd.grad(torch.atan2(torch.ones(1, dtype=torch.uint8), y), y)  # 127.5; right: -0.5
    """
    if x.dtype.kind != "f" and y.shape == cotangents["out"].shape:
        narrow = x.astype(dtype)
        yield Wrong("grad y", values=cotangents["out"] * -narrow / (narrow * narrow + y * y))


@known_fault(
    "atan2",
    reason="the backward pass of atan2 raises for a boolean x",
    statuses=["error"],
    message="Negation, the `-` operator, on a bool tensor",
)
def boolean_x(x: Array) -> bool:
    """
    torch.atan2(torch.tensor([True]), torch.ones(1, requires_grad=True)).backward()  # RuntimeError
    """
    return x.dtype == bool


@known_fault(
    "remainder",
    reason="the remainder of a scalar has no backward pass",
    statuses=["error"],
    message="derivative for aten::remainder is not implemented",
)
def scalar_dividend(x_scalar: float | None) -> bool:
    """
    y = torch.ones(2, requires_grad=True)
    torch.remainder(7, y).sum().backward()  # RuntimeError
    """
    return x_scalar is not None
