"""A function that a spec names: `package.module:function`, or `file.py:function` beside it."""

import hashlib
import inspect
import sys
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any

from pydantic import PlainValidator, WithJsonSchema

from opcheck.errors import closest, shown, unknown
from opcheck.tensors.parameters import Parameters


class TorchName(str):
    """Names a function that takes and gives torch tensors."""


def _reference_name(value: Any) -> str:
    if isinstance(value, str):
        return value
    if not isinstance(value, dict) or len(value) != 1:
        found = "nothing" if value is None else shown(value)
        raise ValueError(f"expected `file.py:function` or {{torch: ...}}, but found {found}")
    ((framework, text),) = value.items()
    if framework != "torch":
        raise ValueError(unknown("key", framework, ["torch"]))
    if not isinstance(text, str):
        raise ValueError('name the function, as in {torch: "model.py:function"}')
    return TorchName(text)


_IN_TORCH = {
    "type": "object",
    "properties": {"torch": {"type": "string"}},
    "required": ["torch"],
    "additionalProperties": False,
}
ReferenceName = Annotated[
    str, PlainValidator(_reference_name), WithJsonSchema({"anyOf": [{"type": "string"}, _IN_TORCH]})
]


def misfits(
    text: str, function: Callable[..., Any], offered: list[str], needed: list[str]
) -> Iterator[str]:
    """Where a function's parameters and the spec's names disagree."""
    parameters = Parameters.of(function)
    untaken = [name for name in needed if not parameters.takes(name)]
    for name in sorted(parameters.required.difference(offered)):
        if meant := closest(name, untaken):
            untaken.remove(meant)
            yield f"{text} takes `{name}`, but the spec has `{meant}`; rename one"
        else:
            yield f"{text} needs `{name}`, which is no input or attribute; declare it"
    for name in untaken:
        yield f"{text} does not take `{name}`; add the parameter"


@dataclass(frozen=True)
class FunctionRef:
    """A file's content is carried along, so that the function loads on other machines too."""

    module: str  # a module's name, or a file's absolute path
    function: str
    content: bytes | None = None

    def __str__(self) -> str:
        return f"{Path(self.module).name}:{self.function}"

    @classmethod
    def named(cls, text: str, folder: Path) -> "FunctionRef":
        """Raises ValueError. Runs nothing."""
        module, _, function = text.strip().rpartition(":")
        if not module or not function.isidentifier():
            raise ValueError(f"write `module:function` or `file.py:function`, not {text!r}")
        if not module.endswith(".py"):
            return cls(module, function)
        try:
            return cls(str((folder / module).resolve()), function, (folder / module).read_bytes())
        except OSError as error:
            raise ValueError(
                f"cannot read {folder / module}: {error.strerror}; the path starts beside the spec"
            ) from None

    def load(self) -> Callable[..., Any]:
        """Runs the module. Raises ValueError if that fails or the function is not in it."""
        try:
            module = _module(self.module, self.content)
        except (Exception, SystemExit) as error:
            text = f"loading {self} raised {type(error).__name__}: {error}{self._hint(error)}"
            raise ValueError(text) from error
        if not callable(function := getattr(module, self.function, None)):
            names = [name for name, _ in inspect.getmembers(module, inspect.isfunction)]
            raise ValueError(unknown("function", self.function, names))
        return function

    def _hint(self, error: BaseException) -> str:
        if isinstance(error, ModuleNotFoundError) and error.name == self.module:
            return f"; for a file beside the spec, write {self.module}.py:{self.function}"
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == self.module]
        return f" (line {lines[-1]})" if lines else ""


@cache
def _module(name: str, content: bytes | None) -> ModuleType:
    if content is None:
        return import_module(name)
    module = ModuleType(f"opcheck_spec_{hashlib.sha256(content).hexdigest()[:12]}")
    module.__file__ = name
    sys.modules[module.__name__] = module
    if (folder := str(Path(name).parent)) not in sys.path:
        sys.path.append(folder)
    exec(compile(content, name, "exec"), module.__dict__)
    return module
