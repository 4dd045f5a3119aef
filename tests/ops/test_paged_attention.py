"""The ops of `opcheck.reference.paged_attention`, against torch and ONNX's reference."""

import numpy as np
import pytest
import torch
from torch.nn import functional
from torch.nn.attention.bias import causal_lower_right

from opcheck.reference.paged_attention import kv_cache_append, paged_attention, unused_slots
from tests.ops.outside import agrees, normal, onnx_reference, tensors
from tests.ops.values import NAN, ragged

PAGE_TABLE, LENGTHS = np.array([[4, 0, 2], [1, 3, 0]]), np.array([10, 5])


def outputs(causal, scale, sliding_window, softcap):
    """For each sequence: its result, and its q, k and v as torch takes them."""
    q, k_cache, v_cache = normal((4, 4, 8), (6, 4, 2, 8), (6, 4, 2, 8))
    q, is_unused = ragged(q, [3, 1]), unused_slots(k_cache, PAGE_TABLE, LENGTHS)
    caches = [np.where(is_unused, NAN, each) for each in (k_cache, v_cache)]
    out = paged_attention(q, *caches, PAGE_TABLE, LENGTHS, causal, scale, sliding_window, softcap)
    for n, rows in enumerate(out.sequences()):
        k, v = (np.concatenate(each[PAGE_TABLE[n]])[: LENGTHS[n]] for each in caches)
        dense = [each.transpose(0, 1)[None] for each in tensors(q.sequences()[n], k, v)]
        yield rows.swapaxes(0, 1)[None], *dense


@pytest.mark.parametrize("causal", [False, True])
def test_it_is_torchs_scaled_dot_product_attention_on_the_gathered_pages(causal):
    for got, q, k, v in outputs(causal, None, None, None):
        mask = causal_lower_right(q.shape[2], k.shape[2]) if causal else None
        agrees(got, functional.scaled_dot_product_attention(q, k, v, mask, enable_gqa=True))


def test_a_window_counts_the_querys_own_key():
    for got, q, k, v in outputs(True, 0.3, 4, None):
        ahead = k.shape[2] - q.shape[2]
        band = torch.ones(q.shape[2], k.shape[2]).tril(ahead).triu(ahead - 3).bool()
        want = functional.scaled_dot_product_attention(q, k, v, band, scale=0.3, enable_gqa=True)
        agrees(got, want)


def test_the_soft_cap_is_that_of_torchs_onnx_attention():
    for got, q, k, v in outputs(False, 0.7, None, 2.0):
        agrees(got, torch.onnx.ops.attention(q, k, v, scale=0.7, softcap=2.0)[0])


def test_only_the_slots_within_a_length_are_used():
    is_unused = unused_slots(np.zeros((6, 4, 2, 8)), PAGE_TABLE, LENGTHS)[:, :, 0, 0]
    assert is_unused.sum(axis=1).tolist() == [0, 0, 2, 3, 0, 4]


def test_kv_cache_append_is_onnxs_scatter_nd():
    key, value, k_cache, v_cache = normal((3, 2, 5), (3, 2, 5), (3, 4, 2, 5), (3, 4, 2, 5))
    got = kv_cache_append(key, value, k_cache, v_cache, np.array([9, -1, 0]), "auto", 2.0, 3.0)
    places = np.array([[2, 1], [0, 0]])
    agrees(got[0], onnx_reference("ScatterND", k_cache, places, key[::2]))
    agrees(got[1], onnx_reference("ScatterND", v_cache, places, value[::2]))


def test_an_fp8_cache_gets_scaled_values_that_saturate():
    rows, cache = np.array([[[3.0, -3000]]]), np.zeros((1, 1, 1, 2))
    k, v = kv_cache_append(rows, rows, cache, cache, np.array([0]), "float8_e4m3fn", 2.0, 10.0)
    assert (k.ravel().tolist(), v.ravel().tolist()) == ([1.5, -448], [0.3, -300])
