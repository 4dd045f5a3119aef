op: masked_select
extends: indexing_wider_mask
