"""Attributes that take the place of an input, as the Python scalar does in `x + 2`."""

from collections.abc import Iterator, Mapping
from typing import Any

from opcheck.cases.parsed_input import ParsedInput
from opcheck.cases.raw_case import RawCase
from opcheck.formats.model import invalid
from opcheck.spec.spec import Spec


def replaced_inputs(spec: Spec, attrs: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Each input that a call with these attributes goes without, and the attribute in its place."""
    for name, attr in spec.attrs.items():
        if attr.replaces and attrs.get(name) is not None:
            yield attr.replaces, name


def drop_replaced(inputs: dict[str, list[ParsedInput]], entry: RawCase, spec: Spec) -> None:
    """Raises InvalidEntry if the case asks for the tensor too."""
    for name, attr in replaced_inputs(spec, entry.attrs):
        if name in entry.inputs:
            raise invalid(("inputs", name), f"{attr} takes its place; keep one of the two")
        if isinstance(entry.grad, tuple) and name in entry.grad:
            raise invalid(("grad",), f"grad: {attr} takes the place of {name}; remove {name} here")
        inputs.pop(name, None)
