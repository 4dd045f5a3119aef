"""Bitwise and logical ops."""

from opcheck.backends.jax.kernels.binary import register_binary

register_binary("bitwise_and", "bitwise_or", "bitwise_xor")
register_binary("bitwise_left_shift", "bitwise_right_shift")
register_binary("logical_and", "logical_or", "logical_xor")
