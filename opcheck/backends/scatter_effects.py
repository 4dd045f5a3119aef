"""What a scatter does that adds in a half type, for the known faults of several frameworks."""

import numpy as np

from opcheck.backends.fault_effects import Tensors
from opcheck.backends.index_keys import Key
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.dtypes import cast, widen
from opcheck.tensors.ragged import Array


def half_scatter(tensor: str, start: Array, key: Key, terms: Array, dtype: str) -> Effects:
    """The terms are added in order, with a rounding after each."""
    total = cast(np.atleast_1d(start), dtype)
    np.add.at(total, key, cast(terms, dtype))
    yield Wrong(tensor, values=widen(total).reshape(start.shape))
    yield Workaround(dtype="float64")


def half_gather_gradient(x: Array, key: Key, cotangents: Tensors, dtype: str) -> Effects:
    yield from half_scatter("grad x", np.zeros(x.shape), key, cotangents["out"], dtype)
