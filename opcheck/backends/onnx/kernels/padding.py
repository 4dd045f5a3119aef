"""ONNX has no packed sequences, so they travel as a batch that is padded with zeros."""

from collections.abc import Callable

import numpy as np

from opcheck.backends.onnx.graph import Graph
from opcheck.tensors.ragged import Array, Ragged, Tensor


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


def along_steps(graph: Graph, x: Tensor, convolve: Callable[[str], str]) -> Tensor:
    """`convolve` adds the nodes, which take and give [sequence, channel, step]."""

    def run(batch: Array) -> Array:
        return graph.run(convolve(graph.input(batch.transpose(0, 2, 1))))[0].transpose(0, 2, 1)

    if not isinstance(x, Ragged):
        return run(x)
    padding = Padding(x)
    return padding.unpad(run(padding.pad(x.values)))
