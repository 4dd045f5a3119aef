"""The keywords that `check` and `compare` share, read with the command's care."""

import os
from collections.abc import Iterable
from numbers import Integral
from typing import Any

from opcheck.errors import UsageError, shown, unknown
from opcheck.interface.options import OPTIONS, read_options
from opcheck.results import CHECKS, Check, Selection
from opcheck.tensors.dtypes import canonical

_KEYWORDS = (
    *("args", "kwargs", "shapes", "vjp", "device", "dtypes", "checks", "cases", "specs", "k"),
    *("deep", "tight", "seed", "raise_exception", "strided", "deterministic"),
)


def listed(keyword: str, value: Any) -> list[Any]:
    """One value stands for a list of one, and None for no restriction."""
    if value is None:
        return []
    is_one = isinstance(value, str | os.PathLike | type) or not isinstance(value, Iterable)
    if not (items := [value] if is_one else list(value)):
        raise UsageError(f"{keyword} is empty, so nothing would be checked; leave it out for all")
    return items


def selection_of(dtypes: Any, checks: Any, k: str | None, deep: bool, tight: bool) -> Selection:
    try:
        names = list(dict.fromkeys(map(canonical, listed("dtypes", dtypes))))
    except ValueError as error:
        raise UsageError(f"dtypes: {error}") from None
    chosen: list[Check] = listed("checks", checks)
    if mistakes := [unknown("check", check, CHECKS) for check in chosen if check not in CHECKS]:
        raise UsageError(*mistakes)
    if not isinstance(k, str | None):
        raise UsageError(f"k is a part of a case's id, not {shown(k)}")
    return Selection(
        dtypes=names,
        checks=sorted(set(chosen)),
        keyword=k or "",
        deep=bool(deep),
        tight=bool(tight),
    )


def seed_of(seed: Any) -> int:
    if not isinstance(seed, Integral):
        raise UsageError(f"seed is a whole number, not {shown(seed)}")
    return int(seed)


def require_options(options: dict[str, Any]) -> None:
    """Raises UsageError for a keyword that is no kernel option, or has a wrong value."""
    for name in options:
        if name in ("atol", "rtol"):
            raise UsageError(f"there is no {name}: each element's allowance is derived; remove it")
        if name not in OPTIONS:
            raise UsageError(unknown("keyword", name, [*OPTIONS, *_KEYWORDS]))
    try:
        read_options(options)
    except (TypeError, ValueError) as error:
        raise UsageError(str(error)) from None


def require_callable(role: str, function: object) -> None:
    if not callable(function):
        kind = type(function).__name__
        raise UsageError(
            f"the {role} is {kind}, not a function; pass the function without calling it"
        )


def name_of_function(function: Any) -> str:
    """For reports. `Function.apply` and `module.forward` go by their owner's name."""
    function = getattr(function, "func", function)
    name = getattr(function, "__name__", type(function).__name__)
    if name in ("apply", "forward") and (owner := getattr(function, "__self__", None)):
        return getattr(owner, "__name__", type(owner).__name__)
    return str(name).strip("<>")
