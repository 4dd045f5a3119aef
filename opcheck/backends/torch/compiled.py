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

# For these ops Inductor calls torch's eager kernel from its graph, faults and all, or it takes the
# op or its gradient apart into the same steps. For the others it writes its own kernel, which no
# eager fault excuses.
_AS_IN_EAGER_MODE = (
    *(f"conv{kind}{rank}d" for kind in ("", "_transpose") for rank in (1, 2, 3)),
    *("addmm", "baddbmm", "grouped_matmul", "linear", "matmul"),
    *("attention", "varlen_attention", "cross_entropy", "nll_loss"),
    *("embedding_bag", "index_add", "index_add_", "scatter_reduce", "sequence_pool"),
    *("adaptive_avg_pool3d", "cdist", "grid_sampler_2d", "histc", "remainder", "var"),
    *("addcdiv", "addcdiv_", "clamp"),
)
for function, options in known_fault:
    if options["op"] in _AS_IN_EAGER_MODE:
        cpu.known_fault(**options)(function)
list_faults_of_the_cpu(cpu)
list_known_faults(cpu)
list_known_faults(cuda)
