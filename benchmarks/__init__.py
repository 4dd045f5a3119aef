"""Measurements of opcheck beside its peers. See docs/benchmarks.md."""
