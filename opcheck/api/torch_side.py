"""What `check` and `compare` need of torch. It is imported only where torch is in use."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from opcheck.backends.torch.backend import TorchBackend
from opcheck.backends.torch.lifting import Lifting
from opcheck.backends.torch.precision import full_precision
from opcheck.errors import UsageError
from opcheck.tensors.ragged import Array


class _CallersBackend(TorchBackend):
    """Its backward pass leaves the `.grad` of tensors that the kernel closes over alone."""

    def backward(
        self, outputs: Sequence[Any], cotangents: Sequence[Any], inputs: Sequence[Any], times: int
    ) -> Iterator[Sequence[Any]]:
        others = _leaves(outputs) - set(inputs)
        passes = super().backward(outputs, cotangents, inputs, times)
        while True:
            kept = {leaf: leaf.grad for leaf in others}
            for leaf in kept:
                leaf.grad = None
            try:
                grads = next(passes, None)
            finally:
                for leaf, grad in kept.items():
                    leaf.grad = grad
            if grads is None:
                return
            yield grads


def _leaves(outputs: Sequence[torch.Tensor]) -> set[torch.Tensor]:
    """The tensors whose `.grad` a backward pass from here adds to."""
    seen: set[Any] = set()
    waiting = [output.grad_fn for output in outputs]
    while waiting:
        if (node := waiting.pop()) is not None and node not in seen:
            seen.add(node)
            waiting += [each for each, _ in node.next_functions]
    returned = {output for output in outputs if output.is_leaf and output.requires_grad}
    return returned | {node.variable for node in seen if hasattr(node, "variable")}


def backend_on(name: str, device: Any, **options: Any) -> TorchBackend:
    try:
        return _CallersBackend(name, torch.device(device), **options)
    except (RuntimeError, TypeError) as error:
        raise UsageError(f"device: {str(error).splitlines()[0]}") from None


@contextmanager
def own_state() -> Iterator[None]:
    """Gradients on and TF32 off; afterwards these, and the random state, are the caller's again."""
    with ExitStack() as stack:
        stack.callback(torch.set_rng_state, torch.get_rng_state())
        if torch.cuda.is_initialized():
            stack.callback(torch.cuda.set_rng_state_all, torch.cuda.get_rng_state_all())
        stack.callback(torch.set_default_dtype, torch.get_default_dtype())
        stack.enter_context(full_precision())
        stack.enter_context(torch.inference_mode(False))
        stack.enter_context(torch.enable_grad())
        yield


class DefaultEpsilon(torch.overrides.TorchFunctionMode):
    """`rms_norm` with no `eps` takes one from its dtype, which lifting must not change."""

    def __init__(self, dtype: str) -> None:
        super().__init__()
        self.eps = torch.finfo(torch.float64 if dtype == "float64" else torch.float32).eps
        self.is_needed = False

    def __torch_function__(
        self, function: Any, types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        kwargs = kwargs or {}
        is_norm = function in (torch.rms_norm, torch.nn.functional.rms_norm)
        if is_norm and (args[3] if len(args) > 3 else kwargs.get("eps")) is None:
            args, kwargs, self.is_needed = args[:3], kwargs | {"eps": self.eps}, True
        return function(*args, **kwargs)


class Counting(Lifting):
    """Notes the size of every intermediate, with attention taken apart."""

    def __init__(self) -> None:
        super().__init__()
        self.sizes: list[int] = []

    def run(self, op: Any, args: list[Any], kwargs: dict[str, Any]) -> Any:
        result = op(*args, **kwargs)
        self.sizes += [result.numel()] if isinstance(result, torch.Tensor) else []
        return result

    @contextmanager
    def applied(self) -> Iterator[None]:
        with sdpa_kernel(SDPBackend.MATH), super().applied():
            yield


def array_of(tensor: torch.Tensor) -> Array:
    """A contiguous copy. Raises UsageError."""
    if tensor.is_meta or tensor.is_nested or tensor.layout != torch.strided:
        kind = "meta" if tensor.is_meta else "nested" if tensor.is_nested else "sparse"
        raise UsageError(f"a {kind} tensor cannot be an argument; build it from dense ones inside")
    return TorchBackend.unwrap(_Reader(tensor.device), tensor)


class _Reader(TorchBackend):
    """Only for `unwrap`, and so not among the constructed backends."""

    def __init__(self, device: torch.device) -> None:
        self.device = device
