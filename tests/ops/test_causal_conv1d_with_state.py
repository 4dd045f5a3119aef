"""`opcheck.reference.causal_conv1d_with_state`, against torch's conv1d."""

import numpy as np
import pytest
from torch.nn import functional

from opcheck.reference.causal_conv1d_with_state import causal_conv1d_with_state
from tests.ops.outside import agrees, normal, tensors
from tests.ops.values import ragged


@pytest.mark.parametrize("activation", ["identity", "silu"])
def test_chunk_by_chunk_it_is_torchs_conv1d_of_the_whole_sequence(activation):
    x, weight, bias = normal((11, 3), (4, 3), (3,))
    state, outs = None, []
    for chunk in np.split(x, [1, 3, 3, 8, 9]):
        rows = ragged(chunk, [len(chunk)])
        out, state = causal_conv1d_with_state(rows, weight, bias, state, activation)
        outs.append(out.values)
    signal, filters, bias = tensors(x.T, weight.T[:, None], bias)
    want = functional.conv1d(functional.pad(signal, (3, 0)), filters, bias, groups=3).T
    agrees(np.concatenate(outs), functional.silu(want) if activation == "silu" else want)
    agrees(state, x[None, -3:])


def test_each_sequence_has_its_own_state():
    x, states = ragged([[1], [2]], [1, 0, 1]), np.array([[[3.0], [4]], [[5], [6]], [[7], [8]]])
    weight = np.array([[100.0], [10], [1]])
    out, final_state = causal_conv1d_with_state(x, weight, None, states, "identity")
    assert out.values.ravel().tolist() == [341, 782]
    assert final_state[:, :, 0].tolist() == [[4, 1], [5, 6], [8, 2]]
