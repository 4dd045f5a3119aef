"""Checks NumPy functions on one written case of a bundled op, in this process."""

import numpy as np
import pytest

from opcheck import Backend
from opcheck.checks.expectations import Expectations
from opcheck.checks.run_checks import CheckOptions, run_checks
from opcheck.interface.executor import Executor
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.reference import Reference


@pytest.fixture
def judged(files):
    def run(op, body, dtype, kernel, vjp=None, has_float64=False, seed=0, tight=False, **declared):
        """The result of `grad` if there is a vjp, else that of `output`."""
        backend = Backend("mine", [dtype, *["float64"] * has_float64])
        backend.kernel(op, **declared)(kernel)
        if vjp:
            backend.vjp(op)(vjp)
        client = Executor(backend)
        expectations = Expectations(Oracle(Reference(files.case(op, body)), dtype, seed))
        options = CheckOptions(("grad" if vjp else "output",), seed, tight)
        with np.errstate(all="ignore"):
            (result,) = run_checks(expectations, client, client.description.kernels[0], options)
        return result

    return run
