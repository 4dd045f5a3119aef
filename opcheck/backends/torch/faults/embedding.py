"""Faults of torch's embedding and embedding_bag."""

import numpy as np

from opcheck.backends.fault_conditions import repeats_often
from opcheck.backends.torch.faults import SEEN, known_fault
from opcheck.tensors.ragged import Array, Ragged


@known_fault(
    "embedding",
    reason="embedding adds up the gradient of a repeated row in the half type, and loses terms",
    seen=SEEN,
    checks=["grad"],
    dtypes=["float16", "bfloat16"],
    message="allowed",
)
def half_accumulator(indices: Array) -> bool:
    """
    weight = torch.ones(1, 1, dtype=torch.bfloat16, requires_grad=True)
    functional.embedding(torch.zeros(4096, dtype=torch.long), weight).sum().backward()
    weight.grad  # 256; 2048 in float16
    """
    return repeats_often(indices)


@known_fault(
    "embedding_bag",
    reason="embedding_bag adds up the gradient of a repeated row in the half type, and loses terms",
    seen=SEEN,
    checks=["grad"],
    dtypes=["float16", "bfloat16"],
    message="allowed",
)
def half_accumulator_over_bags(indices: Ragged[Array]) -> bool:
    """
    weight = torch.ones(1, 1, dtype=torch.bfloat16, requires_grad=True)
    functional.embedding_bag(torch.zeros(4096, 1, dtype=torch.long), weight).sum().backward()
    weight.grad  # 256; 2048 in float16
    """
    return repeats_often(indices.values)


@known_fault(
    "embedding_bag",
    reason="the maximum of a bag drops a NaN, unless it comes first",
    seen=SEEN,
    checks=["output"],
    message="(?i)want +nan",
)
def nan_after_the_first_row(weight: Array, indices: Ragged[Array], mode: str) -> bool:
    """
    weight = torch.tensor([[1.0], [torch.nan]])
    functional.embedding_bag(torch.tensor([[0, 1], [1, 0]]), weight, mode="max")  # 1, NaN
    """
    return mode == "max" and any(np.isnan(weight[bag[1:]]).any() for bag in indices.sequences())
