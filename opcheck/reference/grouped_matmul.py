"""A matrix product with one matrix per sequence."""

import numpy as np

from opcheck.reference.sequences import join
from opcheck.tensors.ragged import Array, Ragged


def grouped_matmul(x: Ragged[Array], weight: Array) -> Ragged[Array]:
    """Sequence n times weight[n]."""
    products = list(map(np.matmul, x.sequences(), weight))
    return Ragged(join(products, np.empty((len(x.values), weight.shape[2]))), x.offsets)
