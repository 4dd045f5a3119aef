"""Ops that pick by index, with `jnp.take` and `take_along_axis`."""

from typing import Any

from jax import Array, nn
from jax import numpy as jnp

from opcheck import Ragged
from opcheck.backends.jax.kernels import kernel
from opcheck.backends.jax.kernels.arguments import (
    require_ragged,
    require_shape,
    screen_indices,
    widened,
)
from opcheck.backends.jax.kernels.segments import pooled
from opcheck.tensors.ragged import values_of


def _rows_exist(weight: Any, indices: Any, **_: Any) -> None:
    screen_indices(values_of(indices), len(weight))


def _classes_exist(logits: Any, target: Any, ignore_index: int, **_: Any) -> None:
    screen_indices(target[target != ignore_index], logits.shape[-1])


@kernel("embedding", screen=_rows_exist)
def embedding(weight: Array, indices: Array) -> Array:
    return jnp.take(weight, indices, axis=0)


@kernel("embedding_bag", screen=_rows_exist)
def embedding_bag(weight: Array, indices: Ragged[Array], mode: str) -> Array:
    require_ragged("indices", indices)
    rows = jnp.take(widened(weight), indices.values, axis=0)
    return pooled(Ragged(rows, indices.offsets), mode, 0).astype(weight.dtype)


@kernel("cross_entropy", screen=_classes_exist)
def cross_entropy(
    logits: Array, target: Array, ignore_index: int, label_smoothing: float, reduction: str
) -> Array:
    require_shape("target", target, len(logits))
    kept, log_p = target != ignore_index, nn.log_softmax(widened(logits))
    loss = -jnp.take_along_axis(log_p, jnp.where(kept, target, 0)[:, None], 1)[:, 0]
    if label_smoothing:
        loss = (1 - label_smoothing) * loss - label_smoothing * log_p.mean(1)
    loss = jnp.where(kept, loss, 0)
    if reduction != "none":
        loss = {"sum": jnp.sum, "mean": jnp.mean}[reduction](loss, where=kept)
    return loss.astype(logits.dtype)
