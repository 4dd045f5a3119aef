"""Ops that move elements."""

from jax import Array, lax
from jax import numpy as jnp

from opcheck.backends.jax.kernels import kernel
from opcheck.interface.backend import Unsupported

Ints = tuple[int, ...]


def _at(x: Array, axis: int, place: int | slice) -> tuple[int | slice, ...]:
    return *[slice(None)] * (axis % x.ndim), place


def _widths(x: Array, pad: Ints) -> list[tuple[int, int]]:
    """torch's amounts start at the last axis, and JAX's at the first."""
    pairs = list(zip(pad[::2], pad[1::2], strict=True))
    return [(0, 0)] * (x.ndim - len(pairs)) + pairs[::-1]


@kernel("clone", calls="jnp.copy")
def clone(x: Array) -> Array:
    return jnp.copy(x)


@kernel("cat", calls="jnp.concatenate")
def cat(xs: list[Array], axis: int) -> Array:
    return jnp.concatenate(xs, axis)


@kernel("stack", calls="jnp.stack")
def stack(xs: list[Array], axis: int) -> Array:
    return jnp.stack(xs, axis)


@kernel("slice", calls="Array.__getitem__")
def take_slice(x: Array, axis: int, start: int | None, end: int | None, step: int) -> Array:
    return x[_at(x, axis, slice(start, end, step))]


@kernel("slice_scatter", calls="Array.at")
def slice_scatter(
    x: Array, src: Array, axis: int, start: int | None, end: int | None, step: int
) -> Array:
    return x.at[_at(x, axis, slice(start, end, step))].set(src)


@kernel("select", calls="Array.__getitem__")
def select(x: Array, axis: int, index: int) -> Array:
    return x[_at(x, axis, index)]


@kernel("select_scatter", calls="Array.at")
def select_scatter(x: Array, src: Array, axis: int, index: int) -> Array:
    return x.at[_at(x, axis, index)].set(src)


@kernel("permute", calls="jnp.transpose")
def permute(x: Array, axes: Ints) -> Array:
    return jnp.transpose(x, axes)


@kernel("expand", calls="jnp.broadcast_to")
def expand(x: Array, size: Ints) -> Array:
    sizes = [x.shape[n - len(size)] if each < 0 else each for n, each in enumerate(size)]
    return jnp.broadcast_to(x, sizes)


@kernel("repeat", calls="jnp.tile")
def repeat(x: Array, repeats: Ints) -> Array:
    return jnp.tile(x, repeats)


@kernel("flip", calls="jnp.flip")
def flip(x: Array, axes: Ints) -> Array:
    return jnp.flip(jnp.atleast_1d(x), axes).reshape(x.shape)


@kernel("roll", calls="jnp.roll")
def roll(x: Array, shifts: Ints, axes: Ints) -> Array:
    return jnp.roll(x, shifts, axes or None)


@kernel("view", calls="jnp.reshape")
def view(x: Array, size: Ints) -> Array:
    return jnp.reshape(x, size)


@kernel("squeeze", calls="jnp.squeeze")
def squeeze(x: Array, axes: Ints | None) -> Array:
    return jnp.squeeze(x, axes and [axis for axis in axes if x.ndim and x.shape[axis] == 1])


@kernel("unsqueeze", calls="jnp.expand_dims")
def unsqueeze(x: Array, axis: int) -> Array:
    return jnp.expand_dims(x, axis)


@kernel("diagonal", calls="jnp.diagonal")
def diagonal(x: Array, offset: int, axis1: int, axis2: int) -> Array:
    return jnp.diagonal(x, offset, axis1, axis2)


@kernel("constant_pad_nd", calls="lax.pad")
def constant_pad_nd(x: Array, pad: Ints, value: float) -> Array:
    return lax.pad(x, jnp.asarray(value).astype(x.dtype), [(*each, 0) for each in _widths(x, pad)])


def _register_pad(op: str, mode: str) -> None:
    @kernel(op, calls="jnp.pad")
    def pad(x: Array, padding: Ints) -> Array:
        if min(padding) < 0:
            raise Unsupported("jnp.pad takes no negative amount")
        return jnp.pad(x, _widths(x, padding), mode)


for _rank in (1, 2, 3):
    _register_pad(f"reflection_pad{_rank}d", "reflect")
    _register_pad(f"replication_pad{_rank}d", "edge")


@kernel("tril", calls="jnp.tril")
def tril(x: Array, diagonal: int) -> Array:
    return jnp.tril(x, diagonal)


@kernel("triu", calls="jnp.triu")
def triu(x: Array, diagonal: int) -> Array:
    return jnp.triu(x, diagonal)
