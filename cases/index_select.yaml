op: index_select
extends: [indexing_axis, indexing_repeats]
