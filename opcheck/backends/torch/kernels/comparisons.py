"""Comparisons, each by torch's op of the same name."""

from opcheck.backends.torch.kernels.binary import register_binary

register_binary("eq", "ne", "lt", "le", "gt", "ge")
