"""The views that models hand to kernels, which the `strides` check tries."""

from functools import lru_cache

from opcheck.tensors.view import View, packed_strides

MODEL_VIEWS = ("cache-prefix", "fused-slice", "heads-transposed", "matrix-transposed")
_SPARE_ROWS = 8


@lru_cache(maxsize=1024)
def model_view(shape: tuple[int, ...], name: str) -> View | None:
    """None where a tensor of this shape has no such view, or the view is contiguous."""
    rank = len(shape)
    if not all(shape) or rank < (1 if name == "fused-slice" else 3):
        return None
    axes, offset = list(range(rank)), 0
    swapped = [*axes[:-3], rank - 2, rank - 3, rank - 1]
    if name == "cache-prefix":  # cache[..., :L, :]
        strides = packed_strides((*shape[:-2], shape[-2] + _SPARE_ROWS, shape[-1]))
    elif name == "heads-transposed":  # [B, S, H, E].transpose(1, 2)
        strides = packed_strides(shape, swapped)
    elif name == "matrix-transposed":  # k.transpose(-1, -2)
        strides = packed_strides(shape, [*axes[:-2], rank - 1, rank - 2])
    else:  # the middle third of [T, 3 * D], or of [B, S, 3, H, E] with the heads transposed
        order = swapped if rank > 3 else axes
        strides, inner = packed_strides(shape, order), 2 if rank > 3 else 1
        offset = strides[order[-inner]] * shape[order[-inner]]
        for axis in order[:-inner]:
            strides[axis] *= 3
    plain = packed_strides(shape)
    is_plain = all(strides[axis] == plain[axis] for axis in axes if shape[axis] > 1)
    return None if is_plain and not offset else View(tuple(strides), offset)
