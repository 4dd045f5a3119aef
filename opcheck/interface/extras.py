"""Importing a framework that comes with one of opcheck's extras."""

from collections.abc import Iterator
from contextlib import contextmanager

from opcheck.interface.backend import Unavailable


@contextmanager
def extra(name: str) -> Iterator[None]:
    """Around imports: turns a missing module into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise Unavailable(
            f"{error.name} is not installed; in a clone of opcheck, run: pip install '.[{name}]' "
            f"(or pip install 'opcheck[{name}] @ git+URL')"
        ) from None
