"""The backend `jax`."""

import os

import jax
import jaxlib.version

from opcheck import Backend
from opcheck.backends.jax import jitted
from opcheck.backends.jax.faults import known_fault
from opcheck.backends.jax.kernels import kernel


def _setup() -> None:
    os.environ.setdefault("PJRT_NPROC", "1")  # the size of XLA's thread pools
    jax.config.update("jax_platforms", "cpu")
    jax.config.update("jax_enable_x64", True)
    jax.config.update("jax_cpu_enable_async_dispatch", False)


backend = Backend(
    "jax", versions={"jax": jax.__version__, "jaxlib": jaxlib.version.__version__}, setup=_setup
)

for function, options in kernel:
    op, form = options["op"], options.get("form", "default")
    backend.kernel(op, form)(jitted.forward(function, options.get("screen")))
    backend.vjp(op, form)(jitted.backward(function))
for function, options in known_fault:
    backend.known_fault(**options)(function)
