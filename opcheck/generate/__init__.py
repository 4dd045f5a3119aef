"""What is generated rather than written: input values and edge cases."""
