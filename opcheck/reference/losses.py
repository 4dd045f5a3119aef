"""Losses over classes, over sequences of classes, and over numbers."""

import numpy as np

from opcheck.tensors.ragged import Array, Ragged


def _log_probabilities(logits: Array) -> Array:
    shifted = logits - logits.max(axis=1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


def _over_targets(losses: Array, kept: Array, weights: Array, reduction: str) -> Array:
    """`losses` and `weights` are those of the targets that are `kept`."""
    if reduction == "none":
        every = np.zeros(kept.shape)
        every[kept] = losses
        return every
    return losses.sum() / weights.sum() if reduction == "mean" else losses.sum()


def cross_entropy(
    logits: Array,
    target: Array,
    ignore_index: int,
    label_smoothing: float,
    reduction: str,
    weight: Array | None = None,
) -> Array:
    """-(1 - label_smoothing) log p[target] - label_smoothing mean(log p), for each row kept."""
    kept = target != ignore_index
    log_p, classes = _log_probabilities(logits[kept]), target[kept]
    if weight is not None:
        log_p = log_p * weight
    losses = -log_p[np.arange(len(log_p)), classes]
    if label_smoothing:  # without it, another class may well have a probability of 0
        losses = (1 - label_smoothing) * losses - label_smoothing * log_p.mean(axis=1)
    weights = kept if weight is None else weight[classes]
    return _over_targets(losses, kept, weights, reduction)


def nll_loss(
    x: Array, target: Array, weight: Array | None, ignore_index: int, reduction: str
) -> Array:
    """-weight[target] * x[target], for each target that is kept."""
    kept = target != ignore_index
    rows, classes = np.moveaxis(x, 1, -1)[kept], target[kept]
    weights = np.ones(len(classes)) if weight is None else weight[classes]
    return _over_targets(-weights * rows[np.arange(len(rows)), classes], kept, weights, reduction)


def mse_loss(x: Array, target: Array, reduction: str) -> Array:
    losses = np.square(x - target)
    if reduction == "none":
        return losses
    return losses.sum() / losses.size if reduction == "mean" else losses.sum()


def ctc_loss(logits: Ragged[Array], labels: Ragged[Array], blank: int) -> Array:
    """-log of the probability of all paths that spell the label, less repeats and blanks."""

    def loss(frames: Array, label: Array) -> float:
        states = np.full(2 * len(label) + 1, blank)
        states[1::2] = label
        # A path may skip the blank between two symbols, unless they are the same.
        skip = np.where(states[2:] != states[:-2], 0.0, -np.inf)
        alpha = np.full(len(states), -np.inf)
        alpha[0] = 0
        for emitted in frames[:, states]:
            arriving = alpha.copy()
            arriving[1:] = np.logaddexp(arriving[1:], alpha[:-1])
            arriving[2:] = np.logaddexp(arriving[2:], alpha[:-2] + skip)
            alpha = arriving + emitted
        return -np.logaddexp.reduce(alpha[-2:])

    log_p = Ragged(_log_probabilities(logits.values), logits.offsets)
    return np.array(list(map(loss, log_p.sequences(), labels.sequences())))
