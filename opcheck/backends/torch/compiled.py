"""The backends `cpu-compiled` and `cuda-compiled`: the torch kernels under `torch.compile`."""

from opcheck.backends.torch import inductor
from opcheck.backends.torch.backend import TorchBackend
from opcheck.backends.torch.compiled_faults import list_faults_of_the_cpu, list_known_faults
from opcheck.backends.torch.faults import known_fault
from opcheck.backends.torch.kernels import kernel
from opcheck.tensors.dtypes import DTYPES

cpu = TorchBackend("cpu-compiled", dtypes=DTYPES, setup=inductor.prepare_cpu)
cuda = TorchBackend(
    "cuda-compiled", "cuda", DTYPES, setup=inductor.prepare_cuda, deterministic=False
)

for function, options in kernel:
    cpu.kernel(**options)(inductor.compiled(function))
    cuda.kernel(**options)(inductor.compiled(function))

# For these ops Inductor calls torch's eager kernel from its graph, faults and all; cross_entropy it
# takes apart into the same steps. For the others it writes its own, which no eager fault excuses.
_AS_IN_EAGER_MODE = (
    "attention",
    "conv2d",
    "cross_entropy",
    "embedding_bag",
    "sequence_pool",
    "varlen_attention",
)
for function, options in known_fault:
    if options["op"] in _AS_IN_EAGER_MODE:
        cpu.known_fault(**options)(function)
list_faults_of_the_cpu(cpu)
list_known_faults(cpu)
list_known_faults(cuda)
