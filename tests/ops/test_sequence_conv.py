"""The ops of `opcheck.reference.sequence_conv`."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from opcheck.reference.sequence_conv import sequence_conv
from tests.ops.values import batches, lists, numbers, packed


@given(batches, st.lists(numbers, min_size=1, max_size=5), st.integers(-6, 6))
def test_convolution(batch, taps, start):
    def window(each, t):
        return sum(v * tap for k, tap in enumerate(taps) for s, v in enumerate(each) if s == t + k)

    out = sequence_conv(packed(batch), np.array(taps)[:, None], len(taps), start)
    assert lists(out) == [[window(each, t + start) for t in range(len(each))] for each in batch]
