"""What an op and a kernel's declarations let one call write into, tensor by tensor."""

from collections.abc import Iterable
from dataclasses import dataclass

from opcheck.interface.calls import COTANGENTS, Call, KernelOptions
from opcheck.tensors.keys import name_in


@dataclass(frozen=True)
class Writes:
    """By key. A cotangent goes by "cotangent KEY" in the two sets."""

    outputs: dict[str, str]  # each output that is written in place, and its input
    gradients: dict[str, str]  # each gradient that is written in place, and its cotangent
    forward: frozenset[str]  # what the forward call may change
    backward: frozenset[str]  # what the backward pass may change

    @property
    def of_backward(self) -> set[str]:
        """But for cotangents that may only be overwritten: autograd gives those a stride of 0."""
        inputs = {name for name in self.backward if not name.startswith("cotangent ")}
        return inputs | {f"cotangent {key}" for key in self.gradients.values()}

    @classmethod
    def of(cls, call: Call, kernel: KernelOptions, vjp: KernelOptions | None) -> "Writes":
        """With no vjp, the kernel's declarations speak for autograd's backward pass too."""
        declared = (kernel.in_place, kernel.overwrites, vjp and (vjp.in_place or vjp.overwrites))
        if not call.updates and not any(declared):
            return _NOTHING
        names, cotangents = set(map(name_in, call.outputs)), call.cotangents or {}
        onward = [pair for pair in kernel.in_place if pair[0] in names]
        back = [pair for pair in kernel.in_place if pair not in onward]
        back += vjp.in_place if vjp else ()
        back = [(name, min(names) if to == COTANGENTS else to) for name, to in back]
        outputs = _by_key([*onward, *call.updates], call.outputs, call.inputs)
        gradients = _by_key(back, call.inputs, cotangents)
        forward = {*_keys(kernel.overwrites, call.inputs), *outputs.values()}
        backward = _keys(vjp.overwrites, call.inputs) if vjp else set(forward)
        takes_all = COTANGENTS in kernel.overwrites + (vjp.overwrites if vjp else ())
        backward |= {
            f"cotangent {key}" for key in (cotangents if takes_all else gradients.values())
        }
        return cls(outputs, gradients, frozenset(forward), frozenset(backward))


_NOTHING = Writes({}, {}, frozenset(), frozenset())


def _keys(names: tuple[str, ...], keys: Iterable[str]) -> set[str]:
    return {key for key in keys if name_in(key) in names}


def _by_key(
    pairs: list[tuple[str, str]], results: Iterable[str], memories: Iterable[str]
) -> dict[str, str]:
    """Two lists pair up item by item."""
    named, given = dict(pairs), set(memories)
    found = {
        key: named[name] + key.removeprefix(name)
        for key in results
        if (name := name_in(key)) in named
    }
    return {key: memory for key, memory in found.items() if memory in given}
