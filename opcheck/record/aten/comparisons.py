"""Comparisons with a tensor or a number."""

from opcheck.record.aten.binary import translate_binary

translate_binary("eq", "ne", "lt", "le", "gt", "ge")
