"""`-b torch:DEVICE`: the bundled torch kernels on a device that the user names."""

import torch

from opcheck.backends.torch.backend import TorchBackend
from opcheck.backends.torch.faults import known_fault
from opcheck.backends.torch.kernels import kernel
from opcheck.interface.backend import Unavailable
from opcheck.tensors.dtypes import DTYPES


class _OnOneDevice(TorchBackend):
    def gpus(self) -> int:
        """With several, each job process would number them differently."""
        return min(1, super().gpus())


def on_device(name: str) -> TorchBackend:
    try:
        device = torch.device(name)
    except RuntimeError as error:
        raise Unavailable(f"torch has no device {name!r}: {error}") from None
    if device.type == "meta":
        raise Unavailable("tensors on the device meta have no values to check")
    backend = (TorchBackend if device.index is None else _OnOneDevice)(
        f"torch:{name}",
        device,
        # Metal has no doubles, so torch cannot even make the inputs.
        dtypes=[each for each in DTYPES if each != "float64" or device.type != "mps"],
        # An accelerator's kernels may add with atomics, in whatever order their threads arrive.
        deterministic=device.type == "cpu",
    )
    for function, options in kernel:
        backend.kernel(**options)(function)
    if device.type == "cpu":  # they were found there, and excuse nothing on another device
        for function, options in known_fault:
            backend.known_fault(**options)(function)
    return backend
