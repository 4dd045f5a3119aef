"""Turns the calls that a torch model makes into case files."""
