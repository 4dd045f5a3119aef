"""The backends `cpu` and `cuda`: the same kernels on two devices."""

from opcheck.backends.torch.backend import TorchBackend
from opcheck.backends.torch.faults import known_fault
from opcheck.backends.torch.kernels import kernel
from opcheck.tensors.dtypes import DTYPES

cpu = TorchBackend("cpu", dtypes=DTYPES)
# Several of torch's CUDA kernels add with atomics, in whatever order their threads arrive.
cuda = TorchBackend("cuda", device="cuda", dtypes=DTYPES, deterministic=False)

for function, options in kernel:
    cpu.kernel(**options)(function)
    cuda.kernel(**options)(function)

# Other devices have other kernels, so a fault of the CPU excuses them only where the source agrees.
_SAME_IN_CUDA_SOURCE = ("ctc_loss", "sequence_pool")
_FROM_SOURCE = "the CPU only; read from torch's CUDA source"
for function, options in known_fault:
    cpu.known_fault(**options)(function)
    if options["op"] in _SAME_IN_CUDA_SOURCE:
        cuda.known_fault(**{**options, "seen": _FROM_SOURCE})(function)
