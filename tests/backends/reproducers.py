"""Runs the docstrings of a backend's known faults, and holds each line to its comment.

`python -m tests.backends.reproducers BACKEND` prints what differs. It is a process of its own,
because these frameworks do not all load into one, and some of the lines crash.
"""

import ast
import multiprocessing
import os
import re
import signal
import sys
import textwrap
from decimal import Decimal
from importlib import import_module

import numpy as np

from benchmarks.framework_pages import bundled_backend, split_docstring

PADDLE = """
import paddle
from paddle import nn, _C_ops, _legacy_C_ops
from paddle.nn import functional
paddle.disable_signal_handler()
"""
IMPORTS = {
    "cpu": "import torch; from torch.nn import functional",
    "cpu-compiled": "import torch; from torch.nn import functional",
    "jax": "import jax; from jax import lax, nn, numpy as jnp",
    "onnxruntime": "import numpy, onnx, onnxruntime; from numpy import inf, nan",
    "paddle": PADDLE,
    "paddle2onnx": PADDLE + "import onnxruntime, paddle2onnx; from paddle.static import InputSpec",
}
NUMBER = r"NaN|-?inf|-?\d+(?:\.\d+)?(?:e-?\d+)?"
NUMBERS = re.compile(rf"((?:{NUMBER})(?:, (?:{NUMBER}))*)( first|, and\b)?(?:$|[;, ])")


def flat(value):
    if isinstance(value, tuple | list):
        return np.concatenate([flat(each) for each in value])
    if hasattr(value, "detach"):
        value = value.detach()
        value = value.double() if hasattr(value, "untyped_storage") else value.astype("float64")
    return np.asarray(value.numpy() if hasattr(value, "numpy") else value).astype(float).ravel()


def is_shown(value, text):
    """To the digits that are written. A whole number is exact."""
    want = Decimal(text)
    if not want.is_finite():
        return np.isnan(value) if want.is_nan() else value == float(want)
    digit = 10.0 ** want.as_tuple().exponent if re.search("[.e]", text) else 1e-6
    return abs(value - float(want)) <= 0.51 * digit


def holds(comment, value):
    """None if the comment names no value."""
    if shape := re.match(r"[\[(][\d, ]+[\])]", comment):
        return list(value) == list(ast.literal_eval(shape[0]))
    if not (found := NUMBERS.match(comment)):
        return None
    texts, values = found[1].split(", "), flat(value)
    if len(texts) == 1 and not found[2]:
        texts *= len(values)
    is_whole = found[2] or len(texts) == len(values)
    return bool(is_whole) and all(map(is_shown, values, texts))


def differences(code, names):
    lines = [*code.splitlines(), ""]
    for node in ast.parse(code).body:
        line, after = lines[node.end_lineno - 1 : node.end_lineno + 1]
        comment = line.partition("  # ")[2] or (after[2:] if after.startswith("# ") else "")
        source, raised = ast.unparse(node), re.match(r"\w+Error|InvalidArgument", comment)
        try:
            value = (eval if isinstance(node, ast.Expr) else exec)(source, names)
        except Exception as error:
            if not raised or type(error).__name__ != raised[0]:
                yield f"{source} raised {error!r:.300}"
        else:
            if raised or holds(comment, value) is False:
                yield f"{source} gave {value!r:.300}, not {comment}"


def in_a_child(code, names):
    """For lines that crash, or that read or write memory which is not theirs."""

    def child():
        sys.exit("\n".join(differences(code, names)) or 0)

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    may_survive = ", or " in code or "SIG" not in code
    wanted = [-signal.Signals[name] for name in re.findall(r"# (SIG\w+)", code)]
    is_any_crash = ", or " in code and process.exitcode < 0
    if process.exitcode not in [*wanted, *[0] * may_survive] and not is_any_crash:
        yield f"it ended with status {process.exitcode}"


def has_the_cpu_for(fault):
    if not (found := re.search(r"a CPU (with|without) (\w+)", fault.seen)):
        return True
    return bool(import_module("torch").cpu.get_capabilities().get(found[2])) == (found[1] == "with")


def main(name):
    os.environ["OMP_NUM_THREADS"] = "1"  # a fork hangs once OpenMP has started its threads
    backend = bundled_backend(name)
    backend.start()
    names = {"np": np}
    exec(IMPORTS[name], names)
    if name == "onnxruntime":
        text = import_module("opcheck.backends.onnx.faults").__doc__
        exec(textwrap.dedent(text[text.index("    def run") :]), names)
    # A fault that only takes time shows in no value.
    faults = [each for each in backend.known_faults if "timeout" not in each.statuses]
    if any(each.outside(backend.versions) for each in faults):
        print("another version")
        return
    faults = [each for each in faults if has_the_cpu_for(each)]
    codes = {split_docstring(each.applies.__doc__)[1]: each for each in faults}
    assert {str(each) for each in faults if each.applies.__doc__} == set(map(str, faults))
    for code, fault in codes.items():
        run = in_a_child if "crash" in fault.statuses else differences
        for text in run(code, dict(names)):
            print(f"DIFFERS {fault.applies.__name__}: {text}", flush=True)
    print(f"ran {len(codes)}")


if __name__ == "__main__":
    main(sys.argv[1])
