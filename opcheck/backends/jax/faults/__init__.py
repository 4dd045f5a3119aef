"""JAX's known faults. Each predicate's docstring shows the fault in plain JAX."""

from opcheck.backends.catalogue import Catalogue

# Takes the arguments of `Backend.known_fault`.
known_fault = Catalogue(__name__)
SEEN = "JAX 0.10.2, CPU"
