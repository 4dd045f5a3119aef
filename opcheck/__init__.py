"""A conformance runner for tensor operators."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from opcheck.api.check import check
    from opcheck.api.compare import compare
    from opcheck.api.report import ConformanceError, Report
    from opcheck.backends.torch.backend import TorchBackend
    from opcheck.errors import UsageError
    from opcheck.interface.backend import Backend, Unavailable, Unsupported
    from opcheck.record.session import record
    from opcheck.tensors.ragged import Ragged

__version__ = "0.2.0"
__all__ = [
    "Backend",
    "ConformanceError",
    "Ragged",
    "Report",
    "TorchBackend",
    "Unavailable",
    "Unsupported",
    "UsageError",
    "check",
    "compare",
    "record",
]

# Imported on first use, so that a NumPy backend never pays for torch.
_HOMES = {
    "Backend": "opcheck.interface.backend",
    "ConformanceError": "opcheck.api.report",
    "Ragged": "opcheck.tensors.ragged",
    "Report": "opcheck.api.report",
    "TorchBackend": "opcheck.backends.torch.backend",
    "Unavailable": "opcheck.interface.backend",
    "Unsupported": "opcheck.interface.backend",
    "UsageError": "opcheck.errors",
    "check": "opcheck.api.check",
    "compare": "opcheck.api.compare",
    "record": "opcheck.record.session",
}
# Python binds a subpackage to its name when it is first imported, which would hide the function.
import_module("opcheck.record")
globals().pop("record", None)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'opcheck' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    """So that a notebook completes these names."""
    return sorted({*globals(), *_HOMES})
