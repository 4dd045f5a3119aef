"""gru and the sequence ops: references against plain lists, and typical wrong kernels."""

import math
from itertools import accumulate

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from opcheck import Ragged
from opcheck.reference import sequence_layout as layout
from opcheck.reference.gru import gru
from opcheck.reference.sequence_conv import sequence_conv
from opcheck.reference.sequence_reductions import sequence_pool, sequence_softmax

numbers = st.integers(-9, 9).map(float)
batches = st.lists(st.lists(numbers, max_size=4), max_size=4)


def ragged(sequences):
    """Each number becomes a row of width 1."""
    values = np.array([v for each in sequences for v in each], dtype=float).reshape(-1, 1)
    return Ragged(values, [np.array([*accumulate(map(len, sequences), initial=0)])])


def lists(tensor):
    return [rows.ravel().tolist() for rows in tensor.sequences()]


def counts(items):
    return np.array(list(items), dtype=np.int64)


@given(batches)
def test_moving_rows(batch):
    x, lengths = ragged(batch), counts(map(len, batch))
    backwards = [each[::-1] for each in batch]
    assert lists(layout.sequence_reverse(x)) == backwards
    joined = layout.sequence_concat([x, ragged([[]] * len(batch)), ragged(backwards)])
    assert lists(joined) == [each + each[::-1] for each in batch]
    tails = layout.sequence_slice(x, lengths // 2, lengths - lengths // 2)
    assert lists(tails) == [each[len(each) // 2 :] for each in batch]
    numbered = layout.sequence_expand_as(np.arange(len(batch))[:, None], x)
    assert lists(numbered) == [[n] * len(each) for n, each in enumerate(batch)]


@given(batches, st.sampled_from([-1, 4, 6]))
def test_padding(batch, wanted):
    steps = wanted if wanted > 0 else max(map(len, batch), default=0)
    out, length = layout.sequence_pad(ragged(batch), 0.5, wanted)
    assert out[..., 0].tolist() == [each + [0.5] * (steps - len(each)) for each in batch]
    assert layout.sequence_mask(length, wanted).tolist() == (out[..., 0] != 0.5).tolist()
    unpadded = layout.sequence_unpad(out[..., 0], length)
    assert lists(unpadded) == batch
    assert unpadded.values.shape == (length.sum(), 1)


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
        out = sequence_pool(ragged(batch), pool, 0.5)
        assert out.ravel().tolist() == [function(each) if each else 0.5 for each in batch]
    want = [math.exp(v) / sum(map(math.exp, each)) for each in batch for v in each]
    assert sequence_softmax(ragged(batch)).values.ravel() == pytest.approx(want)


@given(batches, st.lists(numbers, min_size=1, max_size=5), st.integers(-6, 6))
def test_convolution(batch, taps, start):
    def window(each, t):
        return sum(v * tap for k, tap in enumerate(taps) for s, v in enumerate(each) if s == t + k)

    out = sequence_conv(ragged(batch), np.array(taps)[:, None], len(taps), start)
    assert lists(out) == [[window(each, t + start) for t in range(len(each))] for each in batch]


@pytest.mark.parametrize(("origin_mode", "want"), [(False, 4.25), (True, 2.75)])
def test_one_gru_step(origin_mode, want):
    """From h = 2: u = 0.25, r = 3, and g = 5 + 3 * 2 * 1 = 11 or, with origin_mode, 3."""
    x = Ragged(np.array([[0.25, 1.0, -3.0 if origin_mode else 5.0]]), [counts([0, 0, 1])])
    weights = np.array([[0.0, 1.0]]), np.array([[1.0]])
    h0 = np.array([[9.0], [2.0]])
    out = gru(x, *weights, None, h0, False, origin_mode, "identity", "identity")
    assert out.values.tolist() == [[want]]


BACKEND = """
import numpy as np
import opcheck
from opcheck import Ragged

backend = opcheck.Backend("wrong", dtypes=["float32", "int64"])

def like(x, sequences):
    return Ragged(np.concatenate(sequences).astype(x.values.dtype), x.offsets)

@backend.kernel("{op}")
def kernel({parameters}):
    return {body}
"""
# The op, a case that the kernel gets right, one that it gets wrong, and the kernel.
WRONG = {
    "one maximum for all sequences": (
        "sequence_softmax",
        "equal_logits",
        "sequences_far_apart",
        "x",
        "like(x, [(e := np.exp(s - x.values.max())) / (e.sum() or 1) for s in x.sequences()])",
    ),
    "a mean that ignores pad_value": (
        "sequence_pool",
        "paddle_mean_empty_middle",
        "empty_sequences[pool=mean]",
        "x, pool, pad_value",
        "np.array([s.sum(0) / max(len(s), 1) for s in x.sequences()])",
    ),
    "dividing before multiplying": (
        "sequence_reshape",
        "paddle_to_column",
        "neither_width_divides_the_other",
        "x, new_dim",
        "Ragged(x.values.reshape(-1, new_dim), [x.offsets[0] * (x.values.shape[1] // new_dim)])",
    ),
    "joining whole tensors": (
        "sequence_concat",
        "first_without_rows",
        "empty_pieces_in_turn",
        "xs",
        "Ragged(np.concatenate([x.values for x in xs]), [sum(x.offsets[0] for x in xs)])",
    ),
    "lengths in 32 bits": (
        "sequence_mask",
        "paddle_shorter",
        "length_beyond_32_bits",
        "length, max_length",
        "(np.arange(max_length) < length.astype('i4')[..., None]).astype('i8')",
    ),
}


@pytest.mark.parametrize("fault", WRONG)
def test_a_wrong_kernel_fails_where_it_is_wrong(project, fault):
    op, right, wrong, parameters, body = WRONG[fault]
    path = project.write("wrong.py", BACKEND.format(op=op, parameters=parameters, body=body))
    for name, status in ((right, "pass"), (wrong, "fail")):
        results = project.check(str(path), ops=[op], keyword=name, checks=["output"], deep=True)
        assert {result.status for result in results} - {"unsupported"} == {status}


# Valid calls that write one thing, and leave the rest to be generated around it.
PARTLY_WRITTEN = {
    "sequence_unpad": ["inputs: {length: {data: [7, 2]}}"],
    "sequence_pad": ["attrs: {padded_length: 3}"],
    "sequence_reshape": ["attrs: {new_dim: 35}"],
    "sequence_conv": ["inputs: {weight: {shape: [10, 3]}}, attrs: {context_length: 2}"],
    "sequence_mask": ["attrs: {max_length: 0}, raises: true"],
    "sequence_slice": [
        "inputs: {offset: {data: [3, 0]}, length: {data: [4, 9]}}",
        "inputs: {length: {data: [4, 9, 0]}}",
        "inputs: {x: {lod: {lengths: [[9, 9, 9, 9]]}}, offset: {data: [9, 9, 8, 9]}}",
    ],
}


def test_what_a_case_leaves_out_fits_what_it_writes(project):
    for op, bodies in PARTLY_WRITTEN.items():
        cases = ", ".join(f"{{name: c{n}, {body}}}" for n, body in enumerate(bodies))
        project.write(f"cases/{op}.yaml", f"op: {op}\ncases: [{cases}]\n")
    results = project.check("cpu", paths=["cases"], checks=["output", "error"])
    assert {result.status for result in results} == {"pass"}
    assert len({(r.op, r.case) for r in results}) == sum(map(len, PARTLY_WRITTEN.values()))
