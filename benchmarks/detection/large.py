"""Faults in a small part of a large bfloat16 output or gradient."""

from collections import Counter
from itertools import product

import numpy as np
import torch

from benchmarks.figures import Figure
from benchmarks.kernels.machine import with_grad, with_values
from benchmarks.speed.in_process import case_of
from opcheck import TorchBackend
from opcheck.checks.expectations import Expectations
from opcheck.checks.run_checks import CheckOptions, run_checks
from opcheck.interface.executor import Executor
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.reference import Reference

FAULTS = {
    "none": (np.s_[0], 1.0),
    "zeroed row": (np.s_[-5], 0.0),
    "zeroed column": (np.s_[:, -77], 0.0),
    "zeroed tile": (np.s_[16:32, 64:80], 0.0),
    "row 20% too large": (np.s_[3], 1.2),
    "all 6% too large": (np.s_[:], 1.06),
}


def _rms_norm(fault: str, check: str):
    where, factor = FAULTS[fault]

    def wrong(values):
        values = values.clone()
        values[where] *= factor
        return values

    def kernel(x, weight, eps):
        is_faulty = x.dtype == torch.bfloat16
        wide = x.float() if is_faulty else x
        wide = with_grad(wide, wrong) if is_faulty and check == "grad" else wide
        out = wide * (wide.square().mean(-1, keepdim=True) + eps).rsqrt() * weight.to(wide.dtype)
        return (with_values(out, wrong) if is_faulty and check == "output" else out).to(x.dtype)

    return kernel


def _peer_rejects(kernel, backend: TorchBackend, oracle: Oracle) -> bool:
    inputs = [backend.wrap(oracle.inputs[name]) for name in ("x", "weight")]
    upstream, results = torch.randn_like(inputs[0]), []
    for dtype in (torch.bfloat16, torch.float64):
        x, weight = (each.detach().to(dtype).requires_grad_() for each in inputs)
        out = kernel(x, weight, oracle.case.attrs["eps"])
        out.backward(upstream.to(dtype))
        results.append([out.detach().bfloat16(), x.grad.bfloat16()])
    try:
        torch.testing.assert_close(*results)
    except AssertionError:
        return True
    return False


def measure(tiny: bool) -> list[Figure]:
    shape = [32, 80] if tiny else [2048, 4096]
    case = case_of("rms_norm", inputs={"x": {"shape": shape}, "weight": {}})
    expectations = Expectations(Oracle(Reference(case), "bfloat16", 0))
    rejected: Counter = Counter()
    for fault, check in product(FAULTS, ("output", "grad")):
        backend, kernel = TorchBackend("large"), _rms_norm(fault, check)
        backend.kernel("rms_norm")(kernel)
        client = Executor(backend)
        (result,) = run_checks(
            expectations, client, *client.description.kernels, CheckOptions((check,))
        )
        rejected["opcheck", fault != "none"] += result.status != "pass"
        rejected["peer", fault != "none"] += _peer_rejects(kernel, backend, expectations.oracle)
    total = 2 * len(FAULTS) - 2
    text = "; ".join(
        f"{name}: {rejected[key, True]} of {total}, with {rejected[key, False]} false alarms"
        for name, key in (("opcheck", "opcheck"), ("`assert_close`", "peer"))
    )
    return [Figure("Faults in a 2048 x 4096 bfloat16 tensor caught", text)]
