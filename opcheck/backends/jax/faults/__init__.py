"""JAX's known faults. Each function's docstring shows the fault in plain JAX.

The lines import `jax`, its `lax` and `nn`, and `jax.numpy` as `jnp`, with `jax_enable_x64` set.
"""

from opcheck.backends.registry import Registry

SEEN = "JAX 0.10.2, CPU"
# Takes the arguments of `Backend.known_fault`.
known_fault = Registry(__name__, seen=SEEN, versions={"jax": ">=0.10,<0.11"}, kind="bug")
