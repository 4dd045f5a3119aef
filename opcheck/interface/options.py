"""What a kernel may declare: read from a decorator's keywords, and held against the op's names."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import fields
from typing import Any

from opcheck.errors import shown, unknown
from opcheck.interface.calls import COTANGENTS, KernelInfo, KernelOptions
from opcheck.tensors.dtypes import ALIASES

COMPUTE = ("tf32", "bfloat16", "float16")
OPTIONS = tuple(field.name for field in fields(KernelOptions))


def read_options(given: Mapping[str, Any]) -> KernelOptions:
    """Raises TypeError or ValueError, as a function does for a wrong argument."""
    read: dict[str, Any] = {}
    for name, value in given.items():
        if name not in OPTIONS:
            raise TypeError(unknown("option", name, OPTIONS))
        if value is not None:
            read[name] = _READERS[name](name, value)
    return KernelOptions(**read)


def _compute(option: str, value: object) -> str:
    name = str(getattr(value, "__name__", value)).strip().lower().rpartition(".")[2]
    if (name := ALIASES.get(name, name)) not in COMPUTE:
        raise ValueError(f"{option}: {unknown('precision', str(value), COMPUTE)}")
    return name


def _names(option: str, value: object) -> tuple[str, ...]:
    names: list[Any] = list(value) if isinstance(value, list | tuple | set | frozenset) else [value]
    if not all(isinstance(name, str) for name in names):
        raise TypeError(f'{option} takes names, as in {option}=["x"], not {shown(value)}')
    return tuple(sorted(set(names)))


def _pairs(option: str, value: object) -> tuple[tuple[str, str], ...]:
    if not isinstance(value, Mapping) or not all(
        isinstance(name, str) for name in (*value, *value.values())
    ):
        raise TypeError(f'{option} maps names, as in {option}={{"out": "x"}}, not {shown(value)}')
    if len(set(value.values())) < len(value):
        raise ValueError(f"{option}: two results cannot both take the memory of one tensor")
    return tuple(value.items())


def _flag(option: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise TypeError(f"{option} is True or False, not {shown(value)}")
    return value


_READERS = {
    "compute": _compute,
    "overwrites": _names,
    "in_place": _pairs,
    "no_grad": _names,
    "backward_once": _flag,
    "mixed": _flag,
}


def unknown_names(
    kernel: KernelInfo, inputs: Collection[str], outputs: Collection[str]
) -> Iterator[str]:
    """A message for each declared name that the op does not have."""

    def among(option: str, kind: str, names: Iterable[str], known: list[str]) -> Iterator[str]:
        return (f"{option}: {unknown(kind, name, known)}" for name in names if name not in known)

    for options in (kernel.options, kernel.vjp_options):
        yield from among("overwrites", "input", options.overwrites, [*inputs, COTANGENTS])
        yield from among("no_grad", "input", options.no_grad, [*inputs])
        for result, memory in options.in_place:
            is_gradient = options is kernel.vjp_options or (
                result not in outputs and result in inputs
            )
            if is_gradient:
                only = [COTANGENTS] if len(outputs) == 1 else []
                yield from among("in_place", "input", [result], [*inputs])
                yield from among("in_place", "output", [memory], [*outputs, *only])
            else:
                yield from among("in_place", "output", [result], [*outputs])
                yield from among("in_place", "input", [memory], [*inputs])
