"""The backends `cpu` and `cuda`: the same kernels on two devices."""

from opcheck.backends.torch.backend import TorchBackend
from opcheck.backends.torch.faults import known_fault
from opcheck.backends.torch.kernels import kernel

cpu = TorchBackend("cpu")
# Several of torch's CUDA kernels add with atomics, in whatever order their threads arrive.
cuda = TorchBackend("cuda", device="cuda", deterministic=False)

for function, options in kernel:
    cpu.kernel(**options)(function)
    cuda.kernel(**options)(function)
for function, options in known_fault:
    cpu.known_fault(**options)(function)
