"""Torch's known faults. Each predicate's docstring shows the fault in plain torch.

The lines import `torch`, and `functional` from `torch.nn`.
"""

from opcheck.backends.registry import Registry

# Takes the arguments of `Backend.known_fault`. These were all seen on the CPU, and excuse no other
# device: that has other kernels.
known_fault = Registry(__name__)
SEEN = "torch 2.13.0, CPU"
