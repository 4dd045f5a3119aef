"""Selection and arithmetic on three operands."""

from typing import Any

from torch import Tensor

from opcheck.record.aten.binary import operands
from opcheck.record.translation import Call, same, translates

same("where.self", "addcmul", "addcmul_", "addcdiv", "addcdiv_")


@translates("clamp", "clamp_min", "clamp_max")
def clamp(self: Tensor, min: Any = None, max: Any = None) -> Call:
    return Call("clamp", **operands("clamp", x=self, min=min, max=max))


@translates("lerp")
def lerp(self: Tensor, end: Tensor, weight: Any) -> Call:
    return Call("lerp", **operands("lerp", x=self, end=end, weight=weight))


@translates("lerp_")
def lerp_(self: Tensor, end: Tensor, weight: Any) -> Call:
    return Call("lerp_", **operands("lerp_", x=self, end=end, weight=weight))
