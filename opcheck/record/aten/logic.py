"""Bitwise and logical ops."""

from opcheck.record.aten.binary import translate_binary
from opcheck.record.translation import same

translate_binary("bitwise_and", "bitwise_or", "bitwise_xor", commutes=True)
translate_binary("bitwise_left_shift", "__lshift__", op="bitwise_left_shift")
translate_binary("bitwise_right_shift", "__rshift__", op="bitwise_right_shift")
same("logical_and", "logical_or", "logical_xor")
