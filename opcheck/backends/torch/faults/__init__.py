"""Torch's known faults. Each function's docstring shows the fault in plain torch.

The lines import `torch`, and `functional` from `torch.nn`.
"""

from typing import Any

from opcheck.backends.registry import Registry

SEEN = "torch 2.13.0, CPU"
VERSIONS = {"torch": ">=2.11,<2.14"}
# Takes the arguments of `Backend.known_fault`.
known_fault = Registry(__name__, seen=SEEN, versions=VERSIONS, kind="bug")
# oneDNN has other kernels for these instruction sets, and so other faults.
SEEN_WITH_AMX = "torch 2.13.0, a CPU with amx_bf16"
SEEN_WITHOUT_AMX = "torch 2.13.0, a CPU without amx_bf16"
SEEN_WITHOUT_BF16 = "torch 2.13.0, a CPU without avx512_bf16"
SEEN_WITH_FP16 = "torch 2.13.0, a CPU with avx512_fp16"
OVERFLOWS: dict[str, Any] = {
    "dtypes": ["float16"],
    "kind": "documented limit",
    "evidence": "Torch's note on numerical accuracy says that an intermediate result may overflow.",
}
