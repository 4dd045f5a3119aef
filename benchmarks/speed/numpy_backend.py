"""A NumPy backend with one op. Its kernel costs little, so what is timed is opcheck."""

import numpy as np

import opcheck

backend = opcheck.Backend("numpy", dtypes=["float64", "float32"])


def _windows(x, weight):
    steps = x.shape[1]
    return [(k, np.s_[:, : steps - k], np.s_[:, k:]) for k in range(min(len(weight), steps))]


@backend.kernel("row_conv")
def row_conv(x, weight, activation):
    if isinstance(x, opcheck.Ragged) or activation not in ("identity", "sigmoid"):
        raise opcheck.Unsupported("dense input, with no activation or a sigmoid")
    total = np.zeros_like(x)
    for k, here, ahead in _windows(x, weight):
        total[here] += x[ahead] * weight[k]
    return total if activation == "identity" else 1 / (1 + np.exp(-total))


@backend.vjp("row_conv")
def row_conv_vjp(cotangents, x, weight, activation):
    grad = cotangents["out"]
    if activation == "sigmoid":
        out = row_conv(x, weight, activation)
        grad = grad * out * (1 - out)
    grads = {"x": np.zeros_like(x), "weight": np.zeros_like(weight)}
    for k, here, ahead in _windows(x, weight):
        grads["x"][ahead] += grad[here] * weight[k]
        grads["weight"][k] = (grad[here] * x[ahead]).sum((0, 1))
    return grads
