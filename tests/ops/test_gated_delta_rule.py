"""`opcheck.reference.gated_delta_rule`, against Hugging Face's Qwen3-Next."""

import numpy as np
import pytest

from opcheck.reference.gated_delta_rule import gated_delta_rule
from tests.ops.outside import agrees, normal, tensors
from tests.ops.values import close, ragged


@pytest.mark.parametrize("use_qk_l2norm", [False, True])
@pytest.mark.parametrize(
    "name", ["torch_recurrent_gated_delta_rule", "torch_chunk_gated_delta_rule"]
)
def test_each_sequence_is_as_in_hugging_faces_qwen3_next(name, use_qk_l2norm):
    qwen = pytest.importorskip("transformers.models.qwen3_next.modeling_qwen3_next")
    q, k, v, g, beta, state = normal((9, 2, 5), (9, 2, 5), (9, 4, 3), (9, 4), (9, 4), (2, 4, 5, 3))
    inputs = [ragged(each, [6, 3]) for each in (q, k / 3, v, -np.abs(g), np.abs(beta) / 3)]
    out, final_state = gated_delta_rule(*inputs, state, None, use_qk_l2norm)
    for n, rows in enumerate(out.sequences()):
        *batch, first = tensors(*(each.sequences()[n][None] for each in inputs), state[n][None])
        want, last = getattr(qwen, name)(
            *(each.float() for each in batch),
            initial_state=first.float(),
            output_final_state=True,
            use_qk_l2norm_in_kernel=use_qk_l2norm,
        )
        agrees(rows, want[0], 1e-5)
        agrees(final_state[n], last[0], 1e-5)


def test_the_state_decays_before_it_is_corrected():
    q, k, v = (ragged([[[value]]], [0, 1]) for value in (3, 0.5, 10))
    g, beta = ragged([[np.log(0.5)]], [0, 1]), ragged([[0.25]], [0, 1])
    out, final_state = gated_delta_rule(q, k, v, g, beta, np.full((2, 1, 1, 1), 8.0), 2.0, False)
    close(final_state.ravel(), [8, 4 + 0.5 * 0.25 * (10 - 0.5 * 4)])
    close(out.values.ravel(), [2 * 3 * 5])
