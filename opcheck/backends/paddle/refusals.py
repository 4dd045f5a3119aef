"""Valid calls that Paddle itself says it does not take."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from opcheck.interface.backend import Unsupported


@contextmanager
def unsupported_if(pattern: str) -> Iterator[None]:
    """Goes by Paddle's own message, so a release that lifts a limit is checked beyond it."""
    try:
        yield
    except (RuntimeError, ValueError) as error:
        if said := re.search(pattern, str(error)):
            raise Unsupported(f"Paddle says: {said[0]}") from None
        raise
