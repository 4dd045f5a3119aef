"""The backend `jax`: jitted jax.numpy, lax and nn on the CPU."""

from opcheck.interface.extras import extra

with extra("jax"):
    import jax  # noqa: F401
