"""Kernels that train a model. Each is correct when its `fault` is None."""

import numpy as np

from opcheck import Ragged


def _wide(*arrays):
    return [each.astype(np.promote_types(each.dtype, np.float32)) for each in arrays]


def adamw(fault, param, grad, exp_avg, exp_avg_sq, step, lr, beta1, beta2, eps, weight_decay):
    """Takes its scalars in the precision of the step, as a fused kernel does."""
    fault = fault if lr == 1e-4 else None  # at larger rates the faults are far easier to see
    g, p, m, v = _wide(grad, param, exp_avg, exp_avg_sq)
    lr, beta1, beta2, eps, decay = map(g.dtype.type, (lr, beta1, beta2, eps, weight_decay))
    exp_avg[...] = m = beta1 * m + (1 - beta1) * g
    exp_avg_sq[...] = v = beta2 * v + (1 - beta2) * g * g
    if fault != "has no bias correction":
        m = m / (1 - beta1**step)
        v = v if fault == "corrects only the first moment" else v / (1 - beta2**step)
    update = m / (np.sqrt(v) + eps)
    if fault == "decays after the step":
        param[...] = (p - lr * update) * (1 - lr * decay)
    else:
        param[...] = p - lr * (update + decay * p)


def _normalised(x, residual, eps):
    total = np.add(*_wide(x, residual))
    inverse = 1 / np.sqrt(np.mean(total * total, -1, keepdims=True) + eps)
    return total, inverse, total * inverse


def add_rms_norm(fault, x, residual, weight, eps):
    total, _, unit = _normalised(x, residual, eps)
    return (unit * _wide(weight)[0]).astype(x.dtype), total.astype(residual.dtype)


def add_rms_norm_vjp(fault, x, residual, weight, eps, cotangents):
    """Stores the gradient of x in the memory of the upstream gradient, as Liger does."""
    _, inverse, unit = _normalised(x, residual, eps)
    upstream, onward, gain = _wide(cotangents["out"], cotangents["new_residual"], weight)
    scaled = upstream * gain
    of_sum = inverse * (scaled - unit * np.mean(scaled * unit, -1, keepdims=True)) + onward
    cotangents["out"][...] = of_sum
    if fault == "overwrites the upstream gradient before it has read it":
        (upstream,) = _wide(cotangents["out"])
    of_weight = (upstream * unit).reshape(-1, len(weight)).sum(0)
    return {
        "x": cotangents["out"],
        "residual": of_sum.astype(residual.dtype),
        "weight": of_weight.astype(weight.dtype),
    }


def _convolved(x, weight, bias, initial_state):
    """For each sequence: its state and rows together, and their sums before the activation."""
    (taps,) = _wide(weight)
    for n, chunk in enumerate(x.sequences()):
        state = np.zeros_like(weight[1:]) if initial_state is None else initial_state[n]
        (rows,) = _wide(np.concatenate([state, chunk]))
        total = sum(rows[k : k + len(chunk)] * tap for k, tap in enumerate(taps))
        yield rows, total if bias is None else total + _wide(bias)[0]


def causal_conv1d_with_state(fault, x, weight, bias, initial_state, activation):
    if initial_state is not None and initial_state.shape[1] != len(weight) - 1:
        raise ValueError("the state must have one row fewer than the filter")
    found = list(_convolved(x, weight, bias, initial_state))
    total = np.concatenate([total for _, total in found])
    out = total / (1 + np.exp(-total)) if activation == "silu" else total
    final_state = np.stack([rows[len(total) :] for rows, total in found])
    return Ragged(out.astype(weight.dtype), x.offsets), final_state.astype(weight.dtype)


def causal_conv1d_with_state_vjp(fault, x, weight, bias, initial_state, activation, cotangents):
    (taps,), kept = _wide(weight), len(weight) - 1
    of_x, of_state, of_weight, of_bias = [], [], np.zeros_like(taps), np.zeros_like(taps[0])
    upstreams = Ragged(cotangents["out"], x.offsets).sequences()
    for n, (rows, total) in enumerate(_convolved(x, weight, bias, initial_state)):
        upstream, onward = _wide(upstreams[n], cotangents["final_state"][n])
        if activation == "silu":
            sigmoid = 1 / (1 + np.exp(-total))
            upstream *= sigmoid * (1 + total * (1 - sigmoid))
        of_rows, length = np.zeros_like(rows), len(total)
        for k, tap in enumerate(taps):
            of_rows[k : k + length] += upstream * tap
            of_weight[k] += (upstream * rows[k : k + length]).sum(0)
        of_bias += upstream.sum(0)
        if 0 < length < kept and fault == "shifts the state's gradient for a short chunk":
            of_rows[:kept] = np.roll(of_rows[:kept], 1, axis=0)
        if 0 < length < kept and fault == "does not shift what a short chunk passes on":
            of_rows[: kept - length] += onward[: kept - length]
            onward[: kept - length] = 0
        of_rows[length:] += onward
        of_x.append(of_rows[kept:])
        of_state.append(of_rows[:kept])
    found = {"x": np.concatenate(of_x), "weight": of_weight}
    found |= {} if bias is None else {"bias": of_bias}
    found |= {} if initial_state is None else {"initial_state": np.stack(of_state)}
    return {name: each.astype(weight.dtype) for name, each in found.items()}


def matmul(fault, a, b, out_dtype):
    out = np.matmul(*_wide(a, b))
    if fault == "rounds its float32 output through bfloat16":
        out = out.astype(a.dtype)
    return out.astype(out_dtype or a.dtype)
