"""The plug-in interface for kernels that take and give torch tensors."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from inspect import signature
from typing import Any

import torch

from opcheck.backends.torch.allocator import poison_cache
from opcheck.backends.torch.autograd import Writable, run_backward
from opcheck.backends.torch.precision import use_full_precision
from opcheck.interface.backend import Backend, Unavailable
from opcheck.tensors.dtypes import name_of, numpy_dtype
from opcheck.tensors.ragged import Array

# torch and NumPy exchange these only as integers of the same size.
_BITS = {
    "bfloat16": "int16",
    **dict.fromkeys(["float8_e4m3fn", "float8_e5m2", "float8_e8m0fnu"], "uint8"),
}
_NAMES = {getattr(torch, name): name for name in _BITS}
_CPU = torch.device("cpu")


class TorchBackend(Backend):
    """A Backend on one torch device. Gradients come from autograd, unless a vjp is registered."""

    has_autograd = True
    takes_numpy = False

    def __init__(
        self,
        name: str,
        device: str | torch.device = "cpu",
        dtypes: Iterable[Any] | None = None,
        versions: Mapping[str, str] | None = None,
        setup: Callable[[], object] | None = None,
        strided: bool = True,
        deterministic: bool = True,
    ) -> None:
        versions = {"torch": str(torch.__version__), **(versions or {})}
        super().__init__(name, dtypes, versions, setup, strided, deterministic)
        self.device = torch.device(device)

    def start(self) -> None:
        if self.device.type == "cuda" and not torch.cuda.is_available():
            built = "finds no GPU or driver" if torch.version.cuda else "was built without CUDA"
            raise Unavailable(f"no GPU: torch {torch.__version__} {built}")
        use_full_precision()
        super().start()  # before the device is tried, since `setup` may be what provides it
        try:
            self.device = torch.empty(1, device=self.device).device
        except (RuntimeError, AssertionError, ImportError) as error:
            reason = str(error).partition("\n")[0][:200]
            raise Unavailable(f"torch cannot use the device {self.device}: {reason}") from None

    def device_name(self) -> str:
        return _device_name(self.device)

    def gpus(self) -> int:
        return torch.cuda.device_count() if self.device.type == "cuda" else 0

    def synchronize(self) -> None:
        if _is_host(self.device):
            return
        wait = torch.get_device_module(self.device).synchronize
        # Without an argument it waits for the current device. That of `mps` takes none.
        wait(self.device) if _takes_device(wait) else wait()

    def poison_free_memory(self, sizes: Iterable[int]) -> None:
        if not _is_host(self.device):
            poison_cache(self.device, sizes)

    def wrap(self, array: Array) -> torch.Tensor:
        if not array.flags.carray or min(array.strides, default=0) < 0:  # torch would refuse it
            array = array.copy()
        # Copied into torch's own memory, which is aligned as kernels may expect.
        tensor = _shared(array)
        if self.device == _CPU:
            return tensor.clone(memory_format=torch.contiguous_format)
        return tensor.to(self.device, copy=True, memory_format=torch.contiguous_format)

    def adopt(self, flat: Array) -> torch.Tensor:
        return _shared(flat).to(self.device)

    def unwrap(self, tensor: Any) -> Array:
        if not isinstance(tensor, torch.Tensor):
            raise TypeError(f"is {type(tensor).__name__}, not a torch tensor")
        if tensor.device != self.device:
            raise TypeError(f"is on the device {tensor.device}, not on {self.device}")
        if tensor.is_sparse:
            tensor = tensor.to_dense()
        if name := _NAMES.get(tensor.dtype):
            bits = tensor.detach().view(getattr(torch, _BITS[name])).numpy(force=True)
            return self.copy_out(bits).view(numpy_dtype(name))
        return self.copy_out(tensor.numpy(force=True))

    def view(self, flat: Any, shape: Sequence[int], strides: Sequence[int], offset: int) -> Any:
        # If autograd knew it for a view, a write into it would cost a gradient for all of `flat`.
        return flat.as_strided(shape, strides, offset).data

    def track(self, tensor: Any) -> Any:
        return tensor.detach().requires_grad_()

    def writable(self, tracked: Any) -> Any:
        return Writable.apply(tracked)

    def backward(
        self, outputs: Sequence[Any], cotangents: Sequence[Any], inputs: Sequence[Any], times: int
    ) -> Iterator[Sequence[Any]]:
        pairs = [pair for pair in zip(outputs, cotangents, strict=True) if pair[0].requires_grad]
        for turn in range(times):
            for tensor in inputs:
                tensor.grad = None
            try:
                run_backward(pairs, retain_graph=turn + 1 < times)
            except Exception:
                if turn == 0:
                    raise
                return  # a backward pass may use up what it saved, if it then says so
            yield [torch.zeros_like(x) if (grad := x.grad) is None else grad for x in inputs]


def _shared(array: Array) -> torch.Tensor:
    """On the array's own memory."""
    if bits := _BITS.get(name := name_of(array.dtype)):
        return torch.from_numpy(array.view(bits)).view(getattr(torch, name))
    return torch.from_numpy(array)


@cache
def _takes_device(function: Callable[..., None]) -> bool:
    try:
        return bool(signature(function).parameters)
    except ValueError:  # a native function that does not say
        return False


@cache
def _is_host(device: torch.device) -> bool:
    return device.type in ("cpu", "meta")


@cache
def _device_name(device: torch.device) -> str:
    is_gpu = device.type == "cuda"
    return f"{device} ({torch.cuda.get_device_name(device)})" if is_gpu else str(device)
