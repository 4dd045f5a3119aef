"""`opcheck.check`: one kernel on the cases of an op that has a spec."""

import os
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from opcheck.api import settings
from opcheck.api.in_process import NO_TIMEOUT, CallerPool, backend_for, recording, register
from opcheck.api.report import Report, conclude
from opcheck.errors import UsageError, shown
from opcheck.interface.backend import Backend
from opcheck.runner.job import perform
from opcheck.runner.run import Request, plan

Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def check(
    kernel: Callable[..., Any] | Backend,
    op: str,
    *,
    vjp: Callable[..., Any] | None = None,
    device: Any = None,
    dtypes: Any = None,
    checks: Iterable[str] | None = None,
    cases: Paths | None = None,
    specs: Paths | None = None,
    k: str | None = None,
    deep: bool = False,
    tight: bool = False,
    seed: int = 0,
    strided: bool | None = None,
    deterministic: bool = True,
    raise_exception: bool = True,
    **kernel_options: Any,
) -> Report:
    """Runs the cases of `op` on a kernel, in this process.

    `kernel` is a function as `@backend.kernel` takes it, or a Backend. With no `device` it gets
    NumPy arrays, and `vjp` is its backward pass; with one it gets torch tensors and autograd.
    `cases` and `specs` list files or folders, and `k` is a part of a case's id. `kernel_options`
    are what the kernel declares, such as `overwrites=["x"]`.

    Raises ConformanceError if a check fails, unless `raise_exception` is False, and UsageError if
    the run cannot be what was asked.
    """
    __tracebackhide__ = True
    if not isinstance(op, str):
        hint = "to compare with a function, use opcheck.compare" if callable(op) else "quote it"
        raise UsageError(f"op is the name of an op, not {shown(op)}; {hint}")
    settings.require_options(kernel_options)
    selection = settings.selection_of(dtypes, checks, k, deep, tight)
    selection.ops = [op]
    selection.paths = [str(path) for path in settings.listed("cases", cases)]
    selection.specs = [str(path) for path in settings.listed("specs", specs)]
    if isinstance(kernel, Backend):
        given = {"vjp": vjp, "device": device, "strided": strided, **kernel_options}
        given["deterministic"] = None if deterministic else False
        if names := [name for name, value in given.items() if value is not None]:
            raise UsageError(f"a Backend has its own {', '.join(names)}; give that to the Backend")
        backend = kernel
    else:
        settings.require_callable("kernel", kernel)
        if vjp is not None:
            settings.require_callable("vjp", vjp)
        named = selection.dtypes or None
        backend = backend_for(kernel, device, strided, dtypes=named, deterministic=deterministic)
        register(backend, op, kernel, vjp, kernel_options)
    with recording("opcheck.check", selection, settings.seed_of(seed)) as record:
        pool = CallerPool(backend)
        jobs = plan(Request(selection, [pool.target.ref], record.seed, NO_TIMEOUT), pool, record)
        for _, results in pool.map(perform, jobs):
            record.results += results
    return conclude(record, [], raise_exception)
