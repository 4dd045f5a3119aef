"""Runs a kernel under `torch.compile`, and declines any call that falls back to eager mode.

A kernel that reads its offsets needs graph breaks, so `fullgraph` is too strict. Counting graphs is
too lax, since a break may leave the op itself outside all of them. So each eager op is watched.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from typing import Any

import torch
from torch import Tensor, fx
from torch.utils._python_dispatch import TorchDispatchMode, _disable_current_modes
from torch.utils._pytree import tree_leaves

from opcheck import Unavailable, Unsupported
from opcheck.tensors.ragged import values_of

Function = Callable[..., Any]

_KEPT_GRAPHS = 64


def _prepare() -> None:
    # Importing these takes seconds, so it waits until a backend is really used.
    from torch._dynamo import config as dynamo
    from torch._functorch import config as functorch
    from torch._inductor import config as inductor

    dynamo.recompile_limit = dynamo.accumulated_recompile_limit = 4 * _KEPT_GRAPHS
    functorch.donated_buffer = False  # or a backward pass could not run twice
    inductor.compile_threads = 1


def prepare_cpu() -> None:
    from torch._inductor.cpp_builder import get_cpp_compiler

    _prepare()
    try:
        get_cpp_compiler()
    except RuntimeError:
        raise Unavailable("torch.compile finds no C++ compiler; install g++, or set CXX") from None


def prepare_cuda() -> None:
    from torch.utils._triton import has_triton

    _prepare()
    if not has_triton():
        raise Unavailable("torch.compile needs Triton, and a GPU that Triton supports")


def _has_floats(tree: Any) -> bool:
    leaves = map(values_of, tree_leaves(tree))
    return any(isinstance(t, Tensor) and t.is_floating_point() and not t.is_meta for t in leaves)


class _Watch(TorchDispatchMode):
    """Sees every op that runs outside a compiled graph, during one call."""

    def __init__(self, has_floats: bool) -> None:
        super().__init__()
        self.has_floats = has_floats
        self.graphs = 0
        self._results: list[tuple[Any, Any]] = []

    @classmethod
    def ignore_compile_internals(cls) -> bool:
        return True

    def __torch_dispatch__(self, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = op(*args, **kwargs or {})  # first, so that an invalid call is still refused
        if not op.is_view:
            if _has_floats((args, kwargs)) and not op.__name__.startswith("new_"):
                raise _fell_back(op)
            self._results.append((op, result))
        return result

    def vouch_for(self, output: Any) -> None:
        """An op on integers alone shows itself only by giving the output."""
        for op, result in self._results:
            if any(each is output for each in tree_leaves(result)):
                raise _fell_back(op)
        if not self.graphs:
            raise Unsupported("torch.compile ran no compiled graph")


def _fell_back(op: Any) -> Unsupported:
    return Unsupported(f"torch.compile left {op.overloadpacket} in eager mode")


def _inductor(graph: fx.GraphModule, inputs: list[Any]) -> Function:
    return torch._dynamo.lookup_backend("inductor")(graph, inputs)


class _Compiler:
    """Inductor, with each run of a graph reported to the watch of the current call."""

    def __init__(self) -> None:
        self._watch = _Watch(has_floats=False)
        self._kept = 0
        self._is_used = False

    def _compile(self, graph: fx.GraphModule, inputs: list[Any]) -> Function:
        self._kept += 1
        values = [node.meta.get("example_value") for node in graph.graph.nodes]
        if self._watch.has_floats and not _has_floats(values):
            return graph.forward  # sums and tests of offsets: not the op, and seconds to compile
        program = _inductor(graph, inputs)

        def run(*arguments: Any) -> Any:
            self._watch.graphs += 1
            with _disable_current_modes():
                return program(*arguments)

        return run

    def wrap(self, function: Function) -> Function:
        return torch.compile(function, backend=self._compile, dynamic=False)

    def call(self, function: Function, arguments: dict[str, Any]) -> Any:
        if self._is_used and self._kept < _KEPT_GRAPHS:
            # Dynamo skips a function for good once it has given up on it, as after an invalid call.
            with suppress(Unsupported):
                return self._watched(function, arguments)
        torch.compiler.reset()
        self._kept, self._is_used = 0, True
        return self._watched(function, arguments)

    def _watched(self, function: Function, arguments: dict[str, Any]) -> Any:
        self._watch = _Watch(_has_floats(arguments))
        with self._watch:
            returned = function(**arguments)
        self._watch.vouch_for(values_of(tree_leaves(returned)[0]))
        return returned


_compiler = _Compiler()


def compiled(function: Function) -> Function:
    """The kernel, compiled for each shape. Raises Unsupported where that did not happen."""
    wrapped = cache(lambda: _compiler.wrap(function))

    @wraps(function)
    def kernel(**arguments: Any) -> Any:
        return _compiler.call(wrapped(), arguments)

    return kernel
