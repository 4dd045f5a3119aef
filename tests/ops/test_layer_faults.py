"""The bundled cases of the layers pass a float32 kernel in NumPy, and fail its usual mistakes."""

import numpy as np
import pytest

import opcheck


def statuses(kernel, op, k):
    narrowing = {"k": k, "dtypes": ["float32"], "checks": ["output"]}
    report = opcheck.check(kernel, op, raise_exception=False, **narrowing)
    return {result.status for result in report.results}


def batch_norm(mistake):
    def kernel(x, weight, bias, running_mean, running_var, training, momentum, eps):
        rows, mean, variance = np.moveaxis(x, 1, -1), running_mean, running_var
        if training or mistake == "always training":
            flat = rows.reshape(-1, x.shape[1])
            mean, variance = flat.mean(0), flat.var(0)
            if mistake == "cancelling variance":
                variance = np.abs((flat * flat).mean(0) - mean * mean)
            step = 1 - momentum if mistake == "momentum reversed" else momentum
            unbiased = variance if mistake == "biased" else flat.var(0, ddof=1)
            running_mean += step * (mean - running_mean)
            running_var += step * (unbiased - running_var)
        return np.moveaxis((rows - mean) * (weight / np.sqrt(variance + eps)) + bias, -1, 1)

    return kernel


@pytest.mark.parametrize(
    ("mistake", "k"),
    [
        ("biased", "everything"),
        ("momentum reversed", "everything"),
        ("always training", "everything"),
        ("cancelling variance", "/large_mean"),
    ],
)
def test_batch_norm(mistake, k):
    assert statuses(batch_norm(None), "batch_norm", k) == {"pass"}
    assert "fail" in statuses(batch_norm(mistake), "batch_norm", k)


def test_addmm_must_not_read_x_with_a_beta_of_zero():
    def kernel(x, mat1, mat2, beta, alpha):
        return beta * x + alpha * (mat1 @ mat2)

    assert statuses(kernel, "addmm", "both_factors") == {"pass"}
    assert statuses(kernel, "addmm", "beta_zero") == {"fail"}


def test_a_boolean_mask_reaches_only_an_attention_kernel_that_names_it():
    def ignores_it(q, k, v, attn_mask=None, **others):
        return q

    def released(q, **others):
        return q

    assert statuses(ignores_it, "attention", "left_padding") == {"fail"}
    with pytest.raises(opcheck.UsageError, match="does not take attn_mask"):
        statuses(released, "attention", "left_padding")
