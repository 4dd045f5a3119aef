"""embedding and embedding_bag. `sparse` says only how the gradient is stored."""

from torch import Tensor

from opcheck.record.translation import Call, drawn, require, translates

_MODES = ("sum", "mean", "max")


@translates("embedding")
def embedding(weight: Tensor, indices: Tensor, padding_idx: int, sparse: bool) -> Call:
    padding = None if padding_idx < 0 else padding_idx
    if padding is None or not weight.requires_grad:
        return Call("embedding", weight=weight, indices=indices)
    # Random indices would seldom name the padding row, and its gradient would be 0 anyway.
    is_padded = indices.numel() > 1
    rows = drawn(indices, set=[{"at": "last", "value": padding}]) if is_padded else indices
    return Call("embedding", weight=weight, indices=rows, padding_idx=padding)


@translates("_embedding_bag", "_embedding_bag_forward_only")
def embedding_bag(
    weight: Tensor,
    indices: Tensor,
    offsets: Tensor,
    mode: int,
    sparse: bool,
    per_sample_weights: Tensor | None,
    include_last_offset: bool,
    padding_idx: int,
) -> Call:
    require(not offsets.is_meta and indices.ndim == 1, "its bags are not known")
    bounds = offsets.tolist() + ([] if include_last_offset else [len(indices)])
    used = slice(bounds[-1])
    return Call(
        "embedding_bag",
        weight=weight,
        indices=drawn(indices[used], lod={"offsets": [bounds]}),
        per_sample_weights=None if per_sample_weights is None else per_sample_weights[used],
        mode=_MODES[mode],
        padding_idx=None if padding_idx < 0 else padding_idx,
    )
