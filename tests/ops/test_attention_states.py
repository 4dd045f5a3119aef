"""`opcheck.reference.attention_states`, against torch's flash attention for CPUs."""

import numpy as np
import torch

from opcheck.reference.attention_states import merge_attention_states
from tests.ops.outside import agrees, normal, tensors
from tests.ops.values import INF, close


def test_two_parts_merge_into_torchs_flash_attention_over_all_keys():
    q, k, v = tensors(*normal((1, 2, 3, 4), (1, 2, 9, 4), (1, 2, 9, 4)))

    def state(keys):
        flash = torch.ops.aten._scaled_dot_product_flash_attention_for_cpu
        return [each[0].transpose(0, 1).numpy() for each in flash(q, k[:, :, keys], v[:, :, keys])]

    merged = merge_attention_states(*state(slice(4)), *state(slice(4, 9)))
    for got, want in zip(merged, state(slice(9)), strict=True):
        agrees(got, want)


def test_an_empty_part_adds_nothing():
    out_a, out_b = np.array([[[1.0], [2], [0]]]), np.array([[[3.0], [4], [0]]])
    lse_a, lse_b = np.array([[-INF, 7, -INF]]), np.array([[5, -INF, -INF]])
    out, lse = merge_attention_states(out_a, lse_a, out_b, lse_b)
    close(out.ravel(), [3, 2, 0])
    close(lse, [[5, 7, -INF]])
