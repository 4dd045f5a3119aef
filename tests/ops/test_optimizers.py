"""The ops of `opcheck.reference.optimizers`, against the steps of torch.optim."""

import numpy as np
import pytest
import torch
from torch.optim.adamw import adamw as torch_adamw
from torch.optim.sgd import sgd as torch_sgd

from opcheck.reference.optimizers import adamw, sgd
from tests.ops.outside import agrees, normal, tensors


def test_adamw_follows_torch_for_three_steps():
    param, *grads = normal(*[(2, 3)] * 4)
    options = {"lr": 0.1, "beta1": 0.8, "beta2": 0.95, "eps": 0.01, "weight_decay": 0.5}
    state = param, np.zeros((2, 3)), np.zeros((2, 3))
    p, m, v, steps = ([each] for each in tensors(*state, 0.0))
    for step, grad in enumerate(grads, 1):
        state = adamw(state[0], grad, *state[1:], step, **options)
        torch_adamw(p, tensors(grad), m, v, [], steps, amsgrad=False, maximize=False, **options)
        for got, (want,) in zip(state, (p, m, v), strict=True):
            agrees(got, want)


@pytest.mark.parametrize(
    ("momentum", "dampening", "nesterov"), [(0, 0.3, False), (0.9, 0.3, False), (0.9, 0, True)]
)
def test_sgd_follows_torch_for_three_steps(momentum, dampening, nesterov):
    param, unset, *grads = normal(*[(2, 3)] * 5)
    options = {"lr": 0.1, "weight_decay": 0.5}
    options |= {"momentum": momentum, "dampening": dampening, "nesterov": nesterov}
    buffer, params, buffers = unset, [torch.tensor(param)], [None]
    for step, grad in enumerate(grads):
        param, buffer = sgd(param, grad, buffer, is_first_step=step == 0, **options)
        torch_sgd(params, tensors(grad), buffers, maximize=False, **options)
        agrees(param, params[0])
        agrees(buffer, buffers[0] if momentum else unset)
