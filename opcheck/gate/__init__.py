"""The baseline and the exit status."""
