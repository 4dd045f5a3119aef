"""Makes the memory that torch keeps for reuse on a device read as NaN.

A freed block goes to the next tensor that fits it, as it was left. An output that a kernel forgets
to write would then hold the result of the call before, which is often the right answer.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

import torch

_POISON = 0xFF  # a NaN in every float dtype
_COPIES = 4  # of each result's size, since a kernel's temporaries often have that size too
_SMALL_BYTES = 1 << 20  # CUDA's allocator serves requests up to this size from a pool of their own
_SPARE_BYTES = 256 << 20


def poison_cache(device: torch.device, sizes: Iterable[int]) -> None:
    """Takes the free blocks and those that the results would get, fills them and frees them."""
    wanted = sorted({size for size in sizes if size}, reverse=True)
    if device.type == "cuda":
        spare = torch.cuda.memory_reserved(device) - torch.cuda.memory_allocated(device)
        if spare > _SPARE_BYTES + 2 * _COPIES * sum(wanted):
            torch.cuda.empty_cache()  # or every small call would fill all that a large one left
        _fill(device, sorted(_free_blocks(device), reverse=True))
    _fill(device, wanted * _COPIES)


def _fill(device: torch.device, sizes: list[int]) -> None:
    held = []
    with suppress(torch.OutOfMemoryError):  # the kernel cannot get any more than this either
        for size in sizes:
            held.append(torch.full((size,), _POISON, dtype=torch.uint8, device=device))


def _free_blocks(device: torch.device) -> Iterator[int]:
    """The sizes to ask for, to be given every free block of the current stream."""
    if torch.cuda.get_allocator_backend() != "native":  # no other one lists its blocks
        return
    here = (device.index, torch.cuda.current_stream(device).cuda_stream, (0, 0))
    for segment in torch.cuda.memory_snapshot():
        if (segment["device"], segment["stream"], tuple(segment["segment_pool_id"])) != here:
            continue
        for size in (block["size"] for block in segment["blocks"] if block["state"] == "inactive"):
            if segment["segment_type"] == "small" and size > _SMALL_BYTES:
                yield from (_SMALL_BYTES, size - _SMALL_BYTES)
            else:
                yield size
