"""`opcheck.compare`: a kernel against a reference function, with no spec and no tolerance."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from opcheck.api import settings
from opcheck.api.arguments import Arguments
from opcheck.api.compare_run import CompareRun
from opcheck.api.edge_sizes import Shapes
from opcheck.api.in_process import backend_for, recording
from opcheck.api.pair import Pair
from opcheck.api.report import Report, conclude, warn_of_undecided
from opcheck.errors import UsageError
from opcheck.tensors.dtypes import DTYPES


def compare(
    kernel: Callable[..., Any],
    reference: Callable[..., Any],
    args: Sequence[Any] = (),
    kwargs: Mapping[str, Any] | None = None,
    *,
    shapes: Sequence[Any] | None = None,
    dtypes: Any = None,
    vjp: Callable[..., Any] | None = None,
    device: Any = None,
    checks: Iterable[str] | None = None,
    k: str | None = None,
    deep: bool = False,
    tight: bool = False,
    seed: int = 0,
    strided: bool = True,
    deterministic: bool = True,
    raise_exception: bool = True,
    **kernel_options: Any,
) -> Report:
    """Checks `kernel(*args, **kwargs)` against `reference(*args, **kwargs)`, in this process.

    The kernel gets copies of the tensors, and the reference gets them in float64. Gradients are
    checked for those that have `requires_grad`, a module's parameters among them. `shapes` names
    the sizes of each positional argument, as in `["... D", "D"]`, and edge sizes are then tried
    too. `dtypes` takes the place of the arguments' own. `kernel_options` are what the kernel
    declares, such as `overwrites=["x"]`.

    Raises ConformanceError if a check fails, unless `raise_exception` is False, and UsageError if
    the run cannot be what was asked, as when the reference cannot be trusted.
    """
    __tracebackhide__ = True
    if isinstance(reference, str):
        raise UsageError(f"the reference is a function; for the op {reference}, use opcheck.check")
    for keyword in ("cases", "specs"):
        if kernel_options.pop(keyword, None) is not None:
            raise UsageError(f"compare has no {keyword}: its cases come from `args` and `shapes`")
    for role, function in (("kernel", kernel), ("reference", reference), ("vjp", vjp or kernel)):
        settings.require_callable(role, function)
    settings.require_options(kernel_options)
    selection = settings.selection_of(dtypes, checks, k, deep, tight)
    arguments = Arguments(kernel, reference, args, kwargs)
    place = arguments.device if device is None else device
    backend = backend_for(kernel, place, strided, dtypes=DTYPES, deterministic=deterministic)
    options = _by_tensor(kernel_options, arguments)
    pair = Pair(kernel, reference, vjp, arguments, backend, options.get("in_place", {}))
    with recording("opcheck.compare", selection, settings.seed_of(seed)) as record:
        run = CompareRun(pair, options, record, is_moved=device is not None)
        sizes = None if shapes is None else Shapes(arguments, shapes)
        run.run_given()
        given = list(record.results)
        if sizes is not None:
            run.run_edges(sizes)
        notes = run.notes()
    report = conclude(record, notes, raise_exception)
    warn_of_undecided(given)
    return report


def _by_tensor(options: dict[str, Any], arguments: Arguments) -> dict[str, Any]:
    """A declaration may name a whole list, and use the reference's names or the kernel's."""
    options = {name: value for name, value in options.items() if value is not None}
    for option in options.keys() & {"overwrites", "no_grad"}:
        names = [options[option]] if isinstance(options[option], str) else options[option]
        options[option] = [key for name in names for key in arguments.under(name)]
    if "in_place" in options:
        pairs: dict[str, str] = {}
        for written, memory in options["in_place"].items():
            result, keys = arguments.under(written)[0], arguments.under(memory)
            items = [f"{result}.{n}" for n in range(len(keys))] if len(keys) > 1 else [result]
            pairs |= dict(zip(items, keys, strict=True))
        options["in_place"] = pairs
    return options
