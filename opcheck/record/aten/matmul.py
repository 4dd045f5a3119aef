"""Matrix products. A vector is written as a matrix of one row or one column."""

from typing import Any

from torch import Tensor

from opcheck.record.translation import Call, same, translates

same("linear", fused=True)
same("addmm", "baddbmm")
same("mm", "bmm", op="matmul", self="a", mat2="b")


@translates("matmul", fused=True)
@translates("vdot")
def matmul(self: Tensor, other: Tensor) -> Call:
    def as_matrices(out: Tensor) -> Tensor:
        out = out.unsqueeze(-1) if other.ndim == 1 else out
        return out.unsqueeze(-2) if self.ndim == 1 else out

    a, b = self[None] if self.ndim == 1 else self, other[:, None] if other.ndim == 1 else other
    return Call("matmul", a=a, b=b).returning(as_matrices)


@translates("mv")
def mv(self: Tensor, vec: Tensor) -> Call:
    return matmul(self, vec)


@translates("dot")
def dot(self: Tensor, tensor: Tensor) -> Call:
    return matmul(self, tensor)


@translates("addmv")
def addmv(self: Tensor, mat: Tensor, vec: Tensor, **factors: Any) -> Call:
    call = Call("addmm", x=self[..., None], mat1=mat, mat2=vec[:, None], **factors)
    return call.returning(lambda out: out[:, None])


@translates("addbmm")
def addbmm(self: Tensor, batch1: Tensor, batch2: Tensor, **factors: Any) -> Call:
    mat1, mat2 = batch1.transpose(0, 1).flatten(1), batch2.flatten(0, 1)
    return Call("addmm", x=self, mat1=mat1, mat2=mat2, **factors)
