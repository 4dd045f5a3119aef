extends: reductions_axes
where:
  # No axis that it reduces is empty.
  - reduced(shape(x), axes, true) <= shape(x)
tolerance: {exact: true}
