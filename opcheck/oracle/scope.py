"""A case's values, as the expressions of its spec see them."""

from collections.abc import Mapping
from typing import Any

from opcheck.cases.case import Case
from opcheck.expr.functions import TensorLike
from opcheck.oracle.allowance import finite
from opcheck.spec.tensor_dtype import T
from opcheck.tensors.dtypes import is_float
from opcheck.tensors.keys import nest
from opcheck.tensors.ragged import Array, Tensor, offsets_of, values_of


class _Finite(TensorLike):
    """With 0 for NaN and infinity."""

    is_written = True

    def __init__(self, tensor: Tensor, dtype: str) -> None:
        self._tensor, self._dtype = tensor, dtype

    @property
    def dtype(self) -> str:
        return self._dtype

    @property
    def shape(self) -> tuple[int, ...]:
        return values_of(self._tensor).shape

    @property
    def offsets(self) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(level.tolist()) for level in offsets_of(self._tensor))

    @property
    def values(self) -> Array:
        return finite(values) if is_float(values := values_of(self._tensor)) else values


def scope_at(case: Case, tensors: Mapping[str, Tensor]) -> dict[str, Any]:
    dtypes = {key: info.dtype for key, info in case.input_infos.items()}
    named = nest({key: _Finite(t, dtypes.get(key) or T) for key, t in tensors.items()})
    return dict.fromkeys(case.spec.inputs) | case.sizes | case.constants | named
