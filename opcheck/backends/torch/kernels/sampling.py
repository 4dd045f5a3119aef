"""The kernel of `top_p_filter`. It drops tokens from the least likely one upwards."""

import math

from torch import Tensor

from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import require_shape, widened


@kernel("top_p_filter", mixed=True)
def top_p_filter(logits: Tensor, top_p: Tensor) -> Tensor:
    require_shape("top_p", top_p, len(logits))
    ascending, tokens = widened(logits).sort(stable=True)
    is_dropped = ascending.softmax(1).cumsum(1) <= 1 - widened(top_p)[:, None]
    is_dropped[:, -1] = False
    return logits.masked_fill(is_dropped.scatter(1, tokens, is_dropped), -math.inf)
