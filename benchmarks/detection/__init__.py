"""Which planted faults opcheck and its peers catch, and which correct kernels they reject."""
