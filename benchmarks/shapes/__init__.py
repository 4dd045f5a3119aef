"""Faults that show only on a code path which the shape of a call selects."""
