"""Matrix products of quantized operands: multiply each block along K, then scale the result."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import require_shape, widened


@kernel("scaled_matmul")
def scaled_matmul(
    a: Tensor,
    b: Tensor,
    scale_a: Tensor,
    scale_b: Tensor,
    bias: Tensor | None,
    scaling: str,
    block_size: int,
    output_dtypes: dict[str, str],
) -> Tensor:
    # Not torch._scaled_mm, which has no int8, and no blocks on a CPU.
    rows, columns = a.shape[0], b.shape[1]
    require_shape("bias", bias, columns)
    if scaling == "block":
        out = scale_a.new_zeros((rows, columns))
        for block, start in enumerate(range(0, len(b), block_size)):
            product = (
                a[:, start : start + block_size].float() @ b[start : start + block_size].float()
            )
            of_columns = scale_b[block].repeat_interleave(block_size)[:columns]
            out += product * scale_a[:, block, None] * of_columns
    else:
        out = a.float() @ b.float() * scale_a * scale_b
    return (out if bias is None else out + bias).to(getattr(torch, output_dtypes["out"]))


@kernel("quantized_matmul")
def quantized_matmul(
    x: Tensor,
    weight: Tensor,
    scales: Tensor,
    zero_points: Tensor | None,
    bias: Tensor | None,
    weight_dtype: str,
    group_size: int | None,
) -> Tensor:
    (columns, inner), size = weight.shape, group_size or weight.shape[1]
    groups = math.ceil(inner / size)
    require_shape("x", x, len(x), inner)
    require_shape("scales", scales, columns, groups)
    require_shape("zero_points", zero_points, columns, groups)
    require_shape("bias", bias, columns)

    def grouped(matrix: Tensor) -> Tensor:
        return functional.pad(matrix, (0, groups * size - inner)).unflatten(1, (groups, size))

    rows = grouped(widened(x))
    levels = grouped(weight.to(rows.dtype))
    if zero_points is not None:
        levels = levels - zero_points[:, :, None]
    elif not weight.dtype.is_signed:
        levels = levels - 2 ** (int(weight_dtype.removeprefix("uint")) - 1)
    out = (torch.einsum("mgk,ngk->mng", rows, levels) * scales).sum(2)
    return (out if bias is None else out + bias).to(x.dtype)
