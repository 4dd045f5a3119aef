"""The kernels of the backend `jax`. They are traced, so they see shapes but no values."""

from opcheck.backends.catalogue import Catalogue

# Takes a `form`, and a `screen`: a function that is given the call's real arguments first.
kernel = Catalogue(__name__)
