import numpy as np
import pytest
import torch

import opcheck
from opcheck.backends.torch.eager import cpu, cuda
from opcheck.backends.torch.kernels import row_conv
from opcheck.bundle import BUNDLED
from opcheck.results import FAILURES

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")


def forms(op):
    return [kernel.function for (name, _), kernel in cpu.kernels.items() if name == op]


def uniform(*shape, bound=1.0):
    rng = np.random.default_rng(shape)
    return torch.tensor(rng.uniform(-bound, bound, shape), dtype=torch.float32)


def gru_inputs():
    shapes = {
        "x": (4, 16),
        "h": (4, 16),
        "gate_weight": (32, 32),
        "gate_bias": (32,),
        "candidate_weight": (32, 16),
        "candidate_bias": (16,),
    }
    inputs = {name: uniform(*shape, bound=0.1) for name, shape in shapes.items()}
    return inputs | {"h": inputs["h"].flip(1)}


@pytest.mark.parametrize(("taps", "activation"), [(4, "identity"), (4, "sigmoid"), (6, "sigmoid")])
def test_the_four_forms_of_row_conv_agree(taps, activation):
    assert len(forms("row_conv")) == 4
    for x in (uniform(2, 3, 8), uniform(4, 12, 8)):
        first, *others = (form(x, uniform(taps, 8), activation) for form in forms("row_conv"))
        assert first.std() > 0.05
        for other in others:
            assert (other - first).abs().max() <= 1.5e-6


@pytest.mark.parametrize("form", ["function-graph", "module-graph"])
def test_a_graph_is_replayed_on_other_inputs_without_its_python(monkeypatch, form):
    replay = cpu.kernels["row_conv", form].function
    replay(uniform(2, 3, 8), uniform(2, 8), "tanh")
    x = opcheck.Ragged(uniform(7, 5), [torch.tensor([0, 2, 2, 7])])
    want = row_conv.row_conv(x, uniform(3, 5), "tanh")
    monkeypatch.delattr(row_conv, "look_ahead")
    assert torch.equal(replay(x, uniform(3, 5), "tanh").values, want.values)


def test_the_two_forms_of_gru_cell_agree():
    function, module = (form(**gru_inputs()) for form in forms("gru_cell"))
    assert function.std() > 0.01
    assert (function - module).abs().max() <= 1e-7


@pytest.mark.parametrize("form", forms("gru_cell"))
@pytest.mark.parametrize("name", list(gru_inputs()))
@pytest.mark.parametrize("spoil", [torch.Tensor.numpy, torch.Tensor.int])
def test_gru_cell_refuses_arrays_and_integers(form, name, spoil):
    inputs = gru_inputs()
    with pytest.raises(TypeError):
        form(**inputs | {name: spoil(inputs[name])})


def test_dynamic_rnn_refuses_a_numpy_state():
    inputs = gru_inputs() | {"x": uniform(4, 3, 16), "sequence_length": None}
    (kernel,) = forms("dynamic_rnn")
    with pytest.raises(TypeError, match="h0"):
        kernel(h0=inputs.pop("h").numpy(), is_reverse=False, time_major=False, **inputs)


@pytest.mark.parametrize(
    ("result", "words"),
    [("x.to('meta')", "on the device meta"), ("x.numpy()", "not a torch tensor")],
)
def test_a_result_must_be_a_tensor_on_the_backends_device(project, result, words):
    project.write("cases/c.yaml", "{op: silu, cases: [{name: c, dtypes: [float32]}]}")
    source = f"import opcheck; opcheck.TorchBackend('mine').kernel('silu')(lambda x: {result})"
    project.write("mine.py", source)
    (found,) = project.check("mine.py")
    assert found.status == "fail"
    assert words in found.message


def test_cuda_lists_only_faults_that_are_marked_as_read_from_source():
    assert {fault.op for fault in cuda.known_faults} == {"ctc_loss", "sequence_pool"}
    assert all("read from torch's CUDA source" in str(fault) for fault in cuda.known_faults)


@needs_gpu
@pytest.mark.parametrize("op", sorted(path.stem for path in (BUNDLED / "specs").glob("*.yaml")))
def test_cuda_conforms(project, op):
    results = [result for result in project.check("cuda", ops=[op]) if result.backend == "cuda"]
    assert not [(r.id, r.dtype, r.message) for r in results if r.status in FAILURES]
    assert {result.device[:4] for result in results if result.check == "output"} == {"cuda"}


@needs_gpu
def test_a_device_side_assertion_spoils_only_its_own_case(project):
    project.write("cases/c.yaml", "{op: silu, cases: [{name: a, dims: {...: [3]}}, {name: b}]}")
    project.write(
        "mine.py",
        """
        import opcheck, torch

        @opcheck.TorchBackend("mine", device="cuda", dtypes=["float32"]).kernel("silu")
        def silu(x):
            if x.shape == (3,):
                x = x[torch.tensor([7], device=x.device)]
            return torch.nn.functional.silu(x)
        """,
    )
    outcome = project.cli("run", "-b", "mine.py", "--dtype", "float32", "--check", "output")
    assert [result["status"] for result in outcome.results()] == ["error", "pass"]


def test_a_write_into_a_strided_input_needs_no_gradient_for_its_gaps():
    x = cpu.view(torch.zeros(1000), [2], [900], 0)
    y = torch.ones(2, requires_grad=True)
    assert x.add_(y).grad_fn.name() == "AddBackward0"  # not CopySlices
    assert x.stride() == (900,)
