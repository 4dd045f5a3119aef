"""Faults of training and serving kernels, planted in NumPy kernels that are otherwise correct."""
