"""Makes a reference that is written in torch look like one in NumPy, with a backward pass."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch

from opcheck.backends.torch.autograd import Root
from opcheck.backends.torch.lifting import Lifting
from opcheck.tensors.keys import flatten, name_in
from opcheck.tensors.nested import map_nested
from opcheck.tensors.outputs import name_outputs
from opcheck.tensors.ragged import Array, values_of


@dataclass(frozen=True)
class TorchReference:
    function: Callable[..., Any]
    mode: Callable[[], Lifting] = Lifting

    def __call__(self, /, **arguments: Any) -> Any:
        """The function gets copies of the arrays, and what it returns is not copied again."""
        tensors = map_nested(lambda array: _shared(array).clone(), arguments, np.ndarray)
        with self.mode().applied():
            returned = self.function(**tensors)
        return map_nested(_array, returned, torch.Tensor)

    def vjp(
        self,
        arguments: Mapping[str, Any],
        outputs: Sequence[str],
        cotangents: Mapping[str, Array],
        wrt: Sequence[str],
    ) -> dict[str, Array] | None:
        """Gradients by key. None where autograd cannot follow the function."""
        with torch.inference_mode(False), torch.enable_grad():
            shared = map_nested(_shared, arguments, np.ndarray)
            leaves = {
                key: values_of(tensor).requires_grad_()
                for key, tensor in flatten(shared).items()
                if name_in(key) in wrt and tensor is not None
            }
            tensors = map_nested(torch.clone, shared, torch.Tensor)
            upstream = {key: _shared(array).clone() for key, array in cotangents.items()}
        try:
            with self.mode().applied():
                named = name_outputs(self.function(**tensors), outputs)
                tracked = [k for k in upstream if getattr(values_of(named[k]), "grad_fn", None)]
                if not tracked or not leaves:
                    return None
                root = Root.apply(
                    [upstream[key] for key in tracked], *(values_of(named[k]) for k in tracked)
                )
                del tensors, named
                grads = torch.autograd.grad(root, list(leaves.values()), allow_unused=True)
        except RuntimeError:  # it leaves torch, or uses an op that has no derivative
            return None
        return {
            key: np.zeros(leaf.shape) if grad is None else _array(grad)
            for (key, leaf), grad in zip(leaves.items(), grads, strict=True)
        }

    def with_rounding(self, size: float, rng: np.random.Generator) -> "TorchReference":
        from opcheck.backends.torch.rounding import Rounding  # its imports are slow

        return replace(self, mode=lambda: Rounding(size, rng))


def _shared(array: Array) -> torch.Tensor:
    return torch.from_numpy(np.require(array, requirements=["C", "W"]))


def _array(tensor: torch.Tensor) -> Array:
    tensor = tensor.detach().to_dense()
    return (
        (tensor.double() if tensor.is_floating_point() else tensor).contiguous().numpy(force=True)
    )
