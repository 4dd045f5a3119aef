"""Upsampling and grid sampling. With scales, Resize works out the sizes itself."""

from typing import Any

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import NO_FLOAT64, kernel
from opcheck.tensors.ragged import Array


def _resized(opset: int, x: Array, output_size: list[int], positions: str, **how: Any) -> Array:
    graph = Graph(opset)
    sizes, axes = graph.integers(output_size), list(range(2, x.ndim))
    how |= {"axes": axes, "coordinate_transformation_mode": positions}
    return graph.result("Resize", graph.input(x), "", "", sizes, **how)


def upsample_nearest(opset: int, x: Array, output_size: list[int]) -> Array:
    return _resized(opset, x, output_size, "asymmetric", mode="nearest", nearest_mode="floor")


def upsample_linear(opset: int, x: Array, output_size: list[int], align_corners: bool) -> Array:
    positions = "align_corners" if align_corners else "half_pixel"
    return _resized(opset, x, output_size, positions, mode="linear")


for _kind in ("nearest1d", "nearest2d", "nearest3d", "bilinear2d", "trilinear3d"):
    _register = kernel(f"upsample_{_kind}", calls="Resize", opsets=[19], dtypes=NO_FLOAT64)
    _register(upsample_nearest if "nearest" in _kind else upsample_linear)


@kernel("grid_sampler_2d", calls="GridSample", opsets=[20], dtypes=["float64", "float32"])
def grid_sampler_2d(
    opset: int, x: Array, grid: Array, interpolation_mode: str, **attributes: Any
) -> Array:
    graph, mode = Graph(opset), interpolation_mode.removeprefix("bi")
    return graph.result("GridSample", graph.input(x), graph.input(grid), mode=mode, **attributes)
