"""Linear upsampling, by `image.resize`, which has neither scales nor align_corners."""

from collections.abc import Sequence

from jax import Array, image

from opcheck.backends.jax.kernels import kernel
from opcheck.backends.jax.kernels.arguments import widened


@kernel("upsample_linear1d", calls="image.resize")
@kernel("upsample_bilinear2d", calls="image.resize")
@kernel("upsample_trilinear3d", calls="image.resize")
def upsample_linear(x: Array, output_size: Sequence[int]) -> Array:
    shape = (*x.shape[:2], *output_size)
    return image.resize(widened(x), shape, "linear", antialias=False).astype(x.dtype)
