"""ONNX has no packed sequences, so they travel as a batch that is padded with zeros."""

import numpy as np

from opcheck.tensors.ragged import Array, Ragged


class Padding:
    """Between the rows of `x` and a batch of shape [sequence, step, ...]."""

    def __init__(self, x: Ragged[Array]) -> None:
        if not isinstance(x, Ragged) or len(x.offsets) != 1:
            raise TypeError("x must have one level of sequences")
        self._offsets = x.offsets
        self.lengths = x.lengths[0]
        self._is_real = np.arange(self.lengths.max(initial=1)) < self.lengths[:, None]

    def pad(self, rows: Array) -> Array:
        batch = np.zeros(self._is_real.shape + rows.shape[1:], rows.dtype)
        batch[self._is_real] = rows
        return batch

    def unpad(self, batch: Array) -> Ragged[Array]:
        return Ragged(batch[self._is_real], self._offsets)

    def reversal(self) -> Array:
        """The indices of the rows, with each sequence backwards."""
        bounds = self._offsets[0]
        last = np.repeat(bounds[:-1] + bounds[1:] - 1, self.lengths)
        return np.asarray(last - np.arange(len(last)))
