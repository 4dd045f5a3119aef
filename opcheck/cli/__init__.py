"""Commands that only parse and call."""
