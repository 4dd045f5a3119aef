"""The `cpu` kernel of a bundled op, as a proposer of gradients for kernels without float64."""

import math
from collections.abc import Mapping

from opcheck.bundle import BUNDLED
from opcheck.checks.float64_kernel import takes_float64
from opcheck.interface.calls import Call, CallFailed
from opcheck.interface.sources import BackendSource
from opcheck.oracle.gradients import ALL_ELEMENTS
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.proposals import Proposer
from opcheck.runner.process.workers import Workers
from opcheck.tensors.ragged import Array, Tensor

_CPU = BackendSource("opcheck.backends.torch.eager")


def bundled_proposers(workers: Workers, oracle: Oracle, timeout: float) -> list[Proposer]:
    """Nothing is loaded until a gradient is asked for."""
    case = oracle.case
    size = sum(math.prod(info.shape) for info in case.input_infos.values())
    # So few elements are differenced one by one, which spares loading torch.
    if size <= ALL_ELEMENTS or not case.spec.path.is_relative_to(BUNDLED / "specs"):
        return []

    def propose(
        inputs: Mapping[str, Tensor], cotangents: Mapping[str, Array]
    ) -> Mapping[str, Array] | None:
        try:
            worker = workers.get(_CPU, "cpu", max(timeout, 60))
            for kernel in worker.description.kernels_of(case.spec.op):
                takes_all = not case.lacked_by(kernel.parameters)
                if takes_all and takes_float64(case, kernel.dtypes):
                    outputs = dict.fromkeys(case.constraints)
                    arguments = (dict(inputs), case.constants, outputs, dict(cotangents), case.grad)
                    return worker.call(
                        Call(case.spec.op, kernel.form, *arguments, updates=case.spec.updates)
                    ).grads
        except CallFailed:
            pass  # it is only a proposal, and the kernel under test is not to blame
        return None

    return [Proposer(propose)]
