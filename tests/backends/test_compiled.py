"""Whether a call ran compiled is dynamo's doing, so most tests spare Inductor's half minute."""

import numpy as np
import pytest
import torch

from opcheck import Ragged, Unavailable, Unsupported
from opcheck.backends.torch import compiled, eager, inductor
from opcheck.interface.calls import Call, Failure

X = torch.linspace(-2, 2, 5)


@pytest.fixture
def graphs(monkeypatch):
    """The graphs that reach Inductor, which are run as they are."""
    seen = []

    def compile_graph(graph, inputs):
        seen.append(graph)
        return graph.forward

    monkeypatch.setattr(inductor, "_inductor", compile_graph)
    torch.compiler.reset()
    yield seen
    torch.compiler.reset()


@torch.compiler.disable
def eagerly(function, *arguments):
    return function(*arguments)


def test_the_kernels_are_those_of_the_eager_backends():
    for backend in (compiled.cpu, compiled.cuda):
        assert backend.kernels.keys() == eager.cpu.kernels.keys()
        for key, kernel in backend.kernels.items():
            assert kernel.parameters == eager.cpu.kernels[key].parameters


def test_a_break_to_read_offsets_is_allowed(graphs):
    def kernel(x, offsets):
        if offsets.diff().min() < 0:
            raise ValueError("offsets must not fall")
        return x.softmax(0)

    run = inductor.compiled(kernel)
    assert torch.equal(run(x=X, offsets=torch.tensor([0, 5])), X.softmax(0))
    assert ["softmax" in graph.code for graph in graphs] == [True]
    with pytest.raises(ValueError, match="must not fall"):
        run(x=X, offsets=torch.tensor([5, 0]))


@pytest.mark.parametrize("tracked", [False, True])
def test_an_op_left_between_two_graphs_is_no_pass(graphs, tracked):
    run = inductor.compiled(lambda x: eagerly(torch.tanh, x * 2) + 1)
    with pytest.raises(Unsupported, match=r"left aten\.tanh in eager mode"):
        run(x=X.clone().requires_grad_(tracked))
    assert graphs


def test_an_op_on_integers_left_after_a_graph_is_no_pass(graphs):
    run = inductor.compiled(lambda length: eagerly(torch.cumsum, length + 1, 0))
    with pytest.raises(Unsupported, match=r"left aten\.cumsum in eager mode"):
        run(length=torch.tensor([1, 2]))


def test_a_skipped_frame_is_no_pass(graphs):
    with pytest.raises(Unsupported, match="ran no compiled graph"):
        inductor.compiled(lambda x: eagerly(torch.Tensor.view, x, 5, 1))(x=X)


def test_a_call_past_the_recompile_limit_is_compiled_afresh(graphs):
    run = inductor.compiled(lambda x: x.sin())
    with torch._dynamo.config.patch(recompile_limit=1):
        run(x=X)
        assert torch.equal(run(x=X[:3]), X[:3].sin())
    assert len(graphs) == 2


def test_an_invalid_call_does_not_send_later_ones_to_eager_mode(graphs, project):
    invalid = "{name: a, inputs: {gate: {shape: [3, 4]}, up: {shape: [3, 5]}}, raises: true}"
    project.write("cases/c.yaml", f"{{op: swiglu, cases: [{invalid}, {{name: b}}]}}")
    results = project.check("cpu-compiled", checks=["error", "output"], dtypes=["float32"])
    assert [(each.case, each.status) for each in results] == [("a", "pass"), ("b", "pass")]


def test_many_shapes_stay_below_the_recompile_limit(graphs, monkeypatch):
    monkeypatch.setattr(inductor, "_KEPT_GRAPHS", 2)
    run = inductor.compiled(lambda x: x.cos())
    with torch._dynamo.config.patch(recompile_limit=2):
        for size in range(1, 6):
            assert torch.equal(run(x=X[:size]), X[:size].cos())
    assert len(graphs) == 5


@pytest.mark.parametrize(
    ("op", "more"),
    [
        *((f"sequence_{op}", "") for op in ("concat", "expand", "expand_as", "pad", "reverse")),
        ("sequence_reshape", "attrs: {new_dim: 1}"),
        ("varlen_attention", ""),
    ],
)
def test_a_ragged_kernel_reaches_the_compiler(graphs, project, op, more):
    project.write("cases/c.yaml", f"{{op: {op}, cases: [{{name: c, dtypes: [float32], {more}}}]}}")
    (result,) = project.check("cpu-compiled", checks=["output"])
    assert result.status == "pass", result.message


def test_torchs_own_lstm_is_no_pass(graphs, project):
    project.write("cases/c.yaml", "{op: stacked_lstm, cases: [{name: c, dtypes: [float32]}]}")
    (result,) = project.check("cpu-compiled")
    assert result.status == "unsupported"
    assert "eager mode" in result.message


@pytest.mark.parametrize(
    ("op", "lengths", "status", "is_known"),
    [
        ("lstm", [2, 33], "timeout", True),
        ("lstm", [2, 33], "fail", False),
        ("lstm", [1] * 33, "timeout", False),
        ("grouped_matmul", [1] * 33, "timeout", True),
        ("grouped_matmul", [2, 33], "timeout", False),
    ],
)
def test_only_a_long_loop_excuses_a_timeout(op, lengths, status, is_known):
    x = Ragged(np.zeros((sum(lengths), 4)), [np.cumsum([0, *lengths])])
    failure = Failure(Call(op, "default", {"x": x}, {}, {}), "float32", "output", status, "")
    assert any(fault.explains(failure) for fault in compiled.cpu.known_faults) == is_known


def test_a_missing_compiler_makes_the_backend_unavailable():
    from torch._inductor import config

    with config.patch({"cpp.cxx": ("no-such-compiler",)}), pytest.raises(Unavailable, match="CXX"):
        compiled.cpu.start()


@pytest.mark.parametrize("backend", ["cpu-compiled", "cuda-compiled"])
def test_inductor_compiles_a_kernel_and_its_backward_pass(project, monkeypatch, backend):
    if backend == "cuda-compiled" and not torch.cuda.is_available():
        pytest.skip("needs a GPU")
    # Trying each instruction set and precompiling headers take a minute, and pay only later.
    monkeypatch.setenv("TORCHINDUCTOR_VEC_ISA_OK", "1")
    monkeypatch.setenv("TORCHINDUCTOR_CPP_CACHE_PRECOMPILE_HEADERS", "0")
    project.write("cases/c.yaml", "{op: softmax, cases: [{name: c, dtypes: [float32]}]}")
    checks = ["--check", "output", "--check", "grad"]
    outcome = project.cli("run", "-b", backend, "-j", 1, "--timeout", 500, *checks)
    assert [result["status"] for result in outcome.results()] == ["pass", "pass"], outcome.text
