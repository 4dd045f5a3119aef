"""Which calls are counted, and which case each one gets."""

import contextlib
import threading

import pytest
import torch
from torch import nn
from torch.nn import functional
from torch.utils.checkpoint import checkpoint

import opcheck


@torch.library.custom_op("recorded::twice", mutates_args=())
def twice(x: torch.Tensor) -> torch.Tensor:
    return x * 2


@torch.library.custom_op("recorded::product", mutates_args=())
def product(x: torch.Tensor) -> torch.Tensor:
    return x @ x


twice.register_autograd(lambda ctx, grad: twice(grad))


def counts(recording):
    return tuple(recording.coverage[key] for key in ("calls", "covered", "missing"))


def leaf(*shape):
    return torch.randn(shape, requires_grad=True)


def test_each_distinct_call_has_one_case_and_a_count(recording, capsys):
    x = torch.randn(4, 6)
    with recording():
        for each in (x, x, x, x.t(), x[1:], x[:3]):
            each.exp()
    layouts = {
        (case["calls"], *(str(case["inputs"]["x"].get(k)) for k in ("shape", "strides", "offset")))
        for case in recording.cases("exp")
    }
    assert layouts == {
        (3, "[4, 6]", "None", "None"),
        (1, "[6, 4]", "[1, 6]", "None"),
        (1, "[3, 6]", "None", "6"),
        (1, "[3, 6]", "None", "None"),
    }
    assert counts(recording) == (6, 6, {})
    assert "6 of 6 calls" in capsys.readouterr().out
    recording.check()


def test_views_and_allocation_are_not_calls_and_nothing_is_said_loudly(recording, capsys):
    with recording():
        torch.zeros(4, 6).view(2, 12).t()[1:].unsqueeze_(0).detach().expand(3, -1, -1).size()
        torch.empty(3).new_ones(1).item()
    assert counts(recording) == (0, 0, {})
    assert not recording.ops
    assert "NOTHING WAS RECORDED" in capsys.readouterr().err


@pytest.mark.parametrize("mode", [contextlib.nullcontext, torch.no_grad, torch.inference_mode])
def test_fused_calls_stay_whole_in_every_grad_mode(recording, mode):
    x, weight = leaf(2, 2, 3, 8), leaf(8, 8)
    with recording(), mode():
        y = functional.layer_norm(functional.linear(x, weight), [8])
        functional.scaled_dot_product_attention(y, y, y, is_causal=True).softmax(-1)
    assert recording.ops == {"linear", "layer_norm", "attention", "softmax"}
    assert counts(recording) == (4, 4, {})
    has_grad = mode is contextlib.nullcontext
    assert recording.cases("linear")[0]["grad"] == (["x", "weight"] if has_grad else False)


def test_the_forward_case_covers_the_backward_pass(recording):
    x, weight = torch.randn(3, 8), leaf(4, 8)
    with recording():
        functional.gelu(functional.linear(x, weight)).backward(torch.ones(3, 4))
    assert recording.ops - {"clone", "copy_"} == {"linear", "gelu"}
    assert recording.cases("linear")[0]["grad"] == ["weight"]
    calls, covered, _ = counts(recording)
    assert calls == covered >= 4
    recording.check()


def test_the_backward_pass_of_a_call_without_a_case_is_not_covered_by_it(recording):
    x = leaf(5)
    with recording():
        twice(x).backward(torch.ones(5))
        torch.special.i0(x).backward(torch.ones(5))
    assert recording.coverage["missing"] == {"recorded::twice": 2, "i0": 1, "special_i1": 1}
    assert recording.coverage["reasons"]["recorded::twice"] == ["it is not an ATen op"]


def test_hooks_custom_functions_and_the_sum_of_gradients_get_their_own_cases(recording):
    class Sine(torch.autograd.Function):
        forward = staticmethod(lambda ctx, x: x.sin())
        backward = staticmethod(lambda ctx, grad: grad.cos())

    x = leaf(5)
    with recording():
        y = x.exp()
        y.register_hook(lambda grad: grad.tanh())
        (Sine.apply(y) * y).backward(torch.ones(5))
    assert recording.ops >= {"exp", "sin", "cos", "tanh", "mul", "add"}
    assert recording.cases("sin")[0]["grad"] is False


def test_a_view_gets_a_case_only_if_its_backward_pass_computes(recording):
    x = leaf(4, 6)
    with recording():
        x.t()[1:].exp().backward(torch.ones(5, 4))
    assert "permute" not in recording.ops
    assert recording.cases("slice")[0]["grad"] == ["x"]
    assert not recording.coverage["missing"]


@pytest.mark.parametrize("reentrant", [False, True])
def test_a_checkpoint_makes_its_calls_twice(recording, reentrant):
    x, block = leaf(3, 4), nn.Sequential(nn.Linear(4, 4), nn.Tanh(), nn.Linear(4, 2))
    with recording():
        checkpoint(block, x, use_reentrant=reentrant).sum().backward()
    assert sum(case["calls"] for case in recording.cases("tanh")) == 2
    assert not recording.ops & {"addmm", "matmul"}
    assert not recording.coverage["missing"]


@pytest.mark.parametrize("mode", [torch.no_grad, torch.inference_mode])
def test_autocast_is_recorded_in_the_dtypes_that_ran(recording, mode):
    def model():
        with mode(), torch.autocast("cpu", torch.bfloat16):
            attended = functional.scaled_dot_product_attention(x * 9, x.t(), x)
            return attended, functional.linear(x, x), torch.einsum("ij,kj->ik", x, x), product(x)

    x = torch.randn(4, 4)
    with recording():
        recorded = model()
    for got, want in zip(recorded, model(), strict=True):
        torch.testing.assert_close(got, want, rtol=0, atol=0)
    assert recording.cases("linear")[0]["dtypes"] == ["bfloat16"]
    assert "cast" in recording.ops


def test_views_of_an_ordinary_tensor_work_in_inference_mode(recording):
    x = torch.arange(6.0)
    with recording(), torch.inference_mode():
        x.reshape(2, 3).chunk(2)[1].flatten().neg_()
    assert x.tolist() == [0, 1, 2, -3, -4, -5]
    assert counts(recording) == (1, 1, {})


def test_dropout_is_named_and_is_no_call_when_it_is_off(recording, capsys):
    x = torch.randn(8)
    with recording():
        functional.dropout(x, 0.5)
        functional.dropout(x, 0.5, training=False)
        functional.dropout(x, 0.0)
    assert counts(recording) == (1, 0, {"native_dropout": 1})
    assert "native_dropout: 1 (it is random)" in capsys.readouterr().out


def test_a_fused_call_that_no_case_can_hold_is_recorded_as_its_parts(recording):
    q = torch.randn(1, 2, 3, 4)
    with recording():
        functional.scaled_dot_product_attention(q, q, q, dropout_p=0.5)
    assert recording.coverage["missing"] == {"native_dropout": 1}
    assert list(recording.coverage["split"]) == ["scaled_dot_product_attention"]
    assert recording.ops >= {"matmul", "softmax"}


def test_in_place_out_and_foreach_forms_are_the_functional_op(recording):
    x = torch.rand(5)
    with recording():
        torch.sin(x, out=torch.empty(5))
        x.sin_()
        torch._foreach_sin_([x, x[:2]])
        torch.sin(x, out=torch.empty(5, dtype=torch.float64))
    assert sorted(case["calls"] for case in recording.cases("sin")) == [1, 3]
    assert counts(recording) == (4, 3, {"sin": 1})
    assert recording.coverage["reasons"]["sin"] == ["it gives float64 where sin gives float32"]


def test_an_argument_that_the_op_lacks_is_not_dropped(recording):
    weight, indices = leaf(5, 2), torch.tensor([1, 1])
    with recording():
        functional.embedding(indices, weight, scale_grad_by_freq=True)
    assert recording.coverage["reasons"] == {"embedding": ["the op has no scale_grad_by_freq=true"]}


@pytest.mark.parametrize(
    ("kind", "options", "op"),
    [
        (torch.optim.AdamW, {}, "addcdiv_"),
        (torch.optim.AdamW, {"foreach": True}, "addcdiv_"),
        (torch.optim.AdamW, {"fused": True}, "adamw"),
        (torch.optim.SGD, {"fused": True, "momentum": 0.9}, "sgd"),
    ],
)
def test_many_steps_of_an_optimizer_make_few_cases(recording, kind, options, op):
    weight = leaf(3, 4)
    weight.grad, optimizer = torch.randn(3, 4), kind([weight], lr=0.01, **options)
    with recording():
        for _ in range(20):
            optimizer.step()
    assert not recording.coverage["missing"]
    assert len(recording.cases(op)) <= 4
    assert sum(case["calls"] for case in recording.cases(op)) == 20
    recording.check(op)


def test_a_backward_op_whose_forward_call_was_not_seen_is_that_call_with_gradients(recording):
    layers = [nn.Conv2d(2, 4, 3), nn.GroupNorm(2, 4), nn.MaxPool2d(2), nn.AvgPool2d(2, 1)]
    layers += [nn.AdaptiveAvgPool2d((2, 3)), nn.LayerNorm(3)]
    loss = nn.Sequential(nn.Embedding(9, 10), *layers)(torch.randint(9, (1, 2, 10))).sum()
    with recording():
        loss.backward()
    assert not recording.coverage["missing"]
    assert recording.cases("embedding")[0]["grad"] == ["weight"]
    assert recording.cases("layer_norm")[0]["grad"] == ["x", "weight", "bias"]
    recording.check()


def test_a_call_that_raises_or_runs_in_another_thread_is_not_counted(recording):
    x = torch.randn(2, 3)
    with recording():
        with pytest.raises(RuntimeError, match="cannot be multiplied"):
            functional.linear(x, x.t())
        (thread := threading.Thread(target=functional.linear, args=(x, x))).start()
        thread.join()
        x.exp()
    assert counts(recording) == (1, 1, {})


def test_tensors_that_no_case_can_hold_are_named(recording):
    tensors = torch.randn(2, dtype=torch.complex64), torch.eye(2).to_sparse()
    with recording():
        for each in tensors:
            each.neg()
    assert counts(recording) == (2, 0, {"neg": 2})
    assert len(recording.coverage["reasons"]["neg"]) == 2


def test_recordings_do_not_nest(recording, tmp_path):
    nested = opcheck.record(tmp_path / "other")
    with recording(), pytest.raises(opcheck.UsageError, match="another recording"), nested:
        pass
