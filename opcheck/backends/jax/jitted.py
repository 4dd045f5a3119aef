"""Runs a kernel, or its backward pass, as one jitted program on NumPy arrays."""

import inspect
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any

import jax
import numpy as np
from jax import numpy as jnp

from opcheck import Ragged
from opcheck.tensors.ragged import offsets_of, values_of

Function = Callable[..., Any]
Constants = tuple[tuple[str, Any], ...]

_KEPT_PROGRAMS = 200  # JAX would keep thousands, and each holds its machine code
_programs: set[Hashable] = set()


def _outputs(function: Function, constants: Constants, values: Any, offsets: Any) -> Any:
    """The values of each output, and the offsets of each."""
    inputs = {name: _joined(values[name], offsets[name]) for name in values}
    returned = function(**inputs, **dict(constants))
    outputs = returned if isinstance(returned, tuple) else (returned,)
    return [values_of(each) for each in outputs], [offsets_of(each) for each in outputs]


def _gradients(
    function: Function, constants: Constants, values: Any, offsets: Any, cotangent: Any
) -> Any:
    def first_output(floats: Any) -> Any:
        return _outputs(function, constants, values | floats, offsets)[0][0]

    floats = {name: v for name, v in values.items() if _is_float(v)}
    return jax.vjp(first_output, floats)[1](cotangent)[0]


_jitted_outputs = jax.jit(_outputs, static_argnums=(0, 1))
_jitted_gradients = jax.jit(_gradients, static_argnums=(0, 1))


def _is_float(values: Any) -> bool:
    return all(jnp.issubdtype(each.dtype, jnp.floating) for each in jax.tree.leaves(values))


def _is_input(argument: Any) -> bool:
    """A tensor, or a list of dense ones."""
    first = argument[0] if isinstance(argument, list) and argument else argument
    return isinstance(first, np.ndarray | Ragged)


def _joined(values: Any, offsets: Any) -> Any:
    return Ragged(values, offsets) if offsets else values


def _run(program: Function, function: Function, arguments: dict[str, Any], *rest: Any) -> Any:
    """Attributes are compiled in. Offsets are not, so other lengths need no other program."""
    tensors = {name: v for name, v in arguments.items() if _is_input(v)}
    constants = tuple(
        (name, tuple(value) if isinstance(value, list) else value)
        for name, value in arguments.items()
        if name not in tensors
    )
    values = {name: values_of(tensor) for name, tensor in tensors.items()}
    offsets = {name: offsets_of(tensor) for name, tensor in tensors.items()}
    shapes = tuple((each.shape, each.dtype) for each in jax.tree.leaves((values, offsets)))
    _programs.add((program, function, constants, shapes))
    if len(_programs) > _KEPT_PROGRAMS:
        _programs.clear()
        jax.clear_caches()
    return jax.device_get(program(function, constants, values, offsets, *rest))


def forward(function: Function, screen: Function | None) -> Function:
    """`screen` sees the arguments first, while they still have values."""

    @wraps(function)
    def kernel(**arguments: Any) -> tuple[Any, ...]:
        if screen is not None:
            screen(**arguments)
        return tuple(map(_joined, *_run(_jitted_outputs, function, arguments)))

    return kernel


def backward(function: Function) -> Function:
    """For a kernel whose first output is its only float one. One program gives all gradients."""

    def vjp(cotangents: dict[str, Any], **arguments: Any) -> Any:
        (cotangent,) = cotangents.values()
        return _run(_jitted_gradients, function, arguments, cotangent)

    # opcheck goes by the names of the parameters, so it needs those of the kernel.
    first = inspect.Parameter("cotangents", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    parameters = [first, *inspect.signature(function).parameters.values()]
    vjp.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return vjp
