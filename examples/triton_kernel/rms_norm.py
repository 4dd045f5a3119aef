"""An RMS norm in Triton, with its backward pass. FAULT turns on one deliberate mistake."""

import os

import torch
import triton
import triton.language as tl

FAULTS = ("tail", "stride", "eps", "last_rows", "in_place")
ROWS = tl.constexpr(16)  # for each program


def fault():
    name = os.environ.get("FAULT", "none")
    if name not in ("none", *FAULTS):
        raise ValueError(f"FAULT is one of {', '.join(FAULTS)}, not {name!r}")
    return name


@triton.jit
def forward_kernel(X, W, Y, SCALE, x_stride, N, D, eps, BLOCK: tl.constexpr, FAULT: tl.constexpr):
    rows = tl.program_id(0) * ROWS + tl.arange(0, ROWS)[:, None]
    columns = tl.arange(0, BLOCK)[None, :]
    inside = (rows < N) & (columns < D)
    x = tl.load(X + rows * x_stride + columns, inside, other=0.0).to(tl.float32)
    w = tl.load(W + columns, columns < D, other=0.0).to(tl.float32)
    mean = tl.sum(x * x, 1)[:, None] / (BLOCK if FAULT == "tail" else D)
    scale = 1 / (tl.sqrt(mean) + eps) if FAULT == "eps" else 1 / tl.sqrt(mean + eps)
    tl.store(SCALE + rows, scale, rows < N)
    tl.store(Y + rows * D + columns, x * scale * w, inside)


@triton.jit
def backward_kernel(X, W, SCALE, DY, DX, DW, x_stride, N, D, BLOCK: tl.constexpr):
    """Each program writes its rows' share of the weight's gradient."""
    program, columns = tl.program_id(0), tl.arange(0, BLOCK)[None, :]
    rows = program * ROWS + tl.arange(0, ROWS)[:, None]
    inside = (rows < N) & (columns < D)
    x = tl.load(X + rows * x_stride + columns, inside, other=0.0).to(tl.float32)
    dy = tl.load(DY + rows * D + columns, inside, other=0.0).to(tl.float32)
    w = tl.load(W + columns, columns < D, other=0.0).to(tl.float32)
    scale = tl.load(SCALE + rows, rows < N, other=0.0)
    normed = x * scale
    along = tl.sum(dy * w * normed, 1)[:, None] / D
    tl.store(DX + rows * D + columns, scale * (dy * w - normed * along), inside)
    tl.store(DW + program * D + columns, tl.sum(dy * normed, 0)[None, :], columns < D)


class RmsNorm(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, weight, eps):
        D = x.shape[-1]
        rows, weight = x.reshape(-1, D), weight.contiguous()
        if rows.stride(1) != 1:
            rows = rows.contiguous()
        stride = D if fault() == "stride" else rows.stride(0)
        y, scale = x.new_empty(x.shape), x.new_empty(len(rows), dtype=torch.float32)
        N, block = len(rows), triton.next_power_of_2(D)
        forward_kernel[(triton.cdiv(N, ROWS.value),)](
            rows, weight, y, scale, stride, N, D, eps, block, fault()
        )
        ctx.save_for_backward(rows, weight, scale)
        return y

    @staticmethod
    def backward(ctx, dy):
        rows, weight, scale = ctx.saved_tensors
        (N, D), dy = rows.shape, dy.contiguous()
        dx = dy if fault() == "in_place" else torch.empty_like(dy)
        programs = triton.cdiv(N, ROWS.value)
        shares = scale.new_empty(programs, D)
        sizes = rows.stride(0), N, D, triton.next_power_of_2(D)
        backward_kernel[(programs,)](rows, weight, scale, dy, dx, shares, *sizes)
        if fault() == "last_rows":
            shares = shares[: N // ROWS.value]
        return dx, shares.sum(0).to(weight.dtype), None


def rms_norm(x, weight, eps=1e-6):
    return RmsNorm.apply(x, weight, eps)
