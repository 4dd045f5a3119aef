"""Reading and writing the elements that indices or masks name.

Each op first works out `places`: the positions that it names in the flattened x.
"""

from types import NotImplementedType

import numpy as np

from opcheck.reference.sorting import is_same
from opcheck.tensors.ragged import Array

Axes = list[int] | None
Judged = Array | NotImplementedType
_COMBINE = {
    "sum": np.add,
    "mean": np.add,
    "prod": np.multiply,
    "amax": np.maximum,
    "amin": np.minimum,
}


def _positions(x: Array) -> Array:
    return np.arange(x.size).reshape(x.shape)


def _by_element(x: Array, index: Array, axis: int) -> Array:
    """Each element of the index replaces its own position along the axis."""
    if not index.size or not x.ndim:
        return index
    coordinates: list[Array] = list(np.indices(np.atleast_1d(index).shape, sparse=True))
    coordinates[axis] = index
    return np.asarray(np.ravel_multi_index(tuple(coordinates), x.shape))


def _by_slice(x: Array, index: Array, axis: int) -> Array:
    return _positions(x).take(index.ravel(), axis) if x.ndim else _positions(x)


def _by_list(x: Array, indices: list[Array], axes: Axes) -> Array:
    key: list[Array | slice] = []
    taken = 0
    for axis, each in zip(axes or range(len(indices)), indices, strict=True):
        key += [*[slice(None)] * (axis - taken), each]
        taken = axis + (each.ndim if each.dtype == bool else 1)
    return np.asarray(_positions(x)[tuple(key)])


def _read(x: Array, places: Array) -> Array:
    return x.ravel()[places]


def _written(x: Array, places: Array, values: Array) -> Array:
    out = x.flatten()
    out[places] = values
    return out.reshape(x.shape)


def _combined(combine: np.ufunc, x: Array, places: Array, values: Array) -> Array:
    out = x.flatten()
    combine.at(out, places.ravel(), np.broadcast_to(values, places.shape).ravel())
    return out.reshape(x.shape)


def _counts(x: Array, places: Array) -> Array:
    return np.bincount(places.ravel(), minlength=x.size).reshape(x.shape)


def _used(src: Array, index: Array) -> Array:
    """The corner of src that has the shape of the index."""
    if not index.size:
        return np.empty(index.shape, src.dtype)
    return np.atleast_1d(src)[tuple(map(slice, np.atleast_1d(index).shape))].reshape(index.shape)


def _as_element(value: float | None, x: Array) -> Array:
    return np.asarray(value).astype(x.dtype)


def gather(x: Array, index: Array, axis: int) -> Array:
    return _read(x, _by_element(x, index, axis))


def scatter(x: Array, index: Array, src: Array | None, axis: int, value: float | None) -> Array:
    values = _as_element(value, x) if src is None else _used(src, index)
    return _written(x, _by_element(x, index, axis), values)


def scatter_add(x: Array, index: Array, src: Array, axis: int) -> Array:
    return _combined(np.add, x, _by_element(x, index, axis), _used(src, index))


def scatter_reduce(
    x: Array, index: Array, src: Array, axis: int, reduce: str, include_self: bool
) -> Array:
    places, values = _by_element(x, index, axis), _used(src, index)
    if not include_self:
        # A start that changes nothing. For a maximum or a minimum, any of its terms is one.
        neutral = {"sum": 0, "mean": 0, "prod": 1}.get(reduce)
        x = _written(x, places, values if neutral is None else _as_element(neutral, x))
    out = _combined(_COMBINE[reduce], x, places, values)
    if reduce != "mean":
        return out
    terms = np.maximum(_counts(x, places) + include_self, 1)
    return out / terms if x.dtype == np.float64 else (out // terms).astype(x.dtype)


def index_select(x: Array, index: Array, axis: int) -> Array:
    return _read(x, _by_slice(x, index, axis))


def index_copy(x: Array, index: Array, source: Array, axis: int) -> Array:
    return _written(x, _by_slice(x, index, axis), source)


def index_add(x: Array, index: Array, source: Array, axis: int, alpha: float) -> Array:
    return _combined(np.add, x, _by_slice(x, index, axis), _as_element(alpha, x) * source)


def index(x: Array, indices: list[Array], axes: Axes) -> Array:
    return _read(x, _by_list(x, indices, axes))


def index_put(x: Array, indices: list[Array], values: Array, axes: Axes, accumulate: bool) -> Array:
    places = _by_list(x, indices, axes)
    return _combined(np.add, x, places, values) if accumulate else _written(x, places, values)


def masked_fill(x: Array, mask: Array, fill: Array | None, value: float | None) -> Array:
    return np.where(mask, _as_element(value, x) if fill is None else fill, x)


def masked_scatter(x: Array, mask: Array, source: Array) -> Array:
    x, mask = np.broadcast_arrays(x, mask)
    places = np.flatnonzero(mask)
    return _written(x, places, source.ravel()[: places.size])


def masked_select(x: Array, mask: Array) -> Array:
    x, mask = np.broadcast_arrays(x, mask)
    return x[mask]


def nonzero(x: Array) -> Array:
    return np.argwhere(x != 0)


# Where several values are written to one place, any of them may stay. Which of them gets the
# gradient is then open too.


def _any_writer(got: Array, want: Array, places: Array, values: Array) -> Judged:
    if not (_counts(want, places) > 1).any():
        return NotImplemented
    is_right = is_same(got, want).flatten()
    is_right[places[is_same(_read(got, places), values)]] = True
    return is_right.reshape(got.shape)


def _written_once(x: Array, places: Array) -> Array:
    return np.where(_counts(x, places) > 1, np.nan, 1.0)


def scatter_is_right(got: Array, want: Array, index: Array, src: Array | None, axis: int) -> Judged:
    if src is None:
        return NotImplemented
    return _any_writer(got, want, _by_element(want, index, axis), _used(src, index))


def scatter_gradient_scale(x: Array, index: Array, src: Array | None, axis: int) -> Array | float:
    return 1.0 if src is None else _written_once(x, _by_element(x, index, axis))


def index_copy_is_right(got: Array, want: Array, index: Array, source: Array, axis: int) -> Judged:
    return _any_writer(got, want, _by_slice(want, index, axis), source)


def index_copy_gradient_scale(x: Array, index: Array, axis: int) -> Array:
    return _written_once(x, _by_slice(x, index, axis))


def index_put_is_right(
    got: Array, want: Array, indices: list[Array], values: Array, axes: Axes, accumulate: bool
) -> Judged:
    if accumulate:
        return NotImplemented
    return _any_writer(got, want, _by_list(want, indices, axes), values)


def index_put_gradient_scale(
    x: Array, indices: list[Array], axes: Axes, accumulate: bool
) -> Array | float:
    return 1.0 if accumulate else _written_once(x, _by_list(x, indices, axes))
