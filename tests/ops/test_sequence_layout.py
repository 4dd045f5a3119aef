"""The ops of `opcheck.reference.sequence_layout`."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from opcheck.reference import sequence_layout as layout
from tests.ops.values import batches, counts, lists, packed


@given(batches)
def test_moving_rows(batch):
    x, lengths = packed(batch), counts(map(len, batch))
    backwards = [each[::-1] for each in batch]
    assert lists(layout.sequence_reverse(x)) == backwards
    joined = layout.sequence_concat([x, packed([[]] * len(batch)), packed(backwards)])
    assert lists(joined) == [each + each[::-1] for each in batch]
    tails = layout.sequence_slice(x, lengths // 2, lengths - lengths // 2)
    assert lists(tails) == [each[len(each) // 2 :] for each in batch]
    numbered = layout.sequence_expand_as(np.arange(len(batch))[:, None], x)
    assert lists(numbered) == [[n] * len(each) for n, each in enumerate(batch)]


@given(batches, st.sampled_from([-1, 4, 6]))
def test_padding(batch, wanted):
    steps = wanted if wanted > 0 else max(map(len, batch), default=0)
    out, length = layout.sequence_pad(packed(batch), 0.5, wanted)
    assert out[..., 0].tolist() == [each + [0.5] * (steps - len(each)) for each in batch]
    assert layout.sequence_mask(length, wanted).tolist() == (out[..., 0] != 0.5).tolist()
    unpadded = layout.sequence_unpad(out[..., 0], length)
    assert lists(unpadded) == batch
    assert unpadded.values.shape == (length.sum(), 1)
