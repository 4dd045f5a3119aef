"""What each bundled op means, in plain NumPy."""
