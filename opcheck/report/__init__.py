"""The formats drawn from a report."""
