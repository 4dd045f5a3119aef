# An op that rearranges one tensor. The wide range makes misplaced integers differ.
extends: movement_sizes
inputs:
  x: {shape: [...], uniform: [-100, 100]}
