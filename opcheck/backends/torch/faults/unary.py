"""Faults of torch's functions of one tensor."""

import numpy as np

from opcheck.backends.torch.faults import known_fault
from opcheck.faults import Effects, Wrong
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array

_EARLY = "is infinite wherever exp(abs(x)) is, though half of that may fit"


@known_fault("cosh", reason=f"in vector code, cosh {_EARLY}", checks=["output"])
@known_fault("sinh", reason=f"in vector code, sinh {_EARLY}", checks=["output"])
def early_overflow(x: Array, outputs: dict[str, Array], dtype: str) -> Effects:
    """
    torch.cosh(torch.tensor([89.0])) / 1e38  # 2.24
    torch.cosh(torch.full([64], 89.0))  # inf
    torch.sinh(torch.full([64], 89.0))  # inf
    """
    limit = np.log(FLOATS["float64" if dtype == "float64" else "float32"].largest)
    if (is_beyond := np.abs(x) > limit).any():
        yield Wrong("out", is_beyond & np.isinf(outputs["out"]) & (np.abs(x) < limit + np.log(2)))
