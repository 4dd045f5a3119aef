"""The code behind a reference: which of it one op runs, and copies of it with a part changed."""

import builtins
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any

from opcheck.spec.function_ref import FunctionRef

_PACKAGE = Path(__file__).parents[1]


class Sources:
    """A reference's own files are the project's or, where it is installed, those beside it."""

    def __init__(self, code: FunctionRef) -> None:
        function = code.load()
        self._root = sys.modules.get(code.module) or sys.modules[function.__module__]
        self._name = code.function
        self._home = Path(self._root.__file__ or "").parent
        self.is_own = cache(self._is_own)
        self.called: set[CodeType] = set()
        self.imported: set[str] = set()  # the files that `load` has run
        self._compiled = cache(lambda file: compile(Path(file).read_bytes(), file, "exec"))

    def _is_own(self, file: str) -> bool:
        path = Path(file)
        if path.suffix not in (".py", "") or not path.exists():
            return False
        if _is_library(self._home):
            return self._home in (path, path.parent)
        return not _is_library(path)

    @contextmanager
    def tracing(self) -> Iterator[None]:
        """Notes the functions of its own files that are called meanwhile."""

        def note(frame: FrameType, event: str, argument: object) -> None:
            if self.is_own(frame.f_code.co_filename):
                self.called.add(frame.f_code)

        earlier = sys.gettrace()
        sys.settrace(note)
        try:
            yield
        finally:
            sys.settrace(earlier)

    def load(self, changed: CodeType | None = None) -> Callable[..., Any]:
        """The reference, from fresh copies of its modules, which import one another."""
        copies: dict[int, ModuleType] = {}

        def copy_of(module: Any) -> Any:
            if not isinstance(module, ModuleType):
                return module
            file = vars(module).get("__file__") or next(iter(vars(module).get("__path__", ())), "")
            if not file or not self.is_own(file):
                return module
            if id(module) not in copies:
                copies[id(module)] = fresh = ModuleType(module.__name__)
                vars(fresh).update({k: v for k, v in vars(module).items() if k in _IDENTITY})
                vars(fresh)["__builtins__"] = vars(builtins) | {"__import__": import_copy}
                # A package gets its submodules from the importer, not from its own code.
                vars(fresh)["__getattr__"] = lambda name: copy_of(getattr(module, name))
                if file.endswith(".py"):
                    self.imported.add(file)
                    code = changed if changed and changed.co_filename == file else None
                    exec(code or self._compiled(file), vars(fresh))
            return copies[id(module)]

        def import_copy(*arguments: Any, **options: Any) -> Any:
            return copy_of(__import__(*arguments, **options))

        return getattr(copy_of(self._root), self._name)


_IDENTITY = ("__file__", "__package__", "__path__", "__spec__")


def _is_library(path: Path) -> bool:
    folders = (_PACKAGE, Path(sysconfig.get_path("stdlib")))
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return is_installed or any(map(path.is_relative_to, folders))
