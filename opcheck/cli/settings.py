"""Makes the settings of `[tool.opcheck]` the defaults of a command's options.

The options themselves say which settings there are, and of what type.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import click
from click.core import ParameterSource

from opcheck.cli.pyproject import Pyproject
from opcheck.errors import Diagnostic, UsageError, unknown

_PLACES = ("paths", "words", "specs")  # besides those of type click.Path
_RUN_FILES = ("json_file", "junit", "markdown", "html", "baseline")
# What a command does not take from the shared table: there these mean the files of a run, which
# it would overwrite, or the limit on a kernel rather than on a reference.
_NOT_SHARED = {
    "run": (),
    "report": ("json_file",),
    "validate": ("timeout",),
    # The export has chosen the cases.
    "verify": (*_RUN_FILES[:-1], "ops", "families", "dtypes", "checks", "keyword", "cases"),
}


def _long_name(parameter: click.Parameter) -> str:
    if isinstance(parameter, click.Argument):
        return "paths"
    flag = max(parameter.opts, key=len)
    return flag[2:] if flag.startswith("--") else str(parameter.name)


def _settable(command: click.Command) -> dict[str, click.Parameter]:
    """By each way to spell it."""
    found: dict[str, click.Parameter] = {}
    for parameter in command.params:
        is_option = isinstance(parameter, click.Option)
        if parameter.expose_value and (is_option or parameter.name in _PLACES):
            name = _long_name(parameter)
            flags = [flag.lstrip("-") for flag in parameter.opts] if is_option else []
            plural = f"{name[:-1]}ies" if name.endswith("y") else f"{name}s"
            forms = [name.removesuffix("s"), plural] if _takes_many(parameter) else []
            found |= dict.fromkeys([name, *flags, *forms], parameter)
    return found


def _takes_many(parameter: click.Parameter) -> bool:
    return parameter.multiple or parameter.nargs == -1


def add_negations(command: click.Command) -> None:
    """For each option, a `--no-OPTION` that leaves its setting out."""
    taken = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
    for parameter in dict.fromkeys(_settable(command).values()):
        if (flag := f"--no-{_long_name(parameter)}") not in taken:
            command.params.append(_negation(flag, str(parameter.name)))


def _negation(flag: str, name: str) -> click.Option:
    def forget(context: click.Context, _: click.Parameter, is_given: bool) -> None:
        if is_given and context.default_map:
            context.default_map.pop(name, None)

    hidden: dict[str, Any] = {"hidden": True, "is_eager": True, "expose_value": False}
    return click.Option([flag], is_flag=True, callback=forget, **hidden)


class Settings:
    """`load` imports a command, which is slow enough to do only for a key that needs it."""

    def __init__(
        self, file: Pyproject, names: Sequence[str], load: Callable[[str], click.Command]
    ) -> None:
        self._file, self._names, self._load = file, names, load
        self._diagnostics: list[Diagnostic] = []

    def defaults_of(self, name: str) -> dict[str, Any]:
        """By parameter. Raises UsageError, for mistakes in what is meant for other commands too."""
        table = self._file.table
        sections = {k: v for k, v in table.items() if k in self._names and isinstance(v, dict)}
        shared = {key: value for key, value in table.items() if key not in sections}
        owners = list(dict.fromkeys([name, "run", *self._names]))
        defaults = self._read(shared, name, owners, _NOT_SHARED.get(name, _RUN_FILES))
        for section, settings in sections.items():
            defaults |= self._read(settings, name, [section], (), section)
        if self._diagnostics:
            raise UsageError(*self._diagnostics)
        for key in defaults.keys() & {"ops", "families"}:
            if any(each.name == "words" for each in self._load(name).params):
                defaults[key] = _unless_words_are_typed(defaults[key])
        return defaults

    def _read(
        self,
        table: dict[str, Any],
        name: str,
        owners: list[str],
        kept_out: Sequence[str],
        section: str = "",
    ) -> dict[str, Any]:
        defaults: dict[str, Any] = {}
        keys: dict[str, str] = {}
        for key, value in table.items():
            try:
                owner, parameter = self._find(key, owners, name, kept_out)
                if (first := keys.setdefault(_long_name(parameter), key)) != key:
                    raise ValueError(f"{first} and {key} are the same setting; keep one")
                value = self._value(self._load(owner), parameter, key, value)
            except ValueError as error:
                self._diagnostics.append(self._file.diagnostic(key, str(error), section))
                continue
            defaults |= {str(parameter.name): value} if owner == name else {}
        return defaults

    def _find(
        self, key: str, owners: list[str], name: str, kept_out: Sequence[str]
    ) -> tuple[str, click.Parameter]:
        spelling = key.lstrip("-").replace("_", "-")
        if spelling == "update-baseline":
            raise ValueError(f"with {key} set, no run could fail; type --update-baseline instead")
        known: set[str] = set()
        for owner in owners:
            settable = _settable(self._load(owner))
            parameter = settable.get(spelling)
            if parameter and not (owner == name and parameter.name in kept_out):
                return owner, parameter
            known |= {*map(_long_name, settable.values())}
        raise ValueError(unknown("setting", key, sorted(known - {"update-baseline"})))

    def _value(self, command: click.Command, parameter: Any, key: str, value: Any) -> Any:
        many = _takes_many(parameter)
        items = list(
            self._items(parameter, key, value if many and type(value) is list else [value])
        )
        value = items if many else items[0]
        try:
            parameter.process_value(click.Context(command), value)
        except click.BadParameter as error:
            raise ValueError(f"{key}: {error.message}") from None
        return value

    def _items(self, parameter: click.Parameter, key: str, items: list[Any]) -> Iterator[Any]:
        types, wanted = _kind(parameter)
        for item in items:
            if type(item) not in types:
                more = ", or a list of such" if _takes_many(parameter) else ""
                raise ValueError(f"{key} takes {wanted}{more}, not {item!r:.60}")
            if item == "" and parameter.name != "keyword":
                raise ValueError(f"{key} is empty; give it a value, or remove it")
            if isinstance(parameter.type, click.Choice) and item not in parameter.type.choices:
                raise ValueError(unknown(_long_name(parameter), item, parameter.type.choices))
            is_place = isinstance(parameter.type, click.Path) or parameter.name in _PLACES
            is_file = parameter.name == "backends" and _is_backend_file(item)
            yield self._file.place(item) if is_place or is_file else item


def _is_backend_file(text: str) -> bool:
    from opcheck.interface.sources import is_file  # late, since it imports NumPy

    return is_file(text)


def _kind(parameter: click.Parameter) -> tuple[tuple[type, ...], str]:
    if isinstance(parameter.type, click.types.BoolParamType):
        return (bool,), "true or false, without quotes"
    if isinstance(parameter.type, click.types.IntParamType):
        return (int,), "a whole number, without quotes"
    if isinstance(parameter.type, click.types.FloatParamType):
        return (int, float), "a number, without quotes"
    return (str,), "text in quotes"


def _unless_words_are_typed(ops: list[str]) -> Callable[[], list[str]]:
    """`opcheck scan lstm` means that op in place of the setting's, not as well as them."""

    def default() -> list[str]:
        source = click.get_current_context().get_parameter_source("words")
        return [] if source is ParameterSource.COMMANDLINE else ops

    return default
