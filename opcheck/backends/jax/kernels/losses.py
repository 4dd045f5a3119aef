"""The kernels of `cross_entropy` and `mse_loss`."""

from typing import Any

from jax import Array, nn
from jax import numpy as jnp

from opcheck.backends.jax.kernels import kernel
from opcheck.backends.jax.kernels.arguments import require_shape, screen_indices, widened


def _classes_exist(logits: Any, target: Any, ignore_index: int, **_: Any) -> None:
    screen_indices(target[target != ignore_index], logits.shape[-1])


@kernel("cross_entropy", calls="nn.log_softmax, jnp.take_along_axis", screen=_classes_exist)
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


@kernel("mse_loss", calls="jnp.square")
def mse_loss(x: Array, target: Array, reduction: str) -> Array:
    loss = jnp.square(widened(x) - widened(target))
    return (loss if reduction == "none" else getattr(loss, reduction)()).astype(x.dtype)
