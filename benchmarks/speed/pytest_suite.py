"""The checks `output` and `grad` in float64, as one writes them with pytest and torch alone.

The cases, inputs, kernels and references are those of `opcheck run -b cpu`.
"""

import os

import pytest
import torch

from benchmarks.detection.arena import cases_of
from benchmarks.detection.peers import Example
from benchmarks.speed.in_process import oracle_of
from benchmarks.speed.timing import SAMPLE_OPS
from opcheck.backends.torch.eager import cpu
from opcheck.tensors.ragged import values_of

LARGEST_JACOBIAN = 10**7  # the full mode holds several copies, so past this nobody would use it
ONLY_CASE = os.environ.get("ONLY_CASE", "")  # generating the others takes longer than running one
CALLS = [
    pytest.param(case, kernel, id=f"{case.id}-{form}")
    for (op, form), kernel in cpu.kernels.items()
    if op in ([ONLY_CASE.partition("/")[0]] if ONLY_CASE else SAMPLE_OPS)
    for case in cases_of(op, ONLY_CASE)
    if "float64" in case.dtypes
]


def bind(oracle, kernel):
    def call(**arguments):
        results = kernel.function(**kernel.parameters.pick(arguments))
        return results if isinstance(results, tuple) else (results,)

    return Example(oracle).bind(call)


@pytest.mark.parametrize(("case", "kernel"), CALLS)
def test_output(case, kernel):
    function, leaves = bind(oracle := oracle_of(case), kernel)
    want = [torch.from_numpy(values_of(each)) for each in oracle.outputs.values()]
    torch.testing.assert_close(function(*leaves), want)


@pytest.mark.parametrize(("case", "kernel"), [call for call in CALLS if call.values[0].grad])
def test_grad(case, kernel):
    function, leaves = bind(oracle := oracle_of(case), kernel)
    jacobian = sum(x.numel() for x in leaves) * sum(y.size for y in oracle.floats.values())
    assert torch.autograd.gradcheck(function, leaves, fast_mode=jacobian > LARGEST_JACOBIAN)
