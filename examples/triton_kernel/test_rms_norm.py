"""Run this with pytest. Without a GPU, set TRITON_INTERPRET=1."""

import torch

import opcheck

from .rms_norm import rms_norm

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def llama_rms_norm(x, weight, eps):
    wide = x.to(torch.float32)
    normed = wide * torch.rsqrt(wide.pow(2).mean(-1, keepdim=True) + eps)
    return weight * normed.to(x.dtype)


def arguments():
    torch.manual_seed(0)
    x = 0.1 * torch.randn(16, 32, device=DEVICE)
    return x.requires_grad_(), torch.randn(32, device=DEVICE, requires_grad=True)


def test_on_one_size():
    dtypes = ["float32", "float16"]
    opcheck.compare(rms_norm, llama_rms_norm, arguments(), {"eps": 1e-6}, dtypes=dtypes)


def test_on_edge_sizes():
    small = {} if DEVICE == "cuda" else {"k": "edge[D="}  # the interpreter is too slow for the rest
    opcheck.compare(
        rms_norm, llama_rms_norm, arguments(), {"eps": 1e-6}, shapes=["N D", "D"], **small
    )
