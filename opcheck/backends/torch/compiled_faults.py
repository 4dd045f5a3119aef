"""What torch.compile adds to torch's known faults."""

from collections.abc import Collection
from functools import partial

import numpy as np

from opcheck.backends.torch.faults import SEEN, VERSIONS
from opcheck.faults import Effects, Wrong
from opcheck.interface.backend import Backend
from opcheck.tensors.ragged import Array, Ragged

_FEW = 8  # so many turns of a loop compile well within the default timeout


def many_steps(x: Array | Ragged[Array], time_major: bool = False) -> bool:
    """
    h = torch.ones(2, 2, requires_grad=True)
    steps = lambda count: sum((h @ (h + n)).tanh() for n in range(count))
    torch.compile(steps)(64).sum().backward()  # several times as long as for 8
    """
    if isinstance(x, Ragged):
        return bool(x.lengths[0].max(initial=0) > _FEW)
    return x.shape[0 if time_major else 1] > _FEW


def many_sequences(x: Ragged[Array] | None = None, q: Ragged[Array] | None = None) -> bool:
    """These kernels make one call for each sequence."""
    return any(len(each.lengths[0]) > _FEW for each in (x, q) if each is not None)


def writes_both_inputs() -> bool:
    """The in-place form copies the norm into x, and the sum into residual."""
    return True


def partial_block(b: Array, scaling: str, block_size: int) -> Effects:
    """
    scaled = torch.compile(lambda x, scales: x * scales.repeat_interleave(32)[:48], dynamic=False)
    out = scaled(torch.ones(2, 48), torch.tensor([3.0, 7.0]))
    (out[:, 32:] == 7).sum()  # 0; right: 32
    """
    columns = b.shape[1]
    if scaling == "block" and columns > block_size and columns % block_size:
        yield Wrong("out", np.arange(columns) >= columns - columns % block_size)


def saves_what_it_overwrites(wrt: Collection[str]) -> bool:
    """
    y = torch.ones(2, requires_grad=True)
    torch.compile(lambda x, y: x.mul_(y))(y + 1, y).sum().backward()  # RuntimeError
    """
    return "y" in wrt


def strided_cotangent(views: Collection[str], wrt: Collection[str]) -> bool:
    """
    padded = lambda tensor: torch.empty_strided((2, 3), (5, 1)).copy_(tensor)
    y, ones = torch.ones(2, 3, requires_grad=True), padded(torch.ones(2, 3))
    update = torch.compile(lambda x, y, z: x.copy_(x + y / z), dynamic=False)
    update(padded(y), padded(y), ones).backward(ones)  # AssertionError
    """
    return "x" in views and bool(wrt)


def list_faults_of_the_cpu(backend: Backend) -> None:
    known_fault = partial(backend.known_fault, seen=SEEN, versions=VERSIONS, kind="bug")
    for op in ("div_", "mul_"):
        known_fault(
            op,
            reason="the compiled backward pass needs the old value of an input that is updated",
            statuses=["error"],
            message="modified by an inplace operation",
        )(saves_what_it_overwrites)
    for op in ("addcdiv_", "addcmul_"):
        known_fault(
            op,
            reason="the compiled backward pass rejects a cotangent with the strides of an "
            "updated input",
            statuses=["error"],
            message="AssertionError: expected size",
        )(strided_cotangent)
    known_fault(
        "scaled_matmul",
        reason="Inductor splits a loop into whole blocks, and leaves the rest unwritten",
        checks=["output", "repeat", "isolation"],
        evidence="Torch's own tracker has a report of it.",
    )(partial_block)
    known_fault(
        "add_rms_norm",
        reason="Inductor raises KeyError on a kernel that writes into both of its inputs",
        forms=["in-place"],
        statuses=["error"],
        message=r"InductorError: KeyError: 'buf\d+'",
    )(writes_both_inputs)


def list_known_faults(backend: Backend) -> None:
    """Those of every device."""
    for applies, ops in (
        (many_steps, ("lstm", "gru", "dynamic_rnn")),
        (many_sequences, ("grouped_matmul", "varlen_attention")),
    ):
        for op in ops:
            backend.known_fault(
                op,
                reason="torch.compile unrolls a loop, and takes seconds for each turn of it",
                seen="torch 2.13.0",
                statuses=["timeout"],
                versions=VERSIONS,
                kind="documented limit",
                evidence="Dynamo traces a Python loop by unrolling it, by design.",
            )(applies)
