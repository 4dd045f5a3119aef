"""softmax and log_softmax."""

from torch import Tensor

from opcheck.record.translation import Call, require, translates


def _along(op: str, x: Tensor, dim: int, half_to_float: bool) -> Call:
    require(not half_to_float, "its result is wider than its input")
    return Call(op, x=x if x.ndim else x[None], axis=dim)


@translates("_softmax")
def softmax(self: Tensor, dim: int, half_to_float: bool) -> Call:
    return _along("softmax", self, dim, half_to_float)


@translates("_log_softmax")
def log_softmax(self: Tensor, dim: int, half_to_float: bool) -> Call:
    return _along("log_softmax", self, dim, half_to_float)


@translates("_safe_softmax")
def safe_softmax(self: Tensor, dim: int) -> Call:
    is_defined = self.is_meta or not self.isneginf().all(dim).any()
    require(is_defined, "softmax is not defined for a row of nothing but -inf")
    return _along("softmax", self, dim, half_to_float=False)
