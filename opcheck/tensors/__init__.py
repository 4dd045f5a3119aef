"""Ragged tensors, their LoD, and dtypes."""
