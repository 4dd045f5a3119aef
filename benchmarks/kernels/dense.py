"""Kernels over dense tensors. `m.has(NAME)` marks where each fault is planted."""

import math

import numpy as np
import torch

from benchmarks.kernels.machine import with_grad, with_values
from benchmarks.kernels.registry import kernel


@kernel(
    formula="broadcasts_first_batch",
    tail="drops_inner_tail",
    gradient="grad_b_transposed",
    precision="tf32 narrow_accumulator truncation",
    memory="ignores_b_strides ignores_cotangent_strides adds_to_buffer",
)
def matmul(m, a, b):
    if m.has("broadcasts_first_batch") and b.ndim > 2:
        b = b[:1].expand(b.shape)
    if m.has("drops_inner_tail") and (whole := a.shape[-1] // 32 * 32):
        a, b = a[..., :whole], b[..., :whole, :]
    if b.shape[-1] == b.shape[-2]:
        b = m.on_grad("grad_b_transposed", b, lambda grad: grad.mT)
    return m.matmul(a, b)


@kernel(
    attribute="ignores_keepdims",
    tail="drops_last_block counts_tail_twice",
    precision="narrow_accumulator truncation float32_inside",
    memory="ignores_x_strides",
)
def reduce_sum(m, x, axis, keepdims):
    size = x.shape[axis]
    if m.has("drops_last_block") and size > 256:
        x = x.narrow(axis, 0, size // 256 * 256)
    if m.has("counts_tail_twice") and size > 8 and size % 8:  # the last load overlaps, unmasked
        x = torch.cat([x.narrow(axis, 0, size // 8 * 8), x.narrow(axis, size - 8, 8)], axis)
    out = m.sum(x, axis)
    return out if keepdims and not m.has("ignores_keepdims") else out.squeeze(axis)


@kernel(
    attribute="ignores_axis",
    formula="no_maximum maximum_starts_at_zero epsilon_in_divisor",
    gradient="grad_skips_divisor",
    precision="narrow_accumulator half_inside truncation",
    memory="overwrites_cotangent",
)
def softmax(m, x, axis):
    return m.softmax(x, -1 if m.has("ignores_axis") else axis)


@kernel(
    attribute="ignores_eps bias_needs_weight",
    formula="one_pass_variance unbiased_variance eps_outside_root",
    tail="padding_joins_the_variance",
    gradient="grad_skips_variance grad_x_lacks_weight_alone",
    precision="narrow_accumulator narrow_grad_accumulator truncation variance_overflows",
)
def layer_norm(m, x, weight, bias, eps):
    d = x.shape[-1]
    rows = x.reshape(-1, d)
    eps = 1e-5 if m.has("ignores_eps") else eps
    mean = m.sum(rows, 1, d)
    centred = rows - mean
    if m.has("one_pass_variance"):
        variance = (m.sum(rows * rows, 1, d) - mean * mean).clamp(min=0)
    else:
        count = max(d - 1, 1) if m.has("unbiased_variance") else d
        variance = m.accumulate(m.widen(centred).square(), 1) / count
    if m.has("variance_overflows"):
        variance = variance.to(m.dtype)
    if m.has("padding_joins_the_variance"):  # masked lanes load 0, and then subtract the mean
        variance = variance + mean * mean * (-d % 8) / d
    variance = variance.detach() if m.has("grad_skips_variance") else variance
    if m.has("eps_outside_root"):
        out = m.settle(centred / (variance.clamp(min=1e-30).sqrt() + eps))
    else:  # in float32, since the slope of the root at a small eps overflows float16
        out = m.settle(m.widen(centred) * (m.widen(variance) + eps).rsqrt())
    if weight is not None and m.has("grad_x_lacks_weight_alone") and not weight.requires_grad:
        out = with_values(out, lambda out: out * weight)
    elif weight is not None:
        out = out * m.spread(weight, len(rows))
    if bias is not None and not (weight is None and m.has("bias_needs_weight")):
        out = out + m.spread(bias, len(rows))
    return out.reshape(x.shape)


@kernel(
    attribute="ignores_approximate",
    formula="sigmoid_approximation short_constant overflowing_tanh",
    gradient="grad_always_by_tanh",
    precision="float32_constant",
)
def gelu(m, x, approximate):
    def by_tanh(x):
        root = 0.7979 if m.has("short_constant") else math.sqrt(2 / math.pi)
        root = float(np.float32(root)) if m.has("float32_constant") else root
        wide = m.widen(x)  # the cube overflows float16
        return (
            0.5 * x * (1 + m.tanh(m.settle((root * (wide + 0.044715 * wide**3)).clamp(-1e4, 1e4))))
        )

    def by_erf(x):
        return 0.5 * x * (1 + torch.erf(x * math.sqrt(0.5)))

    if m.has("sigmoid_approximation"):
        return x * m.sigmoid(1.702 * x)
    if approximate and not m.has("ignores_approximate"):
        return by_tanh(x)
    if m.has("grad_always_by_tanh"):
        return with_values(by_tanh(x), lambda _: by_erf(x))
    return by_erf(x)


@kernel(
    tail="index_in_a_byte",
    gradient="grad_of_repeats_overwritten grad_skips_row_zero",
    precision="narrow_grad_accumulator",
    memory="ignores_weight_strides",
)
def embedding(m, weight, indices):
    flat = indices.flatten() % 256 if m.has("index_in_a_byte") else indices.flatten()
    if m.has("grad_skips_row_zero"):  # as if 0 were the index of padding
        weight = with_grad(weight, lambda grad: grad.index_fill(0, torch.tensor([0]), 0))
    if m.has("narrow_grad_accumulator") and len(flat):
        used, counts = flat.unique(return_counts=True)
        copies = [m.spread(weight[i], n) for i, n in zip(used, counts.tolist(), strict=True)]
        out = torch.cat(copies)[flat.argsort(stable=True).argsort()]
    else:
        out = m.widen(weight)[flat]  # so that the gradients of repeats are added in float32
    if m.has("grad_of_repeats_overwritten"):
        place = torch.arange(len(flat))
        last = place.new_zeros(len(weight)).scatter_reduce(0, flat, place, "amax")
        out = torch.where((last[flat] == place)[:, None], out, out.detach())
    return out.view(*indices.shape, weight.shape[1])
