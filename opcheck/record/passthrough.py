"""Runs a call from inside a dispatch mode, as torch would have run it without one.

Inside a mode autocast is off. That is right for most ops, which autocast has dealt with by then,
but not for one that it passed over and that makes calls of its own.
"""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

import torch
from torch._C import DispatchKey
from torch._ops import OpOverload
from torch.utils._python_dispatch import TorchDispatchMode

from opcheck.record.overloads import has_kernel, name_of, tensors_in

# Their kernels call matmul, as that of a custom op may.
_CAST_INSIDE = ("_trilinear", "linalg_pinv")
is_off = torch._C._dispatch_tls_is_dispatch_key_excluded


class _Thread(threading.local):
    was_cast = False  # autocast has dealt with the op whose parts are running


_thread = _Thread()


def is_composite(func: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> bool:
    """Whether it has only parts. Such an op reaches a mode when autograd is off altogether."""
    if not _has_parts(func):
        return False
    tensors = tensors_in(args, kwargs)
    if any(each.is_nested or each.layout != torch.strided for each in tensors):
        return False
    return not any(has_kernel(func, key) for key in _device_keys(args, kwargs))


def run_parts(
    mode: TorchDispatchMode, func: OpOverload, args: Sequence[Any], kwargs: Mapping[str, Any]
) -> Any:
    """The mode sees each part."""
    with _callers_autocast(func, args, kwargs), mode:
        return func._op_dk(DispatchKey.CompositeImplicitAutograd, *args, **kwargs)


def run_kernel(func: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
    is_plain = func.namespace == "aten" and name_of(func) not in _CAST_INSIDE
    if is_plain or not isinstance(func, OpOverload):
        return func(*args, **kwargs)
    with _callers_autocast(func, args, kwargs):
        return func(*args, **kwargs)


@contextmanager
def _callers_autocast(
    func: OpOverload, args: Sequence[Any], kwargs: Mapping[str, Any]
) -> Iterator[None]:
    names = [f"Autocast{key}" for key in _device_keys(args, kwargs)]
    with ExitStack() as stack:
        stack.callback(setattr, _thread, "was_cast", _thread.was_cast)
        _thread.was_cast |= any(has_kernel(func, name) for name in names)
        keys = [getattr(DispatchKey, name) for name in names if hasattr(DispatchKey, name)]
        with torch.overrides.enable_reentrant_dispatch():  # the state at the outermost call
            enabled = [key for key in keys if not is_off(key) and not _thread.was_cast]
        for key in enabled:
            stack.enter_context(torch._C._SetExcludeDispatchKeyGuard(key, False))
        yield


def _device_keys(args: Sequence[Any], kwargs: Mapping[str, Any]) -> set[str]:
    return {torch._C._dispatch_key_for_device(t.device.type) for t in tensors_in(args, kwargs)}


@cache
def _has_parts(func: Any) -> bool:
    is_composite = isinstance(func, OpOverload) and has_kernel(func, "CompositeImplicitAutograd")
    return is_composite and not has_kernel(func, "CompositeExplicitAutograd")
