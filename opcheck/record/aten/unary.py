"""Functions of each element of one tensor."""

from opcheck.record.translation import same

same("abs", "neg", "sign", "ceil", "floor", "round", "trunc", "reciprocal", "sqrt", "rsqrt")
same("cos", "sin", "tan", "acos", "asin", "atan", "cosh", "sinh", "tanh", "acosh", "asinh", "atanh")
same("exp", "expm1", "log", "log1p", "log2", "log10", "erf", "sigmoid")
same("relu", "relu_", "leaky_relu", "elu", "hardtanh", "softplus")
same("isinf", "isnan", "logical_not", "bitwise_not")
same("sgn", op="sign")
