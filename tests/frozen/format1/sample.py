"""The code that spec.yaml names."""

from opcheck import Ragged


def sample(x, gate, scales, ids, table, shift, mix, factor, **attrs):
    out = x.values * (1 if gate is None else gate.values) * (1 if factor is None else factor)
    return {
        "out": Ragged(out + shift, x.offsets),
        "rows": Ragged(table[ids.values], ids.offsets),
        "parts": [scale * mix[0] + mix[1] for scale in scales],
        "sizes": x.lengths[0],
    }


def same_items(got, want):
    return sorted(got) == sorted(want)
