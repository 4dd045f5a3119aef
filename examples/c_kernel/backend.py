"""A ragged kernel in C, forward and backward, called through ctypes on opcheck's `buffers`."""

import ctypes
import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

import opcheck

SOURCE = Path(__file__).with_name("sequence_softmax.c")
FAULT = os.environ.get("FAULT") or "none"
if FAULT not in ("none", "tail", "overrun", "carry"):
    raise ValueError(f"FAULT is tail, overrun or carry, not {FAULT!r}")


@cache
def library():
    if not shutil.which("cc"):
        raise opcheck.Unavailable("there is no C compiler named cc")
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder, "kernel.so")
        flags = ["-O2", "-shared", "-fPIC", f"-DFAULT_{FAULT}"]
        subprocess.run(["cc", *flags, SOURCE, "-o", built, "-lm"], check=True)
        return ctypes.CDLL(str(built))


backend = opcheck.Backend("c", dtypes=["float32"], versions={"fault": FAULT}, setup=library)


def call(function, x, *more):
    """opcheck's arrays are C-contiguous and its offsets int64, so they go to C as they are."""
    if not isinstance(x, opcheck.Ragged) or x.values.dtype != np.float32:
        raise TypeError("x is a ragged float32 tensor")
    if x.values.shape[1:] not in ((), (1,)):
        raise ValueError("a row of x is one number")
    offsets = x.offsets[-1]
    function(ctypes.c_int64(len(offsets) - 1), *(a.ctypes for a in (offsets, x.values, *more)))


@backend.kernel("sequence_softmax")
def forward(x, buffers):
    call(library().forward, x, buffers["out"])


@backend.vjp("sequence_softmax")
def backward(cotangents, x, buffers):
    call(library().backward, x, cotangents["out"], buffers["x"])
