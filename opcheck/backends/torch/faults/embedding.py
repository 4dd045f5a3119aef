"""Faults of torch's embedding and embedding_bag."""

import numpy as np

from opcheck.backends.fault_effects import (
    Tensors,
    dropped_nan,
    half_embedding_gradient,
    unordered_half_sum,
)
from opcheck.backends.torch.faults import known_fault
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array, Ragged


@known_fault(
    "embedding",
    reason="embedding adds up the gradient of a repeated row in the half type, and loses terms",
    checks=["grad"],
    dtypes=["float16", "bfloat16"],
)
def half_accumulator(
    weight: Array, indices: Array, padding_idx: int | None, cotangents: Tensors, dtype: str
) -> Effects:
    """
    weight = torch.ones(1, 1, dtype=torch.bfloat16, requires_grad=True)
    functional.embedding(torch.zeros(4096, dtype=torch.long), weight).sum().backward()
    weight.grad  # 256; 2048 in float16
    """
    pull = cotangents["out"] * np.asarray(indices != padding_idx)[..., None]
    yield from half_embedding_gradient(weight, indices, {"out": pull}, dtype)


@known_fault(
    "embedding_bag",
    reason="embedding_bag adds up the gradient of a repeated row in the half type, and loses terms",
    checks=["grad"],
    dtypes=["float16", "bfloat16"],
)
def half_accumulator_over_bags(
    weight: Array,
    indices: Ragged[Array],
    per_sample_weights: Ragged[Array] | None,
    mode: str,
    padding_idx: int | None,
    cotangents: Tensors,
    dtype: str,
) -> Effects:
    """
    weight = torch.ones(1, 1, dtype=torch.bfloat16, requires_grad=True)
    functional.embedding_bag(torch.zeros(4096, 1, dtype=torch.long), weight).sum().backward()
    weight.grad  # 256; 2048 in float16
    """
    factors = (
        np.ones(len(indices.values)) if per_sample_weights is None else per_sample_weights.values
    )
    kept = np.flatnonzero(indices.values != padding_idx)
    indices = Ragged(indices.values[kept], [np.searchsorted(kept, indices.offsets[0])])
    rows, lengths, pull = indices.values, indices.lengths[0], cotangents["out"]
    terms = np.repeat(pull / lengths[:, None] if mode == "mean" else pull, lengths, 0)
    terms = terms * factors[kept, None]
    if mode == "max":
        is_first = [
            np.arange(len(bag))[:, None] == weight[bag].argmax(0)
            for bag in indices.sequences()
            if len(bag)
        ]
        terms = terms * np.concatenate(is_first)
    yield from unordered_half_sum("grad weight", len(weight), rows, terms, dtype)


@known_fault(
    "embedding_bag",
    reason="the maximum of a bag drops a NaN, unless it comes first",
    checks=["output"],
    evidence="Torch documents this mode as an embedding followed by torch.max, which keeps a NaN.",
)
def nan_after_the_first_row(weight: Array, mode: str, outputs: Tensors, dtype: str) -> Effects:
    """
    weight = torch.tensor([[1.0], [torch.nan]])
    functional.embedding_bag(torch.tensor([[0, 1], [1, 0]]), weight, mode="max")  # 1, NaN
    """
    if mode == "max":
        yield from dropped_nan(weight, outputs, dtype)


@known_fault(
    "embedding_bag",
    reason="embedding_bag counts a bag's rows in float16, so a mean over very many is 0 or NaN",
    dtypes=["float16"],
)
def long_bag(indices: Ragged[Array], mode: str) -> Effects:
    """
    indices, weight = torch.zeros(1, 70001).long(), torch.ones(1, 1).half()
    functional.embedding_bag(indices, weight, mode="mean")  # NaN; right: 1
    """
    if mode == "mean" and (bags := indices.lengths[0] > FLOATS["float16"].largest).any():
        yield Wrong("out", bags[:, None], values=0)
        yield Wrong("out", bags[:, None], values=np.nan)
        yield Workaround(dtype="float64")
