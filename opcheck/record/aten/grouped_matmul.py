"""The product by which a mixture of experts sends each group of rows through its own matrix."""

from torch import Tensor

from opcheck.record.translation import Call, drawn, require, translates


@translates("_grouped_mm")
def grouped_mm(self: Tensor, mat2: Tensor, offs: Tensor | None) -> Call:
    if offs is None:
        return Call("matmul", a=self, b=mat2)
    require((self.ndim, mat2.ndim) == (2, 3), "its groups are not groups of rows")
    require(not offs.is_meta, "its groups are not known")
    ends = offs.tolist()
    # The rows after the last group belong to none, and their result is not defined.
    rows = drawn(self[: ends[-1]], lod={"offsets": [[0, *ends]]})
    return Call("grouped_matmul", x=rows, weight=mat2).returning(lambda out: out[: ends[-1]])
