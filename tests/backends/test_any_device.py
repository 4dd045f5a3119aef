import pytest
import torch

from opcheck.backends.torch import eager
from opcheck.backends.torch.any_device import on_device
from opcheck.errors import UsageError


def test_torch_cpu_gives_the_results_of_cpu(project):
    results = project.check("cpu", "torch:cpu", keyword="softmax/lone_peak", dtypes=["float32"])
    statuses = {
        name: {(r.id, r.form, r.check): r.status for r in results if r.backend == name}
        for name in ("cpu", "torch:cpu")
    }
    assert statuses["torch:cpu"] == statuses["cpu"]
    assert "pass" in statuses["cpu"].values()


def test_another_device_has_every_kernel_but_not_the_faults_of_the_cpu():
    backend = on_device("xpu")
    assert backend.kernels.keys() == eager.cpu.kernels.keys()
    assert len(on_device("cpu").known_faults) == len(eager.cpu.known_faults) > 0
    assert not backend.known_faults
    assert not backend.deterministic
    assert "float64" in backend.dtypes
    assert "float64" not in on_device("mps").dtypes


def test_a_numbered_gpu_is_not_swapped_for_another(monkeypatch):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 4)
    assert on_device("cuda:1").device == torch.device("cuda", 1)
    assert (on_device("cuda:1").gpus(), on_device("cuda").gpus()) == (1, 4)


@pytest.mark.parametrize(
    ("device", "reason"),
    [("nope", "has no device 'nope'"), ("meta", "no values"), ("mtia", "cannot use the device")],
)
def test_a_device_that_cannot_be_used_is_no_pass(opcheck, device, reason):
    shown = opcheck("run", "-b", f"torch:{device}", "-k", "softmax/lone_peak", "--in-process")
    assert shown.status == 2
    assert reason in shown.text


def test_the_device_cannot_be_left_out(project):
    with pytest.raises(UsageError, match="needs a device"):
        project.check("torch:")
