"""Torch kernels in several correct styles, with faults that can be switched on one at a time."""

from benchmarks.kernels import attention, dense, recurrent, sequences  # noqa: F401
from benchmarks.kernels.registry import OPS

__all__ = ["OPS"]
