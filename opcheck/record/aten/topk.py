"""topk."""

from torch import Tensor

from opcheck.record.translation import Call, translates


@translates("topk")
def topk(self: Tensor, k: int, dim: int, largest: bool, sorted: bool) -> Call:
    is_last = self.ndim > 0 and dim in (-1, self.ndim - 1)
    if is_last and largest and sorted and self.is_floating_point():
        return Call("topk", x=self, k=k)
    k = k if self.ndim else 1  # torch returns the one element even for a k of 0
    return Call("topk_along_axis", x=self, k=k, axis=dim, largest=largest, sorted=sorted)
