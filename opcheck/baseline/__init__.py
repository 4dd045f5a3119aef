"""The baseline, and the gate that sets the exit status."""
