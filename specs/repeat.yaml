op: repeat
extends: movement
summary: Tiles a tensor.
meaning: |
  out holds repeats[n] whole copies of x along axis n. If `repeats` is longer than
  the rank of x, x gets axes of size 1 in front.
reference: opcheck.reference.movement:repeat
dims:
  ...: {default: [3, 4, 5], rank: [0, 3], model: [[72, 256], [300, 512]]}
attrs:
  repeats: {type: ints, default: [1, 2, 2], range: [1, 3], edges: [[3], [2, 1, 3, 1]]}
outputs:
  out: {shape: ["...repeats[:len(repeats) - rank(x)]", "...repeats[len(repeats) - rank(x):] * shape(x)"]}
where: ["len(repeats) >= rank(x) and repeats >= 0"]
