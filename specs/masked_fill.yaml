op: masked_fill
extends: indexing_fill
summary: Replaces the elements that a mask names by one value.
outputs:
  out: {shape: ["...broadcast(shape(x), masked)"]}
