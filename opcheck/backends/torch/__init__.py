"""Backends whose kernels take torch tensors."""
