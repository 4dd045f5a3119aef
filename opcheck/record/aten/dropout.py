"""Dropout is random, so it has no op. It is counted under one name on every device."""

from typing import Any

from opcheck.record.translation import Call, NotCovered, translates

_KINDS = ("dropout", "feature_dropout", "alpha_dropout", "feature_alpha_dropout")


@translates(*_KINDS, *(f"{kind}_" for kind in _KINDS), fused=True)
def dropout(p: float, train: bool, **tensor: Any) -> list[Call]:
    if train and p > 0:
        raise NotCovered("it is random", counted_as="native_dropout")
    return []
