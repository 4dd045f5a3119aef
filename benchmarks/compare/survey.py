"""Runs `compare` and `assert_close` on the same calls, and counts their alarms."""

import warnings
import zlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np
import torch

import opcheck
from benchmarks.compare.faults import FAULTS, kernel_of
from benchmarks.compare.pairs import Pair

SCALES = (0.01, 1.0, 8.0, 40.0)
RTOLS = np.array([0, *np.geomspace(1e-7, 1, 57)])
EAGER = "eager"  # the reference itself as the kernel, rounding at every step


@dataclass(frozen=True)
class Run:
    pair: str
    scale: float
    fault: str | None  # None for the honest kernel, or EAGER
    alarm: str  # from `compare`
    is_inconclusive: bool
    needed: np.ndarray  # the least atol with which `assert_close` passes, for each of RTOLS
    fails_default: bool  # `assert_close` with its own tolerances


def arguments_of(pair: Pair, scale: float, dtype: torch.dtype, seed: int) -> list[torch.Tensor]:
    torch.manual_seed(seed)
    return [
        x.to(dtype).requires_grad_(n not in pair.constant) if x.is_floating_point() else x
        for n, x in enumerate(pair.arguments(scale))
    ]


def _results(function, args, dtype: torch.dtype) -> list[torch.Tensor]:
    """Outputs and gradients, for cotangents that are the same in any dtype."""
    returned = function(*args)
    outputs = list(returned) if isinstance(returned, tuple) else [returned]
    generator = torch.Generator().manual_seed(1)
    cotangents = [torch.randn(y.shape, generator=generator).to(dtype).to(y.dtype) for y in outputs]
    grads = torch.autograd.grad(outputs, [x for x in args if x.requires_grad], cotangents)
    return [each.detach() for each in (*outputs, *grads)]


def _flat(tensors: list[torch.Tensor]) -> np.ndarray:
    return torch.cat([each.double().flatten() for each in tensors]).numpy()


def _fails_default(got: list[torch.Tensor], want: list[torch.Tensor]) -> bool:
    try:
        torch.testing.assert_close(got, [b.to(a.dtype) for a, b in zip(got, want, strict=True)])
    except AssertionError:
        return True
    return False


def _verdict(kernel, reference, args, seed: int) -> tuple[str, bool]:
    with warnings.catch_warnings(action="ignore"):
        try:
            options = {"checks": ["output", "grad"], "seed": seed, "raise_exception": False}
            report = opcheck.compare(kernel, reference, args, **options)
        except opcheck.UsageError as error:
            is_undecided = "inconclusive" in str(error)
            return "" if is_undecided else str(error), is_undecided
    failures = (f"{r.message} [{r.ratio}]" for r in report.results if r.status in ("fail", "error"))
    return next(failures, ""), bool(report.summary["inconclusive"])


def runs_of(name: str, pair: Pair, dtype: torch.dtype, seed: int, faults: bool) -> Iterator[Run]:
    for turn, scale in enumerate(SCALES):
        args = arguments_of(pair, scale, dtype, seed)
        wide = [
            x.detach().double().requires_grad_(x.requires_grad) if x.is_floating_point() else x
            for x in args
        ]
        want = _results(pair.reference, wide, dtype)
        output_dtype, exact = _results(pair.reference, args, dtype)[0].dtype, _flat(want)
        honest = _flat(_results(kernel_of(pair, output_dtype, None), args, dtype))
        # The faults take turns at the scales, from a start that differs between pairs.
        planted = [*FAULTS][(turn + zlib.crc32(name.encode())) % len(SCALES) :: len(SCALES)]
        for fault in (None, EAGER, *(planted if faults else ())):
            kernel = pair.reference if fault == EAGER else kernel_of(pair, output_dtype, fault)
            got = _results(kernel, args, dtype)
            if fault in FAULTS and np.array_equal(_flat(got), honest):
                continue  # the fault changes no bit here
            in_range = np.abs(exact) <= torch.finfo(dtype).max
            error = np.nan_to_num(np.abs(_flat(got) - exact), nan=np.inf)[in_range]
            needed = (error - RTOLS[:, None] * np.abs(exact[in_range])).max(1).clip(0)
            verdict = _verdict(kernel, pair.reference, args, seed)
            yield Run(name, scale, fault, *verdict, needed, _fails_default(got, want))


def fails_tuned(runs: list[Run], honest: Collection[str | None]) -> tuple[str, list[bool]]:
    """The tolerance that catches most with no alarm on the `honest` kinds, and which runs fail."""
    atols = np.max([run.needed for run in runs if run.fault in honest], 0)
    caught = sum((run.needed > atols for run in runs if run.fault in FAULTS), np.zeros(len(RTOLS)))
    at = int(np.argmax(caught))
    text = f"rtol {RTOLS[at]:.1e}, atol {atols[at]:.1e}"
    return text, [bool(run.needed[at] > atols[at]) for run in runs]
