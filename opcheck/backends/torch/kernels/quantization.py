"""Quantization, on a matrix that is padded to whole blocks."""

import torch
from torch import Tensor
from torch.nn import functional

from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import require_shape
from opcheck.backends.torch.kernels.cast import to_float4

_LARGEST = {"float8_e4m3fn": 448, "float8_e5m2": 57344, "int8": 127, "int4": 7, "float4_e2m1fn": 6}


def _blocks(matrix: Tensor, scaling: str, size: int) -> Tensor:
    """In float32, as [blocks down, their rows, blocks across, their columns]."""
    rows, columns = matrix.shape
    height = rows if scaling == "tensor" else size if scaling == "block" else 1
    width = size if scaling in ("group", "block") else columns
    padded = functional.pad(matrix.float(), (0, -columns % width, 0, -rows % height))
    return padded.unflatten(1, (-1, width)).unflatten(0, (-1, height))


def _matrix(blocks: Tensor, like: Tensor) -> Tensor:
    return blocks.flatten(2).flatten(0, 1)[: like.shape[0], : like.shape[1]]


@kernel("quantize")
def quantize(
    x: Tensor,
    static_scale: Tensor | None,
    quant_dtype: str,
    scale_dtype: str,
    scaling: str,
    block_size: int,
) -> tuple[Tensor, Tensor]:
    blocks, largest = _blocks(x, scaling, block_size), _LARGEST[quant_dtype]
    amax = blocks.abs().amax((1, 3))
    require_shape("static_scale", static_scale, *amax.shape)
    if static_scale is not None:
        scale = static_scale.clone()
    elif scale_dtype == "float32":
        scale = (amax / largest).clamp(min=torch.finfo(torch.float32).tiny)
    else:  # by way of a float32, since Inductor cannot view bits as an e8m0
        exponents = (amax.view(torch.int32) >> 23) - 127 - (largest.bit_length() - 1)
        scale = exponents.clamp(min=-127).float().exp2().to(torch.float8_e8m0fnu)
    scaled = _matrix(blocks / scale.float()[:, None, :, None], x)
    if quant_dtype.startswith("int"):
        return scaled.round().clamp(-largest - 1, largest).to(torch.int8), scale
    if quant_dtype == "float4_e2m1fn":
        return to_float4(scaled), scale
    return scaled.clamp(-largest, largest).to(getattr(torch, quant_dtype)), scale


@kernel("dequantize")
def dequantize(
    q: Tensor,
    scale: Tensor,
    scaling: str,
    block_size: int,
    output_dtypes: dict[str, str],
    **_: str,
) -> Tensor:
    blocks = _blocks(q, scaling, block_size)
    require_shape("scale", scale, blocks.shape[0], blocks.shape[2])
    out = _matrix(blocks * scale.float()[:, None, :, None], q)
    return out.to(getattr(torch, output_dtypes["out"]))
