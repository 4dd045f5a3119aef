"""Calls an `nn.Module` with a case's tensors as its parameters."""

from collections.abc import Mapping
from typing import Any

from torch import Tensor, nn
from torch.func import functional_call


def call_with(module: nn.Module, parameters: Mapping[str, Tensor], *inputs: Any) -> Any:
    # None of these modules ties weights, and looking for ties takes longer than a small case.
    return functional_call(module, dict(parameters), inputs, tie_weights=False)
