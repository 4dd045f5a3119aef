"""Faults of torch's matrix product, in every op that hands it a tensor as it is."""

from typing import Any

import numpy as np

from opcheck.backends.torch.faults import SEEN_WITH_AMX, known_fault
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.keys import flatten
from opcheck.tensors.ragged import values_of


def past_an_odd_row(outputs: dict[str, Any], **arguments: Any) -> Effects:
    """The element after a row may be the first of the next row, or lie in a gap of a view.

    a = torch.ones(64, 34, dtype=torch.bfloat16).index_fill(1, torch.tensor(33), torch.nan)
    (a[:, :33] @ torch.ones(33, 32, dtype=torch.bfloat16))[0, 0]  # NaN; right: 33
    """
    inputs, results = _arrays(arguments), _arrays(outputs)
    if any(size % 2 for each in inputs + results for size in each.shape):
        yield from (Wrong(name, values=np.nan) for name in (*outputs, "grad"))
        is_finite = all(np.isfinite(each).all() for each in inputs)
        yield Workaround() if is_finite else Workaround(dtype="float64")


def _arrays(arguments: dict[str, Any]) -> list[Any]:
    found = map(values_of, flatten(arguments).values())
    return [each for each in found if isinstance(each, np.ndarray)]


for _op in (
    "matmul",
    "linear",
    "addmm",
    "baddbmm",
    "grouped_matmul",
    "stacked_gru",
    "stacked_lstm",
):
    known_fault(
        _op,
        reason="oneDNN's bfloat16 product reads one element past a row of odd length, "
        "and gives NaN if that is not finite",
        seen=SEEN_WITH_AMX,
        dtypes=["bfloat16"],
    )(past_an_odd_row)
