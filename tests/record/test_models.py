"""Whole models, and all of Core ATen."""

import pytest
import torch
from torch import nn
from torch.nn import functional

from opcheck.record.overloads import computes, forms_of, has_kernel, name_of, overloads_of


class Text(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed, self.head = nn.Embedding(20, 8, padding_idx=0), nn.Linear(8, 20)
        self.layer = nn.TransformerEncoderLayer(8, 2, 16, 0.0, "gelu", batch_first=True)

    def forward(self, dtype):
        ids = torch.arange(10).view(2, 5)
        hidden = self.layer(self.embed(ids), src_key_padding_mask=ids == 0)
        return functional.cross_entropy(self.head(hidden).flatten(0, 1), ids.flatten())


class Image(nn.Sequential):
    def __init__(self):
        layers = nn.Conv2d(2, 4, 3), nn.BatchNorm2d(4), nn.ReLU(True), nn.MaxPool2d(2)
        super().__init__(*layers, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Dropout())

    def forward(self, dtype):
        return super().forward(torch.randn(3, 2, 6, 6, dtype=dtype)).square().mean()


class Recurrent(nn.Module):
    def __init__(self):
        super().__init__()
        self.lstm, self.gru = nn.LSTM(3, 2, bidirectional=True), nn.GRU(4, 2, 2, batch_first=True)

    def forward(self, dtype):
        return self.gru(self.lstm(torch.randn(3, 2, 3, dtype=dtype))[0])[0].sum()


def step_and_infer(model, dtype):
    optimizer = torch.optim.AdamW(model.parameters())
    model(dtype).backward()
    optimizer.step()
    with torch.no_grad():
        loss = model.eval()(dtype)
    gradients = [each.grad for each in model.parameters()]
    return [loss, *model.state_dict().values(), *gradients, torch.get_rng_state()]


@pytest.mark.parametrize(
    ("kind", "dtype", "fused"),
    [
        (Text, torch.float32, {"embedding", "attention", "linear", "layer_norm", "cross_entropy"}),
        (Image, torch.bfloat16, {"conv2d", "batch_norm"}),
        (Recurrent, torch.float32, {"stacked_lstm", "stacked_gru"}),
    ],
)
def test_a_model_is_covered_and_unchanged_and_its_cases_pass(recording, kind, dtype, fused):
    def built():
        torch.manual_seed(1)
        return kind().to(dtype)

    plain, model = step_and_infer(built(), dtype), built()
    with recording():
        recorded = step_and_infer(model, dtype)
    assert all(map(torch.equal, plain, recorded))
    assert recording.coverage["missing"].keys() <= {"native_dropout", "randn"}
    assert recording.ops >= fused
    recording.check(*(fused if kind is Recurrent else ()))


def test_every_core_op_that_computes_has_a_translation():
    names = {name.partition(".")[0] for name in torch._C._dispatch_get_all_op_names()}
    every = [f for name in names if name.startswith("aten::") for f in overloads_of(name[6:])]
    core = [func for func in every if torch.Tag.core in func.tags and computes(func)]
    assert len(core) > 150
    left = {
        name_of(func)
        for func in core
        # torch splits a composite op into others before the recorder sees it.
        if not forms_of(func) and not has_kernel(func, "CompositeImplicitAutograd")
    }
    assert left == {"_fft_c2r", "_fft_r2c", "native_dropout", "rand", "randn", "randperm"}
