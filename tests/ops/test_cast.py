"""`opcheck.reference.cast`, against ml_dtypes, NumPy and ONNX's reference."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from onnx import TensorProto

from opcheck.reference.cast import cast, wrong_cast
from opcheck.tensors.dtypes import numpy_dtype
from tests.ops.outside import onnx_reference
from tests.ops.values import INF, NAN

# Every bfloat16 and the tie after it, and every float16 and the tie after it.
_BFLOAT16 = (np.arange(2 * 0x7F80 + 1, dtype=np.uint32) << 15).view(np.float32)
_FLOAT16 = np.arange(0x7C00, dtype=np.uint16).view(np.float16).astype(np.float32)
FLOATS = np.concatenate([_BFLOAT16, _FLOAT16, (_FLOAT16[1:] + _FLOAT16[:-1]) / 2, [65520]])


@pytest.mark.parametrize(
    "to", ["float32", "float16", "bfloat16", "float8_e4m3fn", "float8_e5m2", "float4_e2m1fn"]
)
def test_floats_round_as_in_numpy_and_ml_dtypes(to):
    x = np.concatenate([FLOATS, -FLOATS])
    assert_array_equal(cast(x, to, False), x.astype(numpy_dtype(to)).astype(float))


@pytest.mark.parametrize("saturate", [False, True])
@pytest.mark.parametrize(
    ("to", "code"),
    [("float8_e4m3fn", TensorProto.FLOAT8E4M3FN), ("float8_e5m2", TensorProto.FLOAT8E5M2)],
)
def test_fp8_overflows_as_in_onnxs_cast(to, code, saturate):
    # None is from 61440 to 65535, which ONNX 1.17 rounds into e5m2's NaN and not to infinity.
    x = np.array([448, 460, 470, -1000, 57344, 60000, -70000, 1e9, NAN], np.float32)
    narrow = onnx_reference("Cast", x, to=code, saturate=int(saturate))
    want = onnx_reference("Cast", narrow, to=TensorProto.FLOAT)
    assert_array_equal(cast(x.astype(float), to, saturate), want)


@pytest.mark.parametrize(
    "to", ["int64", "int32", "int16", "int8", "int4", "uint32", "uint16", "uint8", "uint4", "bool"]
)
def test_integers_wrap_and_fractions_go_as_in_numpy(to):
    for x in (
        np.array([0, 7, -9, 300, -70000, 2**40 + 5, -(2**63)]),
        np.array([0, -0.9, 2.5, 7.9]),
    ):
        assert cast(x, to, None).tolist() == x.astype(numpy_dtype(to)).astype(np.int64).tolist()


@pytest.mark.parametrize(
    ("x", "to", "saturate", "right", "wrong"),
    [
        (1 + 2**-8 + 2**-30, "bfloat16", None, [1, 1 + 2**-7], [1 + 2**-6]),
        (1 + 2**-8 + 2**-20, "bfloat16", None, [1 + 2**-7], [1]),
        (1 + 2**-30, "float64", None, [1 + 2**-30], [1]),
        (-1e-9, "float16", None, [-0.0], [0.0]),
        (1e5, "float16", True, [INF], [65504]),
        (500.0, "float8_e4m3fn", None, [448, NAN], [-448]),
        (500.0, "float8_e4m3fn", True, [448], [NAN]),
        (500.0, "float8_e4m3fn", False, [NAN], [448]),
        (3.0, "float8_e8m0fnu", None, [2, 4], [1]),
        (2.9, "float8_e8m0fnu", None, [2], [4]),
        (128.0, "int8", None, [-128, 127, 0], []),
        (127.9, "int8", None, [127], [-128]),
        (128, "int8", None, [-128], [127]),
    ],
)
def test_what_is_left_open(x, to, saturate, right, wrong):
    x = np.array([x])
    want = cast(x, to, saturate)
    verdicts = [wrong_cast(np.array([got]), want, x, to, saturate) == "" for got in right + wrong]
    assert verdicts == [True] * len(right) + [False] * len(wrong)
