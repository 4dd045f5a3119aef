"""isin."""

import torch
from torch import Tensor

from opcheck.record.translation import Call, translates


@translates("isin")
def isin(
    assume_unique: bool,
    invert: bool,
    elements: Tensor | None = None,
    test_elements: Tensor | None = None,
    element: float = 0,
    test_element: float = 0,
) -> Call:
    """`assume_unique` only allows a quicker algorithm."""
    x = element if elements is None else elements
    tests = test_element if test_elements is None else test_elements
    call = Call("isin", x=x, test_elements=tests, invert=invert)
    return call.under(torch.result_type(x, tests))
