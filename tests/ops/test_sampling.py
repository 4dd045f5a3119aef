"""The ops of `opcheck.reference.sampling`, against Hugging Face's TopPLogitsWarper."""

import numpy as np
import pytest
import torch

from opcheck.reference.sampling import top_p_filter, wrong_nucleus
from tests.ops.outside import agrees, normal
from tests.ops.values import INF, NAN

LOGITS = np.log([[0.15, 0.5, 0.15, 0.15, 0.05]])


@pytest.mark.parametrize("top_p", [0.0, 0.3, 0.9, 1.0])
def test_it_is_hugging_faces_warper(top_p):
    processors = pytest.importorskip("transformers.generation.logits_process")
    (logits,) = normal((6, 40))
    want = processors.TopPLogitsWarper(top_p)(None, torch.tensor(logits))
    agrees(top_p_filter(logits, np.full(6, top_p)), want)


@pytest.mark.parametrize(
    ("top_p", "kept"), [(0, [1]), (0.49, [1]), (0.51, [0, 1, 2, 3]), (0.96, [0, 1, 2, 3, 4])]
)
def test_the_token_that_crosses_top_p_stays_with_its_ties(top_p, kept):
    assert np.flatnonzero(top_p_filter(LOGITS, np.array([top_p])) > -INF).tolist() == kept


@pytest.mark.parametrize(
    ("added", "complaint"),
    [
        ([0, 0, 0, 0, -INF], ""),
        ([-INF, 0, 0, 0, -INF], ""),
        ([-INF, 0, -INF, 0, -INF], "keeps 2 tokens, which have only 0.65"),
        ([0, 0, 0, 0, 0], "keeps 5 tokens, but the first 4 already have 0.95"),
        ([0, 0, -INF, 0, 0], "drops token 2, but keeps a less likely one"),
        ([-INF] * 5, "keeps no token"),
        ([0, 0, 0, 0, -1e4], "for token 4"),
        ([0, NAN, 0, 0, -INF], "has nan for token 1"),
    ],
)
def test_enough_of_the_tied_tokens_must_stay(added, complaint):
    found = wrong_nucleus(LOGITS + added, LOGITS, np.array([0.7]))
    assert complaint in found
    assert bool(found) == bool(complaint)
