"""The kernels of the bundled torch backends. They call torch's own op wherever it has one."""

from opcheck.backends.catalogue import Catalogue

kernel = Catalogue(__name__)
