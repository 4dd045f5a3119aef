"""JAX's known faults. Each predicate's docstring shows the fault in plain JAX.

The lines import `jax`, its `lax` and `nn`, and `jax.numpy` as `jnp`, with `jax_enable_x64` set.
"""

from opcheck.backends.registry import Registry

# Takes the arguments of `Backend.known_fault`.
known_fault = Registry(__name__)
SEEN = "JAX 0.10.2, CPU"
