"""Expected outputs, numeric gradients and allowances."""
