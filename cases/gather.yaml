op: gather
extends: [indexing_elements, indexing_repeats]
