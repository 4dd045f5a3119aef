"""`assert_close` and `gradcheck`, with their defaults, on the inputs of an opcheck case."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from unittest import mock

import torch
from torch import Tensor

from opcheck import TorchBackend
from opcheck.oracle.oracle import Oracle
from opcheck.tensors.dtypes import cast
from opcheck.tensors.keys import name_in, nest
from opcheck.tensors.ragged import Ragged, offsets_of, values_of, with_values

_wrap = TorchBackend("peers").wrap


@dataclass
class Example:
    """One case in one dtype, as a test written with torch alone would hold it."""

    oracle: Oracle

    def bind(self, kernel: Callable, widened: bool = False) -> tuple[Callable, list[Tensor]]:
        """The kernel as a function of the inputs that have a gradient, and fresh such inputs."""
        case, inputs = self.oracle.case, {}
        for key, tensor in (self.oracle.wide if widened else self.oracle.inputs).items():
            values, offsets = _wrap(values_of(tensor)), [*map(_wrap, offsets_of(tensor))]
            inputs[key] = Ragged(values, offsets) if offsets else values
        keys = [key for key in inputs if name_in(key) in case.grad]

        def function(*leaves: Tensor) -> tuple[Tensor, ...]:
            moved = {k: with_values(inputs[k], x) for k, x in zip(keys, leaves, strict=True)}
            constants = {k: v for k, v in case.constants.items() if k not in case.spec.added}
            outputs = kernel(**nest(inputs | moved), **constants)
            self._offsets = [level for each in outputs for level in offsets_of(each)]
            return tuple(map(values_of, outputs))

        return function, [values_of(inputs[key]).requires_grad_() for key in keys]

    def results(self, kernel: Callable, widened: bool = False) -> list[Tensor] | None:
        """Outputs, their offsets and gradients; None if the kernel raises."""
        function, leaves = self.bind(kernel, widened)
        try:
            outputs = function(*leaves)
            pairs = [
                (out, cotangent.to(out.dtype, copy=True))
                for out, cotangent in zip(outputs, self._cotangents, strict=True)
                if out.requires_grad and torch.is_grad_enabled()
            ]
            if pairs:
                torch.autograd.backward(*zip(*pairs, strict=True))
        except (RuntimeError, IndexError, ValueError):
            return None
        grads = [torch.zeros_like(each) if each.grad is None else each.grad for each in leaves]
        return [*(each.detach() for each in outputs), *self._offsets, *grads]

    @cached_property
    def _cotangents(self) -> list[Tensor]:
        rng, outputs = self.oracle.rng("peers"), self.oracle.outputs.values()
        drawn = (rng.standard_normal(values_of(y).shape) for y in outputs)
        return [_wrap(cast(each, self.oracle.dtype)) for each in drawn]


def are_identical(a: list[Tensor] | None, b: list[Tensor] | None) -> bool:
    return a is not None and b is not None and len(a) == len(b) and all(map(torch.equal, a, b))


def close_accepts(got: list[Tensor] | None, want: list[Tensor]) -> bool:
    """`want` is in float64, and is rounded to the dtype of `got` for the comparison."""
    if got is None or len(got) != len(want):
        return False
    try:
        torch.testing.assert_close(got, [b.to(a.dtype) for a, b in zip(got, want, strict=True)])
    except AssertionError:
        return False
    return True


def gradcheck_accepts(example: Example, kernel: Callable, fast: bool) -> bool:
    function, leaves = example.bind(kernel)
    # After a miss, the fast mode runs the full one only to word its message.
    module = import_module("torch.autograd.gradcheck")
    wording = mock.patch.object(module, "_run_slow_mode_and_get_error", lambda *_, **__: "")
    with wording, warnings.catch_warnings(action="ignore"):
        try:
            return torch.autograd.gradcheck(function, leaves, fast_mode=fast)
        except (RuntimeError, IndexError, ValueError):
            return False
