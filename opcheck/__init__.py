"""A conformance runner for tensor operators. These names are what a backend is written with."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from opcheck.backends.torch.backend import TorchBackend
    from opcheck.interface.backend import Backend, Unavailable, Unsupported
    from opcheck.tensors.ragged import Ragged

__version__ = "0.1.0"
__all__ = ["Backend", "Ragged", "TorchBackend", "Unavailable", "Unsupported"]

# Imported on first use, so that a NumPy backend never pays for torch.
_HOMES = {
    "Backend": "opcheck.interface.backend",
    "Ragged": "opcheck.tensors.ragged",
    "TorchBackend": "opcheck.backends.torch.backend",
    "Unavailable": "opcheck.interface.backend",
    "Unsupported": "opcheck.interface.backend",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'opcheck' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
