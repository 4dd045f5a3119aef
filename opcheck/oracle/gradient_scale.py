"""The factors by which an op's gradient differs from the derivative of its reference."""

import numpy as np

from opcheck.oracle.oracle import Oracle
from opcheck.tensors.keys import name_in, nest
from opcheck.tensors.parameters import Parameters
from opcheck.tensors.ragged import Array, values_of


def gradient_scales(oracle: Oracle) -> dict[str, Array] | None:
    """For each float output; None if all are 1. Raises BrokenReference."""
    spec, shapes = oracle.case.spec, oracle.output_shapes
    if not any(each.gradient_scale for each in spec.outputs.values()):
        return None
    scales = {k: np.broadcast_to(1.0, values_of(shapes[k]).shape) for k in oracle.float_keys}
    is_scaled = False
    for key, ones in scales.items():
        if written := spec.outputs[name_in(key)].gradient_scale:
            code, offered = spec.code(written), nest(oracle.wide) | oracle.case.constants
            with oracle.reference.guarded(f"`gradient_scale` of {key}, {code},"):
                function = code.load()
                scale = np.asarray(function(**Parameters.of(function).pick(offered)), float)
                scales[key] = np.broadcast_to(scale, ones.shape)
            is_scaled |= bool((scale != 1).any())
    return scales if is_scaled else None
