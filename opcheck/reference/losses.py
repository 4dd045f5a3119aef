"""Losses over the log-softmax of logits."""

import numpy as np

from opcheck.tensors.ragged import Array, Ragged


def _log_probabilities(logits: Array) -> Array:
    shifted = logits - logits.max(axis=1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


def cross_entropy(
    logits: Array, target: Array, ignore_index: int, label_smoothing: float, reduction: str
) -> Array:
    """-(1 - label_smoothing) log p[target] - label_smoothing mean(log p), for each row kept."""
    kept = target != ignore_index
    log_p = _log_probabilities(logits[kept])
    losses = -log_p[np.arange(len(log_p)), target[kept]]
    if label_smoothing:  # without it, another class may well have a probability of 0
        losses = (1 - label_smoothing) * losses - label_smoothing * log_p.mean(axis=1)
    if reduction == "none":
        rows = np.zeros(len(target))
        rows[kept] = losses
        return rows
    return losses.sum() / len(losses) if reduction == "mean" else losses.sum()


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
