"""Arithmetic on two operands. Either may be a Python number, even in a `.Tensor` overload."""

from typing import Any

from torch import Tensor

from opcheck.record.translation import Call, require, same, spec_of, translates


def operands(op: str, **values: Any) -> dict[str, Any]:
    """A number goes to the attribute that takes the place of its input."""
    scalars = {attr.replaces: name for name, attr in spec_of(op).attrs.items()}
    found = {}
    for name, value in values.items():
        is_number = value is not None and not isinstance(value, Tensor)
        require(not isinstance(value, complex), "it has a complex scalar")
        require(not is_number or name in scalars, f"{op} takes no scalar for {name}")
        found[scalars[name] if is_number else name] = value
    return found


def translate_binary(*names: str, op: str | None = None, commutes: bool = False) -> None:
    """For ATen ops with `self` and `other`, whose op has their name or is `op`."""

    def register(name: str, op: str) -> None:
        @translates(name)
        def translation(self: Any, other: Any) -> Call:
            x, y = (other, self) if commutes and not isinstance(self, Tensor) else (self, other)
            return Call(op, **operands(op, x=x, y=y))

    for name in names:
        register(name, op or name)


translate_binary("mul", "mul_", commutes=True)
translate_binary("remainder", "fmod", "floor_divide")
same("atan2", "maximum", "minimum")


@translates("add")
def add(self: Any, other: Any, alpha: Any) -> Call:
    x, y = (other, self) if alpha == 1 and not isinstance(self, Tensor) else (self, other)
    return Call("add", **operands("add", x=x, y=y), alpha=alpha)


@translates("add_")
def add_(self: Tensor, other: Any, alpha: Any) -> Call:
    return Call("add_", **operands("add_", x=self, y=other), alpha=alpha)


@translates("sub")
def sub(self: Any, other: Any, alpha: Any) -> Call:
    return Call("sub", **operands("sub", x=self, y=other), alpha=alpha)


@translates("sub_")
def sub_(self: Tensor, other: Any, alpha: Any) -> Call:
    return Call("sub_", **operands("sub_", x=self, y=other), alpha=alpha)


@translates("rsub")
def rsub(self: Tensor, other: Any, alpha: Any) -> Call:
    return Call("sub", **operands("sub", x=other, y=self), alpha=alpha)


@translates("div")
def div(self: Any, other: Any, rounding_mode: str | None = None) -> Call:
    return Call("div", **operands("div", x=self, y=other), rounding_mode=rounding_mode)


@translates("div_")
def div_(self: Tensor, other: Any, rounding_mode: str | None = None) -> Call:
    return Call("div_", **operands("div_", x=self, y=other), rounding_mode=rounding_mode)


@translates("pow")
def pow(self: Any, exponent: Any) -> Call:
    return Call("pow", **operands("pow", x=self, y=exponent))
