"""Looking rows up in a table, by torch's embedding and embedding_bag."""

from torch import Tensor
from torch.nn import functional

from opcheck import Ragged
from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import require, require_ragged


def require_indices(indices: Tensor, count: int, least: int = 0) -> None:
    """On a GPU, torch refuses an index by an assertion that ends all use of the device."""
    if not indices.is_cpu:
        is_inside = (indices >= least) & (indices < count)
        require(is_inside.all(), f"an index is outside {least} .. {count - 1}")


@kernel("embedding")
def embedding(weight: Tensor, indices: Tensor, padding_idx: int | None = None) -> Tensor:
    require_indices(indices, len(weight))
    return functional.embedding(indices, weight, padding_idx)


@kernel("embedding_bag")
def embedding_bag(
    weight: Tensor,
    indices: Ragged[Tensor],
    mode: str,
    per_sample_weights: Ragged[Tensor] | None = None,
    padding_idx: int | None = None,
) -> Tensor:
    require_ragged("indices", indices)
    require_indices(indices.values, len(weight))
    return functional.embedding_bag(
        indices.values,
        weight,
        indices.offsets[0][:-1],
        mode=mode,
        per_sample_weights=None if per_sample_weights is None else per_sample_weights.values,
        padding_idx=padding_idx,
    )
