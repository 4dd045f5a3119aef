"""One module per question. Each has `measure(tiny)`, which gives its figures."""
