"""A mock device whose errors come late and stay, as a GPU's do."""

import pytest

from tests.runner.twice import HEAD

DEVICE = """
ILLEGAL = "CUDA error: an illegal memory access was encountered"
pending, outputs = [], []

class OutOfMemoryError(RuntimeError):
    pass

class Device(opcheck.Backend):
    def synchronize(self):
        if pending:
            raise RuntimeError(pending.pop())

@Device("mine").kernel("twice")
def twice(x, act):
    globals().get(act, int)()
    return x + x

def throw(error):
    raise error

def refuses(): throw(RuntimeError("twice_cuda: expected a CUDA tensor of rank 1"))
def refuses_lazily(): pending.append("the graph has a tensor of the wrong rank")
def faults(): throw(RuntimeError(ILLEGAL))
def asserts(): throw(RuntimeError("CUDA error: device-side assert triggered"))
def faults_on_rocm(): throw(RuntimeError("hipErrorIllegalAddress"))
def faults_late(): pending.append(ILLEGAL)
def faults_late_by_number(): pending.append("cuda error 700")
def faults_and_refuses(): faults_late(); throw(ValueError("bad shape"))
def faults_and_declines(): faults_late(); throw(opcheck.Unsupported("not this shape"))
def runs_out(): throw(OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 GiB"))
def runs_out_in_a_library(): throw(RuntimeError("CUDA error: CUBLAS_STATUS_ALLOC_FAILED"))
def runs_out_late(): pending.append("CUDA error: out of memory")
def wants_too_much_of_a_block(): throw(RuntimeError("out of resource: shared memory"))
"""


def outcomes(project, act, *fields, code=DEVICE):
    project.write("mine.py", HEAD + code)
    case = ", ".join([f"name: a, attrs: {{act: {act}}}", *fields])
    project.write("cases/twice.yaml", f"op: twice\ncases: [{{{case}}}, {{name: b}}]")
    found, afterwards = project.check("mine.py", checks=["output", "error"])
    assert afterwards.status == "pass"
    return found


@pytest.mark.parametrize(
    ("act", "status"),
    [
        ("refuses", "pass"),
        ("refuses_lazily", "pass"),
        ("faults", "fail"),
        ("asserts", "fail"),
        ("faults_on_rocm", "fail"),
        ("faults_late", "fail"),
        ("faults_late_by_number", "fail"),
        ("faults_and_refuses", "fail"),
        ("runs_out", "unsupported"),
    ],
)
def test_only_a_refusal_answers_an_invalid_call(twice, act, status):
    assert outcomes(twice, act, "raises: true").status == status


def test_a_backend_may_say_which_errors_are_fatal(twice):
    own = DEVICE + "Device.is_fatal = lambda self, error: 'rank' in str(error)"
    assert outcomes(twice, "refuses", "raises: true", code=own).status == "fail"


@pytest.mark.parametrize("act", ["faults_and_refuses", "faults_and_declines"])
def test_a_fault_behind_an_exception_is_that_calls(twice, act):
    found = outcomes(twice, act)
    assert (found.status, "illegal memory access" in found.message) == ("error", True)


@pytest.mark.parametrize("act", ["runs_out", "runs_out_in_a_library", "runs_out_late"])
def test_a_full_device_is_not_a_wrong_kernel(twice, act):
    found = outcomes(twice, act)
    assert (found.status, "ran out of memory" in found.message) == ("unsupported", True)


def test_a_kernel_that_does_not_fit_a_block_is_wrong(twice):
    assert outcomes(twice, "wants_too_much_of_a_block").status == "error"


def test_a_device_that_is_full_while_the_inputs_are_copied(twice):
    full = "Device.wrap = lambda self, a: runs_out() if first_time('full') else a.copy()"
    assert outcomes(twice, "nothing", code=DEVICE + full).status == "unsupported"


def test_results_that_opcheck_holds_give_way_on_a_full_device(twice):
    room_for_one = """
import weakref

@opcheck.Backend("small").kernel("twice")
def small(x):
    if any(each() is not None for each in outputs):
        runs_out()
    outputs.append(weakref.ref(out := x + x))
    return out
"""
    twice.write("mine.py", HEAD + DEVICE + room_for_one)
    results = twice.check("mine.py", checks=["output", "repeat"])
    assert [each.status for each in results if each.backend == "small"] == ["pass", "pass"]
