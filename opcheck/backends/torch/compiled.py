"""The backends `cpu-compiled` and `cuda-compiled`: the torch kernels under `torch.compile`."""

from opcheck.backends.torch import inductor
from opcheck.backends.torch.backend import TorchBackend
from opcheck.backends.torch.kernels import kernel

cpu = TorchBackend("cpu-compiled", setup=inductor.prepare_cpu)
cuda = TorchBackend("cuda-compiled", "cuda", setup=inductor.prepare_cuda, deterministic=False)

for function, options in kernel:
    cpu.kernel(**options)(inductor.compiled(function))
    cuda.kernel(**options)(inductor.compiled(function))
