"""The kernels of the backend `jax`. They are traced, so they see shapes but no values."""

from opcheck.backends.registry import Registry

# Takes a `form`, and a `screen`: a function that is given the call's real arguments first.
kernel = Registry(__name__)
