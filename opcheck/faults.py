"""What a known fault's function yields to say what the fault does. See docs/known-faults.md."""

from opcheck.interface.effects import AsIf, Corrected, Effects, Rounded, Workaround, Wrong

__all__ = ["AsIf", "Corrected", "Effects", "Rounded", "Workaround", "Wrong"]
