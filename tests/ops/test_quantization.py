"""The ops of `opcheck.reference.quantization`, against ONNX's reference and torch."""

import numpy as np
import pytest
import torch
from onnx import TensorProto
from torch.ao.quantization import PerChannelMinMaxObserver

from opcheck.reference.quantization import dequantize, quantize, wrong_scales
from opcheck.tensors.dtypes import nearest
from tests.ops.outside import agrees, normal, onnx_reference
from tests.ops.values import INF, NAN

TYPES = {
    "float8_e4m3fn": TensorProto.FLOAT8E4M3FN,
    "float8_e5m2": TensorProto.FLOAT8E5M2,
    "int8": TensorProto.INT8,
}


@pytest.mark.parametrize("dtype", TYPES)
def test_a_round_trip_is_onnxs_quantize_and_dequantize_linear(dtype):
    x = np.round(normal((3, 10))[0] * 100).astype(np.float32)
    scale = 2 ** np.array([[-12, 0, 1], [2, -3, 1], [1, 1, -1]], np.float32)  # the first saturates
    blocks = {"axis": 1, "block_size": 4}
    levels = onnx_reference("QuantizeLinear", x, scale, output_dtype=TYPES[dtype], **blocks)
    q, _ = quantize(x.astype(float), scale.astype(float), dtype, "float32", "group", 4)
    want = onnx_reference("DequantizeLinear", levels, scale, **blocks)
    agrees(dequantize(nearest(q, dtype), scale, "group", 4), want)


@pytest.mark.parametrize(("dtype", "largest"), [("int8", 127), ("int4", 7)])
def test_the_scale_of_a_token_is_that_of_torchs_symmetric_observer(dtype, largest):
    (x,) = normal((3, 10))
    observer = PerChannelMinMaxObserver(
        dtype=torch.qint8,
        qscheme=torch.per_channel_symmetric,
        quant_min=-largest,
        quant_max=largest,
    )
    observer(torch.tensor(x))
    _, scale = quantize(x, None, dtype, "float32", "row", 32)
    agrees(scale[:, 0], observer.calculate_qparams()[0], 1e-6)


@pytest.mark.parametrize(
    ("scaling", "amax"),
    [
        ("tensor", [[9]]),
        ("row", [[3], [6], [9]]),
        ("group", [[2, 3], [5, 6], [8, 9]]),
        ("block", [[5, 6], [8, 9]]),
    ],
)
def test_which_elements_share_a_scale(scaling, amax):
    x = -np.arange(1.0, 10).reshape(3, 3)
    q, scale = quantize(x, None, "float8_e4m3fn", "float32", scaling, 2)
    agrees(scale, np.array(amax) / 448)
    agrees(dequantize(q, scale, scaling, 2), x)


def test_mxfp4_rounds_the_exponent_down_and_saturates():
    x = np.array([[4, 1], [3.9, 1], [-7.5, 1], [0, 0], [2.0**-130, 0]])
    q, scale = quantize(x, None, "float4_e2m1fn", "float8_e8m0fnu", "group", 32)
    assert np.log2(scale).ravel().tolist() == [0, -1, 0, -127, -127]
    assert q.tolist() == [[4, 1], [6, 2], [-6, 1], [0, 0], [0.125, 0]]


@pytest.mark.parametrize(
    ("scales", "is_right"),
    [
        ([2, 0], True),
        ([2.0000002, 1e-10], True),
        ([2.00001, 1], False),
        ([NAN, 1], False),
        ([2, NAN], False),
        ([2, INF], False),
        ([2, -1], False),
    ],
)
def test_only_a_row_of_zeros_has_a_free_scale(scales, is_right):
    x = np.array([[254.0, 1], [0, 0]])
    _, want = quantize(x, None, "int8", "float32", "row", 32)
    assert (wrong_scales(np.array(scales, float)[:, None], want, x, "row", 32) == "") == is_right
