"""The expressions of specs and cases: parsing and evaluating them."""
