"""Shows a Recorder the calls that torch dispatches, and leaves their results as they are.

A dispatch mode sees every call, but only after torch has split `linear` or attention into parts.
So those ops get a kernel of their own at the autograd keys, which come after autocast and before
the split. A torch function mode would miss the calls that torch's own functions make, and would
turn off the fast path of `nn.MultiheadAttention`, which changes its results.
"""

import os
import sys
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from types import FrameType
from typing import Any

import torch
from torch._C import DispatchKey
from torch._ops import OpOverload
from torch.utils._python_dispatch import TorchDispatchMode, _get_current_dispatch_mode_stack

from opcheck.errors import UsageError
from opcheck.record.overloads import (
    forms_of,
    fused_ops,
    is_view,
    name_of,
    tensors_in,
)
from opcheck.record.passthrough import is_composite, is_off, run_kernel, run_parts
from opcheck.record.recorder import DistinctCall, Observed, Recorder

_DEVICES = ("CPU", "CUDA", "MPS", "XPU", "HPU", "XLA", "PrivateUse1", "Meta")
_NODES = 500_000  # of the autograd graph, whose forward calls are remembered
# Autograd makes these nodes by itself, when a view is written into.
_UNOWNED = ("AsStridedBackward0", "torch::autograd::CopySlices")
_active = threading.Lock()


@contextmanager
def intercepting(recorder: Recorder) -> Iterator[None]:
    if not _active.acquire(blocking=False):
        raise UsageError("another recording is running; let it end first")
    with ExitStack() as stack:
        stack.callback(_active.release)
        mode = _Mode(recorder)
        library = stack.enter_context(torch.library._scoped_library("aten", "IMPL"))
        with warnings.catch_warnings(action="ignore"):  # that a kernel is overridden
            for func in fused_ops():
                for key in (f"Autograd{device}" for device in _DEVICES):
                    kernel = partial(mode.fused_kernel, func, torch.library.get_kernel(func, key))
                    library.impl(func, kernel, key, with_keyset=True, allow_override=True)
        # A compiled graph makes no calls that could be seen.
        stack.enter_context(torch.compiler.set_stance("force_eager"))
        stack.enter_context(mode)
        yield


class _Thread(threading.local):
    is_inside = False  # a fused call, whose parts do not count


class _Mode(TorchDispatchMode):
    supports_higher_order_operators = True

    def __init__(self, recorder: Recorder) -> None:
        super().__init__()
        self.recorder, self._thread, self._process = recorder, _Thread(), os.getpid()
        # By the number of an autograd node: the case that checks its gradients, if one does.
        self._owners: dict[int, DistinctCall | None] = {_next_node() - 1: None}

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # nothing is compiled, and a wrapper would hide the caller's frame

    @property
    def _is_watching(self) -> bool:
        return not self._thread.is_inside and os.getpid() == self._process

    def fused_kernel(
        self, func: OpOverload, original: Any, keys: Any, /, *args: Any, **kwargs: Any
    ) -> Any:
        run = partial(original.call_boxed, keys, *args, **kwargs)
        # A kernel serves every thread, and the recorder's own calls.
        is_seen = not is_off(DispatchKey.Python)
        if not (is_seen and self._is_watching and self in _get_current_dispatch_mode_stack()):
            return run()
        return self._fused(func, args, kwargs, run, sys._getframe().f_back)

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs, caller = kwargs or {}, sys._getframe().f_back
        if is_composite(func, args, kwargs):
            run = partial(run_parts, self, func, args, kwargs)
            is_fused = func in fused_ops() and self._is_watching
            return self._fused(func, args, kwargs, run, caller) if is_fused else run()
        if not self._is_watching:
            return run_kernel(func, args, kwargs)
        result = self._plain(func, args, kwargs, caller)
        self.recorder.note_memory(func, args, result)
        return result

    def _plain(
        self, func: Any, args: Sequence[Any], kwargs: Mapping[str, Any], caller: FrameType | None
    ) -> Any:
        # Autograd has just made this call's node, if it has one.
        node, counts = _next_node() - 1, self.recorder.counts(func)
        has_node = node not in self._owners and _requires_grad(args, kwargs)
        forward = self._forward_call(func, caller) if counts else None
        # The backward pass of a view may compute, and the view's case then checks it.
        is_wanted = counts or (has_node and is_view(func) and bool(forms_of(func)))
        owner = None
        if forward or not is_wanted:
            result = run_kernel(func, args, kwargs)
            if forward:
                self.recorder.count_backward(forward)
        else:
            observed = self.recorder.before(func, args, kwargs, _line(caller))
            result = run_kernel(func, args, kwargs)
            owner = self.recorder.after(observed, result, counts)
        if has_node:
            self._own([node], owner)
        return result

    def _fused(
        self,
        func: Any,
        args: Sequence[Any],
        kwargs: Mapping[str, Any],
        run: Callable[[], Any],
        caller: FrameType | None,
    ) -> Any:
        if forward := self._forward_call(func, caller):
            result = self._whole(run)
            self.recorder.count_backward(forward)
            return result
        observed: Observed = self.recorder.before(func, args, kwargs, _line(caller))
        if observed.refusal and not observed.refusal.counted_as:
            result = run()
            self.recorder.count_split(observed)
            return result
        first = _next_node()
        result = self._whole(run)
        self._own(range(first, _next_node()), self.recorder.after(observed, result, counts=True))
        return result

    def _whole(self, run: Callable[[], Any]) -> Any:
        self._thread.is_inside = True
        try:
            return run()
        finally:
            self._thread.is_inside = False

    def _own(self, nodes: Sequence[int], owner: DistinctCall | None) -> None:
        for node in nodes:
            # Each thread numbers its own nodes, so a number that comes twice says nothing.
            self._owners[node] = None if node in self._owners else owner
        if len(self._owners) > 2 * _NODES:
            self._owners = dict(list(self._owners.items())[-_NODES:])

    def _forward_call(self, func: Any, caller: FrameType | None) -> DistinctCall | None:
        """The case that checks this call, as a part of the gradient of an earlier one."""
        node = torch._C._current_autograd_node()
        if node is None or node.name() in _UNOWNED:
            return None
        # Hooks, custom functions and checkpoints are Python code, and no case runs that.
        if caller is not None and caller.f_code.co_name != "_engine_run_backward":
            return None
        # The engine adds up the gradients of a tensor that was used twice while a node is current.
        return None if name_of(func) in ("add", "add_") else self._owners.get(node._sequence_nr())


def _next_node() -> int:
    return torch._C._autograd._get_sequence_nr()


def _line(caller: FrameType | None) -> Any:
    return caller and (caller.f_code, caller.f_lasti)


def _requires_grad(args: Sequence[Any], kwargs: Mapping[str, Any]) -> bool:
    return torch.is_grad_enabled() and any(each.requires_grad for each in tensors_in(args, kwargs))
