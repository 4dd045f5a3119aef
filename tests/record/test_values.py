"""A case's values are like those seen, and are valid."""

import math

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from torch.nn import functional

from opcheck.record.boxes import boxes_within


def test_sign_scale_and_domain_are_kept(recording):
    x = torch.randn(20, 20)
    wide, positive, bounded = x * 300 + 5, x.abs() * 1e-6 + 1e-9, x.tanh()
    with recording():
        wide.neg(), positive.log(), bounded.acos()
    assert 250 < recording.inputs("neg")["x"].std() < 350
    assert 0 < recording.inputs("log")["x"].min() < recording.inputs("log")["x"].max() < 1e-5
    assert 0.9 < np.abs(recording.inputs("acos")["x"]).max() <= 1


def test_a_new_weight_and_bias_are_not_left_constant(recording):
    x, norm = torch.randn(3, 8), torch.nn.LayerNorm(8)
    with recording():
        norm(x)
    inputs = recording.inputs("layer_norm")
    assert inputs["weight"].std() > 0 and inputs["bias"].std() > 0


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
@pytest.mark.parametrize("hiding", ["-inf", "min", "-1e4"])
def test_a_causal_mask_is_kept(recording, hiding, dtype):
    value = torch.finfo(dtype).min if hiding == "min" else float(hiding)
    scores = (torch.randn(2, 9, 9) + torch.full((9, 9), value).triu(1)).to(dtype)
    with recording():
        scores.softmax(-1)
    drawn = recording.inputs("softmax")["x"].astype(float)
    assert np.array_equal(drawn < -1e3, (scores < -1e3).numpy())
    assert drawn.min() == pytest.approx(value, rel=0.01)
    recording.check()


def test_a_large_boolean_mask_is_short_and_hides_no_more_than_it_did(recording):
    q, mask = torch.randn(1, 1, 300, 4), torch.ones(1, 1, 300, 300, dtype=torch.bool).tril()
    with recording():
        functional.scaled_dot_product_attention(q, q, q, mask)
    (drawn,) = (each for each in recording.inputs("attention").values() if each.dtype == bool)
    assert drawn[mask.numpy()].all() and drawn.mean() < 0.55
    assert (recording.folder / "attention.yaml").stat().st_size < 4000


@given(arrays(bool, array_shapes(min_dims=0, max_dims=3, max_side=3), fill=st.nothing()))
def test_boxes_hold_just_the_marked_elements(marked):
    places, share = boxes_within(marked)
    rebuilt = np.zeros_like(marked)
    for place in places:
        parts = [] if place == "all" else place
        rebuilt[tuple(n if isinstance(n, int) else slice(*n or [None]) for n in parts)] = True
    assert share == 1 and np.array_equal(rebuilt, marked)


def test_targets_stay_valid_and_ignored_where_they_were(recording):
    logits, target = torch.randn(6, 50), torch.tensor([-100, -100, 31, 47, 8, 19])
    with recording():
        functional.cross_entropy(logits, target)
    drawn = recording.inputs("cross_entropy")["target"]
    assert (drawn[:2] == -100).all() and (drawn[2:] >= 0).all()
    recording.check()


def test_weights_and_token_ids_are_stored_only_on_request(recording):
    weight, ids = torch.randn(5000, 4), torch.tensor([[4321, 1234, 2468]])

    def model():
        functional.embedding(ids, weight), ids.clone(), ids[:, 2:].eq(0)

    with recording():
        model()
    text = "".join(path.read_text() for path in recording.folder.iterdir())
    assert not any(str(number) in text for number in (4321, 4322, 1234, 2468))
    assert len(text) < 2000
    with recording(values=True):
        model()
    inputs = recording.inputs("embedding")
    assert np.array_equal(inputs["weight"], weight) and np.array_equal(inputs["indices"], ids)


def test_stored_values_are_those_from_before_a_call_in_place(recording):
    x = torch.tensor([0.1, math.inf, -0.0, 1e-20, math.nan], dtype=torch.bfloat16)
    before = x.view(torch.int16).clone()
    with recording(values=True):
        x.exp_()
    assert np.array_equal(recording.inputs("exp")["x"].view(np.int16)[:4], before[:4])


def test_what_empty_leaves_in_memory_is_not_described(recording):
    source = torch.randn(100)
    with recording(values=True):
        torch.empty(100).copy_(source)
    assert recording.cases("copy_")[0]["inputs"]["x"] == {"shape": [100]}


def test_a_tensor_over_the_limit_gets_a_smaller_case_and_counts_as_missing(recording):
    weight = torch.empty(128256, 4096, device="meta")
    ids = torch.zeros(2, 8, dtype=torch.long, device="meta")
    with recording():
        functional.embedding(ids, weight)
    (case,) = recording.cases("embedding")
    assert case["name"].endswith("-smaller")
    assert case["inputs"]["weight"]["shape"] == [4008, 4096]
    assert recording.coverage["missing"] == {"embedding": 1}
