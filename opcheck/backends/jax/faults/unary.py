"""Known faults in the functions of one tensor."""

from opcheck.backends.jax.faults import known_fault
from opcheck.faults import Effects, Wrong
from opcheck.tensors.ragged import Array


@known_fault(
    "log1p",
    reason="in float64, log1p is off by over 100 units in the last place near -0.41",
    checks=["output"],
    dtypes=["float64"],
)
def near_the_end_of_its_approximation(x: Array) -> Effects:
    """
    1e14 * (jnp.log1p(-0.414) - jnp.log(1 - 0.414))  # 1.4; right: 0
    """
    if (is_near := (x > -0.415) & (x < -0.38)).any():
        yield Wrong("out", is_near, error=2e-14)
