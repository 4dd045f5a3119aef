"""The ops of `opcheck.reference.sequence_reductions`."""

import math

import pytest
from hypothesis import given

from opcheck.reference.sequence_reductions import sequence_pool, sequence_softmax
from tests.ops.values import batches, packed

POOLS = {
    "sum": sum,
    "mean": lambda each: sum(each) / len(each),
    "sqrt": lambda each: sum(each) / math.sqrt(len(each)),
    "max": max,
    "first": lambda each: each[0],
    "last": lambda each: each[-1],
}


@given(batches)
def test_reductions(batch):
    for pool, function in POOLS.items():
        out = sequence_pool(packed(batch), pool, 0.5)
        assert out.ravel().tolist() == [function(each) if each else 0.5 for each in batch]
    want = [math.exp(v) / sum(map(math.exp, each)) for each in batch for v in each]
    assert sequence_softmax(packed(batch)).values.ravel() == pytest.approx(want)
