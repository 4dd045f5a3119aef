op: var
extends: reductions_axes
summary: Variance over several axes, or all.
meaning: |2
      out = sum((x - mean(x))^2) / max(0, n - correction)

  n is the number of elements behind one result. Where the divisor is 0 the result
  is infinite, or NaN if the sum is 0 too. The formula mean(x^2) - mean(x)^2 is
  not accurate enough when the mean is large.

  With no axes it is over all of them. A negative axis counts from the end. With
  keepdims the axes stay, with size 1.
reference: opcheck.reference.reductions:var
attrs:
  correction: {type: float, default: 1, range: [0, 2], edges: [0, 1.5]}
explore_where:
  - prod(shape(x)) > correction * prod(reduced(shape(x), axes))
dtypes: [float64, float32, float16, bfloat16]
tolerance:
  # Of equal elements, the square of the rounding error of their mean is left.
  floor: (max(abs(x)) / 2048) ** 2
