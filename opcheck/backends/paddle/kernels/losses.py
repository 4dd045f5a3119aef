"""Cross entropy, and CTC on padded and on packed sequences."""

import numpy as np
import paddle
from paddle import Tensor, _C_ops
from paddle.nn import functional

from opcheck import Ragged
from opcheck.backends.paddle.kernels import kernel
from opcheck.backends.paddle.kernels.lod import with_lod
from opcheck.backends.paddle.refusals import unsupported_if

_NO_FRAMES = "The input size can not be zero"


@kernel("cross_entropy", calls="functional.cross_entropy")
def cross_entropy(
    logits: Tensor, target: Tensor, ignore_index: int, label_smoothing: float, reduction: str
) -> Tensor:
    return functional.cross_entropy(
        logits,
        target,
        ignore_index=ignore_index,
        reduction=reduction,
        label_smoothing=label_smoothing,
    )


def _padded(values: Tensor, offsets: Tensor) -> Tensor:
    """[sequences, longest, ...], with zeros after each sequence."""
    bounds = offsets.numpy()
    places = bounds[:-1, None] + np.arange(np.diff(bounds).max(initial=0))
    places[places >= bounds[1:, None]] = len(values)
    rows = paddle.concat([values, paddle.zeros([1, *values.shape[1:]], values.dtype)])
    picked = paddle.index_select(rows, paddle.to_tensor(places.ravel()))
    return picked.reshape([*places.shape, *values.shape[1:]])


@kernel("ctc_loss", calls="functional.ctc_loss", form="padded")
def ctc_loss(logits: Ragged[Tensor], labels: Ragged[Tensor], blank: int) -> Tensor:
    frames = _padded(logits.values, logits.offsets[0]).transpose([1, 0, 2])
    symbols = _padded(labels.values.astype("int32"), labels.offsets[0])
    with unsupported_if(_NO_FRAMES):
        return functional.ctc_loss(
            frames, symbols, logits.lengths[0], labels.lengths[0], blank, reduction="none"
        )


@kernel("ctc_loss", calls="_C_ops.warpctc", form="lod")
def packed_ctc_loss(logits: Ragged[Tensor], labels: Ragged[Tensor], blank: int) -> Tensor:
    symbols = Ragged(labels.values.astype("int32").unsqueeze(1), labels.offsets)
    with unsupported_if(_NO_FRAMES):
        loss = _C_ops.warpctc(with_lod(logits), with_lod(symbols), None, None, blank, False)
    return loss.squeeze(1)
