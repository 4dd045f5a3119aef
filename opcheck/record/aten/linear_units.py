"""gelu and silu."""

from torch import Tensor

from opcheck.record.translation import Call, same, translates

same("silu")


@translates("gelu")
def gelu(self: Tensor, approximate: str) -> Call:
    return Call("gelu", x=self, approximate=approximate == "tanh")
