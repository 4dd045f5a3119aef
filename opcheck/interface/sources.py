"""Where backends come from: a registered name, a .py file, a module, a device or a command."""

import shlex
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from opcheck.errors import UsageError, unknown
from opcheck.interface.backend import Backend, constructed

GROUP = "opcheck.backends"
ANY_OP = "*"  # a runner lists no ops: it is offered every call, and declines those that it lacks


@dataclass(frozen=True)
class BackendSource:
    """Code that constructs backends. A file's content is carried along, for other machines."""

    module: str  # a module's name, or a file's absolute path
    content: bytes | None = field(default=None, repr=False)

    def run(self) -> tuple[ModuleType, list[Backend]]:
        """The module, and the backends that were constructed while it ran."""
        before = len(constructed)
        module = self._import() if self.content is None else self._execute(self.content)
        found = constructed[before:] or vars(module).values()
        return module, list(dict.fromkeys(each for each in found if isinstance(each, Backend)))

    def _import(self) -> ModuleType:
        if "" not in sys.path:
            sys.path.append("")
        return import_module(self.module)

    def _execute(self, content: bytes) -> ModuleType:
        path = Path(self.module)
        module = ModuleType(f"opcheck_backend_{path.stem}")
        module.__file__ = self.module
        sys.modules[module.__name__] = module
        # Last, so that a backend saved as jax.py or numpy.py does not hide the real one.
        sys.path.append(str(path.parent))
        exec(compile(content, self.module, "exec"), module.__dict__)
        return module


@dataclass(frozen=True)
class DeviceSource(BackendSource):
    """A module whose `on_device(device)` constructs one backend."""

    device: str = ""

    def run(self) -> tuple[ModuleType, list[Backend]]:
        module = import_module(self.module)
        return module, [module.on_device(self.device)]


@dataclass(frozen=True)
class ExternalSource(BackendSource):
    """A runner that is not Python, and so needs no worker. Its module has `connect(source)`."""

    argument: str = ""  # a command, or a folder
    name: str = "exec"  # live or not, so that one baseline serves both


@dataclass(frozen=True)
class BackendRef:
    text: str  # as `-b` takes it
    source: BackendSource
    attribute: str = ""  # the one backend that an entry point names


def registered() -> dict[str, BackendRef]:
    # It is slow to import, and a fork server has no use for it.
    from importlib.metadata import entry_points

    return {
        point.name: BackendRef(point.name, BackendSource(point.module), point.attr or "")
        for point in sorted(entry_points(group=GROUP), key=lambda point: point.name)
    }


def is_file(text: str) -> bool:
    """Whether this, as `-b` takes it, is a path. A command may end with one too."""
    return text.endswith(".py") and not text.startswith("exec:")


def resolve(text: str) -> BackendRef:
    """Runs nothing. Raises UsageError."""
    scheme, colon, rest = text.partition(":")
    if colon and scheme == "torch" and not is_file(text):
        if not (device := rest.strip()):
            raise UsageError("-b torch: needs a device, as in torch:mps or torch:cuda:1")
        return BackendRef(text, DeviceSource("opcheck.backends.torch.any_device", device=device))
    if colon and scheme == "exec":
        return BackendRef(text, ExternalSource("opcheck.exchange.live", argument=_command(rest)))
    if is_file(text):
        try:
            return BackendRef(
                text, BackendSource(str(Path(text).resolve()), Path(text).read_bytes())
            )
        except OSError as error:
            raise UsageError(f"cannot read the backend {text}: {error.strerror}") from None
    if text in (known := registered()):
        return known[text]
    top = text.partition(".")[0]
    if top == "__main__":
        raise UsageError(
            "a worker cannot import __main__: give -b the script's file or, "
            'from a script or a notebook, call opcheck.check(backend, "OP")'
        )
    if top.isidentifier() and (find_spec(top) or Path(top).is_dir() or Path(f"{top}.py").exists()):
        return BackendRef(text, BackendSource(text))
    raise UsageError(f"{unknown('backend', text, known)} (or give a .py file or a module)")


def _command(text: str) -> str:
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise UsageError(f"backend exec:{text}: {str(error).lower()}") from None
    if not words:
        raise UsageError('-b exec: needs a command, as in -b "exec:./runner ARGS"')
    return text


def numbered(refs: Iterable[BackendRef]) -> list[BackendRef]:
    """Runners have no names of their own, so the second is `exec-2`."""
    found, runners = [], 0
    for ref in refs:
        if isinstance(ref.source, ExternalSource) and (runners := runners + 1) > 1:
            ref = replace(ref, source=replace(ref.source, name=f"{ref.source.name}-{runners}"))
        found.append(ref)
    return found


def project_backends() -> list[str]:
    """The files under the project's `backends/` that construct one."""
    files = sorted(Path("backends").glob("[!_.]*.py"))
    return [str(p) for p in files if all(w in p.read_bytes() for w in (b"opcheck", b"Backend("))]
