"""TF32 and sums in a half type are off for a kernel, whichever way they were turned on."""

import pytest
import torch

import opcheck
from opcheck.backends.torch.precision import full_precision

WAYS = [
    "pass",
    "backends.fp32_precision = 'tf32'",
    "backends.fp32_precision = 'ieee'",
    "backends.cuda.matmul.fp32_precision = 'tf32'",
    "backends.cudnn.fp32_precision = 'tf32'",
    "backends.cudnn.conv.fp32_precision = 'ieee'",
    "backends.mkldnn.conv.fp32_precision = 'bf16'",
    "backends.cuda.matmul.allow_tf32 = True; backends.cudnn.allow_tf32 = False",
    "set_float32_matmul_precision('medium')",
    "backends.cuda.matmul.allow_fp16_accumulation = True",
    "backends.cuda.matmul.allow_bf16_reduced_precision_reduction = (False, False)",
    "backends.cuda.allow_fp16_bf16_reduction_math_sdp(True)",
]
FULL = {
    **{
        f"backends.{place}.fp32_precision": "ieee"
        for place in ("cuda.matmul", "cudnn.conv", "cudnn.rnn", "mkldnn.matmul", "mkldnn.conv")
    },
    "backends.fp32_precision": "ieee",
    "get_float32_matmul_precision()": "highest",
    "backends.cudnn.allow_tf32": False,
    "backends.cuda.matmul.allow_tf32": False,
    "backends.cuda.matmul.allow_fp16_accumulation": False,
    "backends.cuda.matmul.allow_fp16_reduced_precision_reduction": False,
    "backends.cuda.matmul.allow_bf16_reduced_precision_reduction": False,
    "backends.cuda.matmul.allow_bf16_reduced_precision_reduction_split_k": True,
    "backends.cuda.fp16_bf16_reduction_math_sdp_allowed()": False,
}


def read(switch):
    try:
        return eval(switch, vars(torch))
    except RuntimeError:
        return "the older and newer switches disagree"


def switches():
    return {switch: read(switch) for switch in FULL}


@pytest.fixture(params=WAYS)
def turned_on(request):
    with full_precision():
        torch.backends.fp32_precision = "none"  # with the next two lines, torch's defaults
        torch.backends.cudnn.allow_tf32 = True
        torch.backends.cuda.matmul.allow_fp16_reduced_precision_reduction = True
        exec(request.param, dict(vars(torch)))
        yield


def test_a_started_backend_computes_in_full_precision(turned_on):
    opcheck.TorchBackend("mine").start()
    assert switches() == FULL


def test_the_callers_switches_come_back_even_after_an_exception(turned_on):
    before = switches()
    with pytest.raises(KeyError), full_precision():
        assert switches() == FULL
        torch.set_float32_matmul_precision("high")
        raise KeyError
    assert switches() == before


def test_a_setup_may_turn_tf32_on_again():
    with full_precision():
        opcheck.TorchBackend("mine", setup=lambda: torch.backends.set_flags("tf32")).start()
        assert torch.backends.cuda.matmul.fp32_precision == "tf32"
