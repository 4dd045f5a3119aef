"""Calls as files, for runners that are not Python: `export`, `verify` and `-b exec:COMMAND`."""
