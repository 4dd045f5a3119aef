"""Whether the default cases catch each planted fault, and pass its correct twin."""

from functools import partial

import numpy as np

import opcheck
from benchmarks.figures import Figure
from benchmarks.serving import paged, quantized, training
from opcheck.results import Result

# For each op: the module of its kernel, and each fault with a case that is written to catch it.
FAULTS = {
    "paged_attention": (
        paged,
        {
            "reads one slot past the length": "decode[causal=true]",
            "loads one value past the length": "decode[causal=true]",
            "multiplies unused values by 0": "shared_prefix",
            "adds -inf to unused scores": "shared_prefix",
        },
    ),
    "kv_cache_append": (
        paged,
        {
            "clears the next slot": "ends_of_pages",
            "writes one element into the next slot": "ends_of_pages",
            "writes slot -1": "only_padding",
            "fp8 does not saturate": "saturation",
        },
    ),
    "merge_attention_states": (
        paged,
        {"rounds its float32 output through bfloat16": "one_is_empty"},
    ),
    "quantized_matmul": (
        quantized,
        {
            "drops a partial group": "partial_last_group_symmetric",
            "gives a partial group the scale before it": "partial_last_group_symmetric",
            "drops the columns past a multiple of 128": "partial_last_tile",
            "reads the scales transposed": "square_scales",
        },
    ),
    "scaled_matmul": (
        quantized,
        {
            "applies row scales to columns": "square_int8",
            "transposes the block scales": "square_blocks",
        },
    ),
    "quantize": (
        quantized,
        {
            "fp8 does not saturate": "saturation[quant_dtype=float8",
            "applies row scales to columns": "square_dynamic",
        },
    ),
    "matmul": (training, {"rounds its float32 output through bfloat16": "edge[out_dtype=float32]"}),
    "adamw": (
        training,
        {
            "has no bias correction": "small_step",
            "corrects only the first moment": "small_step",
            "decays after the step": "order_of_decay",
        },
    ),
    "add_rms_norm": (
        training,
        {"overwrites the upstream gradient before it has read it": "zero_weight"},
    ),
    "causal_conv1d_with_state": (
        training,
        {
            "shifts the state's gradient for a short chunk": "chunk_of_two",
            "does not shift what a short chunk passes on": "chunk_of_one",
        },
    ),
}


def results_of(op: str, fault: str | None, case: str = "") -> list[Result]:
    """In bfloat16, whose allowance is the widest, on the default cases whose ids hold `case`."""
    module, _ = FAULTS[op]
    backend = opcheck.Backend("planted")
    backend.kernel(op, mixed=True)(partial(getattr(module, op), fault))
    if vjp := getattr(module, f"{op}_vjp", None):
        overwrites = ["cotangents"] if op == "add_rms_norm" else []
        backend.vjp(op, overwrites=overwrites)(partial(vjp, fault))
    with np.errstate(all="ignore"):
        report = opcheck.check(
            backend, op, dtypes=["bfloat16"], k=case or None, raise_exception=False
        )
    return [each for each in report.results if each.status != "unsupported"]


def measure(tiny: bool) -> list[Figure]:
    """A tiny run has one op, and one case for its fault."""
    caught, twins = [], []
    ops, case = (["merge_attention_states"], "one_is_empty") if tiny else (FAULTS, "")
    for op in ops:
        for fault in FAULTS[op][1]:
            caught.append(any(each.status == "fail" for each in results_of(op, fault, case)))
        twins += results_of(op, None, case)
    alarms = sum(each.status in ("fail", "error") for each in twins)
    text = f"{sum(caught)} of {len(caught)}, with {alarms} false alarms in {len(twins):,} results"
    return [Figure("Faults of training and serving kernels caught", text)]
