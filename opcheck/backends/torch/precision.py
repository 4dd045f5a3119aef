"""torch's global switches that trade precision for speed: TF32, and sums in a half type.

torch has an older and a newer set of switches for TF32, and raises an error when one is read while
the two disagree. So both are always set.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

# Parents come first: a switch that is "none" follows its parent. Not all have a public name.
_FLOAT32 = [
    ("generic", "all"),
    *((library, op) for library in ("cuda", "mkldnn") for op in ("all", "matmul", "conv", "rnn")),
]
_HALF_SUMS = ("allow_fp16_reduced_precision_reduction", "allow_bf16_reduced_precision_reduction")


def use_full_precision() -> None:
    torch.set_float32_matmul_precision("highest")
    torch._C._set_cudnn_allow_tf32(False)
    _set_ieee()
    for name in (*_HALF_SUMS, "allow_fp16_accumulation"):
        setattr(torch.backends.cuda.matmul, name, False)
    torch.backends.cuda.allow_fp16_bf16_reduction_math_sdp(False)


@contextmanager
def full_precision() -> Iterator[None]:
    """For a process that is not opcheck's own: afterwards every switch reads as it did before."""
    cuda = torch.backends.cuda
    newer = {key: torch._C._get_fp32_precision_getter(*key) for key in _FLOAT32}
    sums = {n: (getattr(cuda.matmul, n), getattr(cuda.matmul, f"{n}_split_k")) for n in _HALF_SUMS}
    accumulation = cuda.matmul.allow_fp16_accumulation
    attention = cuda.fp16_bf16_reduction_math_sdp_allowed()
    _set_ieee()  # which makes the older switches readable
    matmul, cudnn = torch.get_float32_matmul_precision(), _cudnn_allows_tf32()
    try:
        use_full_precision()
        yield
    finally:
        torch.set_float32_matmul_precision(matmul)
        torch._C._set_cudnn_allow_tf32(cudnn)
        for key, precision in newer.items():
            torch._C._set_fp32_precision_setter(*key, "none")
            if torch._C._get_fp32_precision_getter(*key) != precision:
                torch._C._set_fp32_precision_setter(*key, precision)
        for name, allowed in sums.items():
            setattr(cuda.matmul, name, allowed)
        cuda.matmul.allow_fp16_accumulation = accumulation
        cuda.allow_fp16_bf16_reduction_math_sdp(attention)


def _set_ieee() -> None:
    """Through the root alone, so that a `setup` can still turn TF32 on in any of torch's ways."""
    for key in _FLOAT32:
        torch._C._set_fp32_precision_setter(*key, "ieee" if key == _FLOAT32[0] else "none")


def _cudnn_allows_tf32() -> bool:
    try:
        return torch._C._get_cudnn_allow_tf32()
    except RuntimeError:  # it disagrees with the newer switches, which are off
        return True
