"""Calls of layers that are written as another op, or with other axes."""

import json

import pytest
import torch
import yaml
from torch.nn import functional

import opcheck


def ones(*shape, **options):
    return torch.ones(shape, **options)


def attend(q, k, mask):
    return functional.scaled_dot_product_attention(q, k, k, mask, enable_gqa=True)


CALLS = [
    (
        attend,
        [ones(2, 4, 3, 8), ones(2, 2, 5, 8), ones(2, 1, 3, 5).bool()],
        "attention",
        "attn_mask",
        [2, 1, 3, 5],
    ),
    (attend, [ones(4, 3, 8), ones(4, 5, 8), ones(3, 5)], "attention", "mask", [3, 5]),
    (
        attend,
        [ones(2, 3, 1, 4, 8), ones(2, 3, 1, 5, 8), ones(3, 1, 1, 5)],
        "attention",
        "attn_bias",
        [6, 1, 1, 5],
    ),
    (torch.matmul, [ones(3), ones(2, 3, 4)], "matmul", "a", [1, 3]),
    (torch.addmv, [ones(2), ones(2, 3), ones(3)], "addmm", "x", [2, 1]),
    (functional.layer_norm, [ones(2, 3, 4), [3, 4], ones(3, 4)], "layer_norm", "weight", [3, 4]),
    (functional.group_norm, [ones(2, 4, 2, 3, 5), 2], "group_norm", "x", [2, 4, 6, 5]),
    (functional.conv_transpose1d, [ones(2, 5), ones(2, 3, 2)], "conv_transpose1d", "x", [1, 2, 5]),
    (functional.max_pool2d, [ones(3, 4, 4), 2], "max_pool2d", "x", [1, 3, 4, 4]),
    (
        functional.adaptive_avg_pool2d,
        [ones(2, 3, 4, 4), 1],
        "adaptive_avg_pool2d",
        "x",
        [2, 3, 4, 4],
    ),
    (functional.fold, [ones(8, 4), 3, 2], "col2im", "x", [1, 8, 4]),
    (
        functional.cross_entropy,
        [ones(2, 3, 4), ones(2, 4).long()],
        "cross_entropy",
        "logits",
        [8, 3],
    ),
    (functional.nll_loss, [ones(3), ones().long()], "nll_loss", "x", [1, 3]),
]


@pytest.mark.parametrize(("function", "args", "op", "name", "shape"), CALLS)
def test_a_call_becomes_one_case(tmp_path, function, args, op, name, shape):
    with opcheck.record(tmp_path):
        function(*args)
    coverage = json.loads((tmp_path / "coverage.json").read_text())
    assert (coverage["calls"], coverage["covered"]) == (1, 1)
    (case,) = yaml.safe_load((tmp_path / f"{op}.yaml").read_text())["cases"]
    assert case["inputs"][name]["shape"] == shape
