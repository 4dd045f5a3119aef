"""The way in from Python: `check` and `compare`, which run in the caller's own process."""
