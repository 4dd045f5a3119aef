"""The options that several commands share."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from opcheck.cases.limits import MAX_ELEMENTS
from opcheck.results import CHECKS, Selection
from opcheck.runner.job import TIMEOUT
from opcheck.tensors.dtypes import canonical


def _dtypes(
    context: click.Context, parameter: click.Parameter, names: tuple[str, ...]
) -> list[str]:
    try:
        return list(dict.fromkeys(map(canonical, names)))
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def reject_nan(context: click.Context, parameter: click.Parameter, value: float | None) -> Any:
    if value is not None and math.isnan(value):  # which lies outside no range
        raise click.BadParameter("nan is not a number")
    return value


def paths_and_ops(words: tuple[str, ...], ops: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """A bare word is an op, unless it names a folder that holds YAML files."""

    def is_path(word: str) -> bool:
        looks_like_one = "/" in word or word == "." or word.lower().endswith((".yaml", ".yml"))
        return looks_like_one or any(Path(word).rglob("*.y*ml"))

    paths = [word for word in words if is_path(word)]
    return paths, sorted({*ops, *words}.difference(paths))


def selection(**fields: Any) -> Selection:
    """Of the current command's options, whose parameters are named like the fields."""
    source = click.get_current_context().get_parameter_source
    preset = {
        n for n, value in fields.items() if value and source(n) is ParameterSource.DEFAULT_MAP
    }
    # What the command line names takes the place of what the settings do, though by another option.
    typed = {name for name, value in fields.items() if value} - preset
    replaced = {"ops", "families"} if typed & {"ops", "families", "cases"} else set()
    replaced |= {"keyword", "shard"} if "cases" in typed else set()
    kept = {name: value for name, value in fields.items() if name not in replaced & preset}
    return Selection(**kept, from_settings=sorted(preset - replaced))


def op_names(
    ops: Sequence[str], families: Sequence[str], paths: Sequence[object], specs: Sequence[str]
) -> list[str]:
    """For a command that takes its ops by name. Raises UsageError."""
    from opcheck.runner import selection as selecting

    return selecting.op_names(
        Selection(paths=[*map(str, paths)], specs=[*specs], ops=[*ops], families=[*families])
    )


Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

backends: Decorator = click.option(
    "-b",
    "--backend",
    "backends",
    multiple=True,
    metavar="NAME|FILE|MODULE",
    help="A backend to check; repeatable. Default: cpu, cuda with a GPU, and backends/*.py.",
)
op_patterns: Decorator = click.option(
    "--op", "ops", multiple=True, help="Only this op, or those that match a glob; repeatable."
)
cases: Decorator = click.option(
    "--case", "cases", multiple=True, metavar="ID", help="Only the case with this id; repeatable."
)
families: Decorator = click.option(
    "--family",
    "families",
    multiple=True,
    metavar="NAME",
    help="Only the ops whose references are in the module of this name; repeatable.",
)
bundled: Decorator = click.option(
    "--bundled", is_flag=True, help="Also the bundled suite, beside the project's cases."
)
dtypes: Decorator = click.option(
    "--dtype", "dtypes", multiple=True, callback=_dtypes, help="Only this dtype; repeatable."
)
checks: Decorator = click.option(
    "--check",
    "checks",
    multiple=True,
    type=click.Choice(CHECKS),
    help="Only this check; repeatable.",
)
keyword: Decorator = click.option(
    "-k", "keyword", default="", metavar="TEXT", help="Only the cases whose id contains the text."
)
deep: Decorator = click.option(
    "--deep", is_flag=True, help="Also the cases tagged deep: large, or with NaN and infinity."
)
specs: Decorator = click.option(
    "--specs",
    multiple=True,
    metavar="DIR",
    help="Specs beside the bundled ones. Default: the project's specs/.",
)
seed: Decorator = click.option("--seed", default=0, show_default=True, help="Of generated values.")
jobs: Decorator = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many cores to keep busy. Default: all, or 1 with an exec: runner.",
)
scheduler: Decorator = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, as in tcp://host:8786."
)
timeout: Decorator = click.option(
    "--timeout",
    type=click.FloatRange(0, 1e6, min_open=True),
    callback=reject_nan,
    default=TIMEOUT,
    show_default=True,
    metavar="SECONDS",
    help="For one backend call.",
)
max_elements: Decorator = click.option(
    "--max-elements",
    type=click.IntRange(min=1),
    default=MAX_ELEMENTS,
    show_default=True,
    metavar="N",
    help="The largest tensor that a case may ask for.",
)
