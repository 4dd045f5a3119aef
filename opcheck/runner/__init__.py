"""Plans a run and spreads it over processes."""
