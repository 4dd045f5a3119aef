"""Chooses where a run's jobs execute: here, on this machine's cores, or on a Dask cluster."""

from opcheck.errors import UsageError
from opcheck.interface.backend import Unavailable
from opcheck.interface.extras import extra
from opcheck.runner.pool import InProcessPool, LocalPool, Pool


def open_pool(size: int | None, scheduler: str | None = None, in_process: bool = False) -> Pool:
    """Starts nothing yet. Raises UsageError."""
    if in_process:
        return InProcessPool()
    if not scheduler:
        return LocalPool(size)
    try:
        with extra("dask"):
            from opcheck.runner.cluster import ClusterPool
    except Unavailable as error:
        raise UsageError(f"--scheduler: {error}") from None
    return ClusterPool(scheduler, size)
