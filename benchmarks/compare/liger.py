"""`python -m benchmarks.compare.liger` tries `compare` on Liger, in Triton's interpreter."""

import os

os.environ["TRITON_INTERPRET"] = "1"

import numpy as np
import torch
import triton.language as tl
from liger_kernel.ops import cross_entropy, rms_norm, rope, swiglu
from torch.nn import functional as F
from transformers.models.llama import modeling_llama as llama
from triton.runtime import interpreter

import opcheck

# The interpreter has no libdevice, and leaves a float argument a Python float, with no `.to`.
rms_norm.rsqrt = lambda x: tl.rsqrt(x)
_converted = interpreter._implicit_cvt
interpreter._implicit_cvt = lambda value: (
    tl.tensor(interpreter.TensorHandle(np.float32([value]), tl.float32), tl.float32)
    if isinstance(value, float)
    else _converted(value)
)


def tensor(*shape):
    return torch.randn(shape, requires_grad=True)


def llama_rms_norm(x, weight, eps):
    return torch.func.functional_call(llama.LlamaRMSNorm(len(weight), eps), {"weight": weight}, x)


def liger_rope(q, k, cos, sin):
    return rope.LigerRopeFunction.apply(q, k, cos, sin)


def llama_rope(q, k, cos, sin):
    """Liger reads only the first half of each table, since the second repeats it."""
    cos, sin = (table.chunk(2, -1)[0].repeat(1, 1, 2) for table in (cos, sin))
    return llama.apply_rotary_pos_emb(q, k, cos, sin)


def liger_loss(logits, target):
    return cross_entropy.LigerCrossEntropyFunction.apply(logits, target, None)[0]


def trials():
    """Each with what it has to declare."""
    args = tensor(2, 3, 40), tensor(40), 1e-6
    declared = {"overwrites": ["cotangents"]}
    yield "rms_norm", rms_norm.LigerRMSNormFunction.apply, llama_rms_norm, args, declared

    args = tensor(2, 3, 40), tensor(2, 3, 40)
    declared = {"overwrites": ["a", "b"], "backward_once": True}
    yield "swiglu", swiglu.LigerSiLUMulFunction.apply, lambda a, b: F.silu(a) * b, args, declared

    angles = (torch.arange(3)[None, :, None] * 1e4 ** -torch.linspace(0, 1, 8)).repeat(1, 1, 2)
    q, k = (tensor(2, 3, heads, 16).transpose(1, 2) for heads in (4, 2))
    declared = {"overwrites": ["q", "k", "cotangents"]}
    yield "rope", liger_rope, llama_rope, (q, k, angles.cos(), angles.sin()), declared

    args = tensor(4, 75), torch.tensor([3, -100, 74, 0])
    declared = {"overwrites": ["logits"]}
    yield "cross entropy", liger_loss, F.cross_entropy, args, declared


def main() -> None:
    """Not in bfloat16, whose bits the interpreter adds as if they were integers."""
    torch.manual_seed(0)
    for name, kernel, reference, args, declared in trials():
        for options in ({}, declared | {"dtypes": ["float32", "float16"]}):
            report = opcheck.compare(kernel, reference, args, raise_exception=False, **options)
            print(f"==== {name}, with {options or 'no declaration'}\n{report}\n", flush=True)


if __name__ == "__main__":
    main()
