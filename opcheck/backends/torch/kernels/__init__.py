"""The kernels of the bundled torch backends. They call torch's own op wherever it has one."""

from opcheck.backends.registry import Registry

kernel = Registry(__name__)
