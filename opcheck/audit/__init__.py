"""`opcheck audit`: mutation testing of an op's cases."""
