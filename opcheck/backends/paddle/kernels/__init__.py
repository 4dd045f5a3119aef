"""The kernels of the `paddle` backend, in float64 and float32 unless they name their dtypes."""

from opcheck.backends.registry import Registry

kernel = Registry(__name__)
