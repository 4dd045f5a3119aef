"""The ops of `opcheck.reference.moe`, against torch and Hugging Face's Mixtral."""

import numpy as np
import pytest
import torch
from torch.nn import functional

from opcheck.reference.moe import fused_moe, moe_route, wrong_experts
from tests.ops.outside import agrees, normal, tensors


@pytest.mark.parametrize("scoring_func", ["softmax", "sigmoid"])
def test_moe_route_is_torchs_topk_of_the_scores(scoring_func):
    (logits,) = tensors(*normal((5, 7)))
    want = (logits.softmax(1) if scoring_func == "softmax" else logits.sigmoid()).topk(3)
    weights, ids = moe_route(logits.numpy(), 3, False, scoring_func)
    agrees(weights, want.values)
    assert ids.tolist() == want.indices.tolist()
    renormalized, _ = moe_route(logits.numpy(), 3, True, scoring_func)
    agrees(renormalized, functional.normalize(want.values, p=1))


def test_fused_moe_is_a_weighted_sum_of_torch_layers():
    x, w1, w2, weights = tensors(*normal((3, 4), (4, 6, 4), (4, 4, 3), (3, 2)))
    ids = torch.tensor([[3, 0], [0, 1], [1, 3]])
    gate, up = torch.einsum("tkid,td->tki", w1[ids], x).chunk(2, dim=2)
    want = torch.einsum("tkdi,tki,tk->td", w2[ids], functional.silu(gate) * up, weights)
    agrees(fused_moe(*(each.numpy() for each in (x, w1, w2, weights, ids))), want)


def test_together_they_are_hugging_faces_mixtral_block():
    mixtral = pytest.importorskip("transformers.models.mixtral.modeling_mixtral")
    config = mixtral.MixtralConfig(hidden_size=4, intermediate_size=3, num_local_experts=6)
    block = mixtral.MixtralSparseMoeBlock(config).double().eval()
    x, router, w1, w2 = normal((3, 4), (6, 4), (6, 6, 4), (6, 4, 3))
    names = ["gate.weight", "experts.gate_up_proj", "experts.down_proj"]
    block.load_state_dict(dict(zip(names, tensors(router, w1, w2), strict=True)))
    got = fused_moe(x, w1, w2, *moe_route(x @ router.T, 2, True, "softmax"))
    agrees(got, block(torch.tensor(x)[None])[0], 1e-5)  # its router works in float32


@pytest.mark.parametrize(
    ("logits", "ids", "is_right"),
    [
        ([1, 3, 3, 3], [3, 1], True),
        ([1, 3, 3, 3], [1, 1], False),
        ([1, 3, 3, 3], [1, 0], False),
        ([1, 3, 3, 3], [1, 4], False),
        ([1, 3, 3, 3], [1, -1], False),
        ([1, 3, 2.9999, 0], [2, 1], False),
        ([200, 3, 2, 1], [0, 3], True),  # float32 has 0 for all but the first score
    ],
)
def test_experts_with_tied_scores_may_come_in_any_order(logits, ids, is_right):
    logits = np.array([logits], float)
    _, want = moe_route(logits, 2, True, "softmax")
    assert (wrong_experts(np.array([ids]), want, logits, "softmax") == "") == is_right
