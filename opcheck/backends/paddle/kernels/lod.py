"""Between a ragged tensor and Paddle's, which carries its LoD inside."""

import numpy as np
from paddle import Tensor

from opcheck import Ragged


def with_lod(tensor: Tensor | Ragged[Tensor]) -> Tensor:
    """A dense tensor passes as it is, so that Paddle is the one to refuse it."""
    if not isinstance(tensor, Ragged):
        return tensor
    values = tensor.values
    values.get_tensor().set_lod([level.tolist() for level in tensor.offsets])
    return values


def from_lod(tensor: Tensor) -> Tensor | Ragged[Tensor]:
    """Under the LoD that the kernel itself gave it."""
    levels = tensor.get_tensor().lod()
    return Ragged(tensor, [np.array(each, np.int64) for each in levels]) if levels else tensor
