"""A function that a spec names: `package.module:function`, or `file.py:function` beside it."""

import hashlib
import inspect
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from opcheck.errors import unknown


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
