"""The ops of `opcheck.reference.quantized_matmul`, against torch and ONNX's reference."""

import numpy as np
import pytest
import torch

from opcheck.reference.quantized_matmul import quantized_matmul, scaled_matmul
from tests.ops.outside import agrees, normal, onnx_reference, tensors


@pytest.mark.parametrize(
    ("scaling", "shapes"), [("tensor", [(1, 1), (1, 1)]), ("row", [(3, 1), (1, 16)])]
)
def test_scaled_matmul_is_torchs_scaled_mm(scaling, shapes):
    a, b, *others = (each.float() for each in tensors(*normal((3, 32), (16, 32), *shapes, (16,))))
    a, b = a.to(torch.float8_e4m3fn), b.to(torch.float8_e4m3fn).T
    got = scaled_matmul(*(each.double().numpy() for each in (a, b, *others)), scaling, 128)
    agrees(got, torch._scaled_mm(a, b, *others, out_dtype=torch.float32), 1e-5)


def dequantized(levels, scales, zero_points, size):
    inputs = levels, scales.astype(np.float32), zero_points
    return onnx_reference("DequantizeLinear", *inputs, axis=1, block_size=size)


def test_block_scales_are_those_of_onnxs_dequantize_linear():
    a, b, scale_a, scale_b = normal((3, 10), (10, 6), (3, 3), (3, 2))
    a, b = (30 * a).astype(np.int8), (30 * b).astype(np.int8)
    left = dequantized(a, scale_a, np.zeros((3, 3), np.int8), 4)
    right = dequantized(b, scale_b.repeat(4, 0)[:10], np.zeros((10, 2), np.int8), 4)
    agrees(scaled_matmul(a, b, scale_a, scale_b, None, "block", 4), left @ right, 1e-4)


@pytest.mark.parametrize(("group_size", "groups"), [(4, 3), (None, 1)])
def test_a_partial_group_is_as_in_onnxs_dequantize_linear(group_size, groups):
    x, scales, bias = normal((3, 10), (5, groups), (5,))
    rng = np.random.default_rng(0)
    weight, zeros = (rng.integers(0, 256, shape, np.uint8) for shape in ((5, 10), (5, groups)))
    got = quantized_matmul(x, weight, scales, zeros, bias, "uint8", group_size)
    agrees(got, x @ dequantized(weight, scales, zeros, group_size or 10).T + bias, 1e-4)


def test_uint4_without_zero_points_is_torchs_int4_matmul():
    x, scales = normal((3, 64), (16, 2))
    weight = np.random.default_rng(0).integers(0, 16, (16, 64))
    packed = torch._convert_weight_to_int4pack_for_cpu(torch.tensor(weight).int(), 2)
    scales_and_offsets = torch.tensor(np.stack([scales.T, 0 * scales.T], 2)).float().contiguous()
    want = torch._weight_int4pack_mm_for_cpu(
        torch.tensor(x).float(), packed, 32, scales_and_offsets
    )
    agrees(quantized_matmul(x, weight, scales, None, None, "uint4", 32), want, 1e-4)


def test_int8_per_channel_is_torchs_int8_matmul():
    x, weight, scales = normal((3, 32), (8, 32), (8, 1))
    weight = (30 * weight).astype(np.int8)
    inputs = tensors(x.astype(np.float32), weight, scales[:, 0].astype(np.float32))
    got = quantized_matmul(x, weight, scales, None, None, "int8", None)
    agrees(got, torch._weight_int8pack_mm(*inputs), 1e-4)
