"""sort and histc. Torch turns argsort into sort."""

from torch import Tensor

from opcheck.record.translation import Call, translates


@translates("sort.default", "sort.stable")
def sort(self: Tensor, dim: int, descending: bool, stable: bool | None = None) -> Call:
    return Call("sort", x=self, axis=dim, descending=descending, stable=bool(stable))


@translates("histc")
def histc(self: Tensor, bins: int, min: float, max: float) -> Call:
    return Call("histc", x=self, bins=bins, min=float(min), max=float(max))
