"""Comparing a reference with an outside implementation."""

import numpy as np
import torch
from numpy.testing import assert_allclose
from onnx import helper
from onnx.reference import ReferenceEvaluator


def normal(*shapes):
    rng = np.random.default_rng(0)
    return [rng.standard_normal(shape) for shape in shapes]


def tensors(*arrays):
    return [torch.tensor(each) for each in arrays]


def agrees(got, want, tolerance=1e-12):
    want = want.detach().double().numpy() if isinstance(want, torch.Tensor) else want
    assert got.shape == want.shape
    assert_allclose(got, want, rtol=tolerance, atol=tolerance)


def onnx_reference(op, *inputs, **attrs):
    """The first output of one node, by ONNX's reference evaluator."""
    feeds = {f"input{n}": each for n, each in enumerate(inputs)}
    node = helper.make_node(op, list(feeds), ["output"], **attrs)
    return ReferenceEvaluator(node).run(None, feeds)[0]
