"""How an ONNX node is written as a call of an op.

Each function takes the node's inputs in order and its attributes by name, with ONNX's defaults.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np


class NoSuchCall(Exception):
    """The node means something that torch's op, and so ours, does not."""


@dataclass
class Call:
    op: str
    arguments: dict
    # From the node's outputs to the op's, in order.
    outputs_of: Callable = field(default=lambda *outputs: outputs)


def call(op, /, **arguments):
    return Call(op, {name: value for name, value in arguments.items() if value is not None})


def require(condition, reason):
    if not condition:
        raise NoSuchCall(reason)


def ints(values):
    return None if values is None else [int(each) for each in values]


def binary(op):
    def node(*operands):
        require(len(operands) == 2, "it has not two operands")
        return call(op, x=operands[0], y=operands[1])

    return node


def div(x, y):
    return call("div", x=x, y=y, rounding_mode=None if x.dtype.kind == "f" else "trunc")


def power(x, y):
    require(x.dtype.kind == "f" or y.dtype.kind != "f", "its result keeps the dtype of the base")
    return call("pow", x=x, y=y)


def clip(x, low=None, high=None):
    require(low is not None or high is not None, "it has no bound")
    return call("clamp", x=x, min=low, max=high)


def isinf(x, detect_negative=1, detect_positive=1):
    require(detect_negative and detect_positive, "it looks at one sign")
    return call("isinf", x=x)


def reduction(op, **more):
    def node(x, given=None, axes=None, keepdims=1, noop_with_empty_axes=0):
        listed = ints(axes if given is None else given)
        require(listed or not noop_with_empty_axes, "it reduces nothing")
        if op in ("prod", "logsumexp"):
            require(len(listed or ()) == 1, "it has not one axis")
            return call(op, x=x, axis=listed[0], keepdims=bool(keepdims))
        is_empty = any(x.shape[axis] == 0 for axis in listed or range(x.ndim))
        require(not is_empty or op not in ("amax", "amin"), "it takes the extreme of nothing")
        return call(op, x=x, axes=listed or None, keepdims=bool(keepdims), **more)

    return node


def position(op):
    def node(x, axis=0, keepdims=1, select_last_index=0):
        require(not select_last_index, "the last of a tie wins")
        return call(op, x=x, axis=axis, keepdims=bool(keepdims))

    return node


def cumsum(x, axis, exclusive=0, reverse=0):
    require(not exclusive and not reverse, "it is exclusive or reversed")
    return call("cumsum", x=x, axis=int(axis))


def topk(x, k, axis=-1, largest=1, sorted=1):
    options = {"largest": bool(largest), "sorted": bool(sorted)}
    return call("topk_along_axis", x=x, k=int(k[0]), axis=axis, **options)


def gather(x, indices, axis=0):
    if indices.ndim == 1 and indices.min() >= 0:
        return call("index_select", x=x, index=indices, axis=axis)
    return call("index", x=x, indices=[indices], axes=[axis % x.ndim])


def gather_nd(x, indices, batch_dims=0):
    require(not batch_dims, "it has batch axes")
    return call("index", x=x, indices=list(np.moveaxis(indices, -1, 0)))


def scatter(x, index, src, axis=0, reduction="none"):
    arguments = {"x": x, "index": index % x.shape[axis], "src": src, "axis": axis}
    if reduction in ("none", "add"):
        return call("scatter" if reduction == "none" else "scatter_add", **arguments)
    reduce = {"mul": "prod", "max": "amax", "min": "amin"}[reduction]
    return call("scatter_reduce", **arguments, reduce=reduce)


def scatter_nd(x, indices, values, reduction="none"):
    require(reduction in ("none", "add"), "it reduces other than by adding")
    listed = list(np.moveaxis(indices, -1, 0))
    return call("index_put", x=x, indices=listed, values=values, accumulate=reduction == "add")


def compress(x, mask, axis=None):
    require(axis is not None and len(mask) == x.shape[axis], "its mask is not a whole axis")
    return call("index", x=x, indices=[mask], axes=[axis % x.ndim])


def slice_(x, starts, ends, axes=(0,), steps=(1,)):
    require(len(starts) == 1 and steps[0] > 0, "it has several axes, or goes backwards")
    bounds = {"start": int(starts[0]), "end": int(ends[0]), "step": int(steps[0])}
    return call("slice", x=x, axis=int(axes[0]), **bounds)


def split(x, sizes=None, axis=0, num_outputs=None):
    require(sizes is not None or num_outputs, "only its outputs tell the sizes")
    if sizes is None:
        step = -(-x.shape[axis] // num_outputs)
        sizes = np.diff([*range(0, x.shape[axis], step), x.shape[axis]])
    arguments = {"x": x, "split_sizes": ints(sizes), "axis": axis}
    return Call("split_with_sizes", arguments, lambda *outputs: [list(outputs)])


def reshape(x, shape, allowzero=0):
    size = [x.shape[n] if each == 0 and not allowzero else each for n, each in enumerate(shape)]
    return call("view", x=x, size=ints(size))


def unsqueeze(x, given=None, axes=None):
    listed = axes if given is None else given
    require(len(listed) == 1, "it has several axes")
    return call("unsqueeze", x=x, axis=int(listed[0]))


def pad(x, pads, value=None, axes=None, mode="constant"):
    pairs = np.zeros((x.ndim, 2), int)
    pairs[slice(None) if axes is None else axes] = pads.reshape(2, -1).T
    widths = ints(pairs[::-1].ravel())
    if mode == "constant":
        return call("constant_pad_nd", x=x, pad=widths, value=0 if value is None else value.item())
    require(mode != "wrap" and not pairs[:2].any(), "it wraps, or pads a batch or channel axis")
    op = f"{'reflection' if mode == 'reflect' else 'replication'}_pad{x.ndim - 2}d"
    return call(op, x=x, padding=widths[:-4])


def gemm(a, b, c=None, alpha=1.0, beta=1.0, **transposed):
    a, b = a.T if transposed.get("transA") else a, b.T if transposed.get("transB") else b
    if c is None:
        return call("linear", x=a, weight=b.T)
    return call("addmm", x=c, mat1=a, mat2=b, alpha=alpha, beta=beta)


def window(x, auto_pad="NOTSET", pads=None, strides=None, dilations=None):
    rank = x.ndim - 2
    pads = pads or [0] * 2 * rank
    require(auto_pad == "NOTSET" and pads[:rank] == pads[rank:], "its padding is one-sided")
    return {"stride": strides or [1] * rank, "padding": pads[:rank], "dilation": dilations}


def conv(x, weight, bias=None, group=1, kernel_shape=None, **geometry):
    arguments = {"x": x, "weight": weight, "bias": bias, "groups": group}
    return call(f"conv{x.ndim - 2}d", **arguments, **window(x, **geometry))


def conv_transpose(x, weight, bias=None, group=1, output_padding=None, **geometry):
    require("output_shape" not in geometry, "it names the shape of its output")
    arguments = {"x": x, "weight": weight, "bias": bias, "groups": group}
    arguments |= window(x, **geometry) | {"output_padding": output_padding}
    return call(f"conv_transpose{x.ndim - 2}d", **arguments)


def pool(kind, x, kernel_shape, ceil_mode, geometry, **more):
    sizes = window(x, **geometry)
    is_narrow = all(2 * p <= k for p, k in zip(sizes["padding"], kernel_shape, strict=True))
    require(is_narrow, "its padding is over half of the window")
    arguments = {"x": x, "kernel": kernel_shape, "ceil_mode": bool(ceil_mode)}
    return call(f"{kind}_pool{x.ndim - 2}d", **arguments, **sizes, **more)


def max_pool(x, kernel_shape, ceil_mode=0, storage_order=0, **geometry):
    require(x.dtype.kind == "f", "it pools integers")
    return pool("max", x, kernel_shape, ceil_mode, geometry)


def average_pool(x, kernel_shape, ceil_mode=0, count_include_pad=0, **geometry):
    require("dilations" not in geometry, "it is dilated")
    counted = bool(count_include_pad)
    return pool("avg", x, kernel_shape, ceil_mode, geometry, count_include_pad=counted)


def batch_norm(x, weight, bias, mean, var, epsilon=1e-5, momentum=0.9, training_mode=0):
    statistics = {"running_mean": mean, "running_var": var, "momentum": 1 - momentum}
    arguments = {"x": x, "weight": weight, "bias": bias, "eps": epsilon, **statistics}
    # ONNX's running variance is biased, and torch's is not.
    return Call("batch_norm", arguments | {"training": bool(training_mode)}, lambda *y: y[:2])


def layer_norm(x, weight, bias=None, axis=-1, epsilon=1e-5):
    rank = x.ndim - axis % x.ndim
    return call("layer_norm", x=x, weight=weight, bias=bias, eps=epsilon, normalized_rank=rank)


def group_norm(x, weight, bias, num_groups=None, epsilon=1e-5):
    groups = num_groups or x.shape[1]
    return call("group_norm", x=x, weight=weight, bias=bias, groups=groups, eps=epsilon)


def loss(op, name):
    def node(x, target, weight=None, ignore_index=-100, reduction="mean"):
        rows = np.moveaxis(x, 1, -1).reshape(-1, x.shape[1])
        arguments = {name: rows, "target": target.ravel(), "weight": weight}
        found = call(op, **arguments, ignore_index=ignore_index, reduction=reduction)
        found.outputs_of = lambda out, *_: [out.ravel() if reduction == "none" else out]
        return found

    return node


def grid_sample(x, grid, mode="linear", padding_mode="zeros", align_corners=0):
    require(x.ndim == 4, "it has three dimensions")
    mode = {"linear": "bilinear", "cubic": "bicubic"}.get(mode, mode)
    options = {"padding_mode": padding_mode, "align_corners": bool(align_corners)}
    return call("grid_sampler_2d", x=x, grid=grid, interpolation_mode=mode, **options)


def resize(x, roi=None, scales=None, sizes=None, mode="nearest", **options):
    coordinates = options.pop("coordinate_transformation_mode", "half_pixel")
    rounding = options.pop("nearest_mode", "round_prefer_floor")
    require(not options and mode != "cubic", "it is cubic, antialiased or along chosen axes")
    if sizes is None:
        sizes = np.floor(scales * x.shape)
        arguments = {"scales_h": float(scales[2]), "scales_w": float(scales[3])}
    else:
        arguments = {}
    arguments |= {"x": x, "output_size": ints(sizes[2:])}
    if mode == "nearest":
        # Where each element is only repeated, ONNX's default picks the same ones as torch.
        rules = [("asymmetric", "floor")]
        rules += (
            [] if np.remainder(sizes, x.shape).any() else [("half_pixel", "round_prefer_floor")]
        )
        require((coordinates, rounding) in rules, "it has another rule for the nearest element")
        return call("upsample_nearest2d", **arguments)
    aligned = coordinates == "align_corners"
    require(aligned or coordinates.endswith("half_pixel"), f"it maps by {coordinates}")
    return call("upsample_bilinear2d", **arguments, align_corners=aligned)


def col2im(x, image, block, **geometry):
    require(len(image) == 2, "it has three dimensions")
    sizes = window(x[None], **geometry)
    return call("col2im", x=x, output_size=ints(image), kernel=ints(block), **sizes)


_UNARY = "Abs Acos Acosh Asin Asinh Atan Atanh Ceil Cos Cosh Erf Exp Floor IsNaN Log Neg Reciprocal"
_UNARY += " Relu Round Sigmoid Sign Sin Sinh Softplus Sqrt Tan Tanh"
_RENAMED_UNARY = {"Not": "logical_not", "BitwiseNot": "bitwise_not", "Identity": "clone"}
_BINARY = {
    **{name: name.lower() for name in ("Add", "Sub", "Mul")},
    **{name: f"logical_{name.lower()}" for name in ("And", "Or", "Xor")},
    **{f"Bitwise{name}": f"bitwise_{name.lower()}" for name in ("And", "Or", "Xor")},
    "Equal": "eq",
    "Less": "lt",
    "LessOrEqual": "le",
    "Greater": "gt",
    "GreaterOrEqual": "ge",
    "Max": "maximum",
    "Min": "minimum",
}
NODES: dict[str, Callable[..., Call]] = {
    **{name: lambda x, op=name.lower(): call(op, x=x) for name in _UNARY.split()},  # noqa: B008
    **{name: lambda x, op=op: call(op, x=x) for name, op in _RENAMED_UNARY.items()},
    **{name: binary(op) for name, op in _BINARY.items()},
    "ArgMax": position("argmax"),
    "ArgMin": position("argmin"),
    "AveragePool": average_pool,
    "BatchNormalization": batch_norm,
    "BitShift": lambda x, y, direction: call(f"bitwise_{direction.lower()}_shift", x=x, y=y),
    "Clip": clip,
    "Col2Im": col2im,
    "Compress": compress,
    "Concat": lambda *xs, axis: call("cat", xs=list(xs), axis=axis),
    "Conv": conv,
    "ConvTranspose": conv_transpose,
    "CumSum": cumsum,
    "Div": div,
    "Elu": lambda x, alpha=1.0: call("elu", x=x, alpha=alpha),
    "Expand": lambda x, to: call("expand", x=x, size=ints(np.broadcast_shapes(x.shape, to))),
    "Gather": gather,
    "GatherElements": lambda x, at, axis=0: call(
        "gather", x=x, index=at % x.shape[axis], axis=axis
    ),
    "GatherND": gather_nd,
    "Gelu": lambda x, approximate="none": call("gelu", x=x, approximate=approximate == "tanh"),
    "Gemm": gemm,
    "GlobalAveragePool": lambda x: call("adaptive_avg_pool2d", x=x, output_size=[1, 1]),
    "GlobalMaxPool": lambda x: call("adaptive_max_pool2d", x=x, output_size=[1, 1]),
    "GridSample": grid_sample,
    "GroupNormalization": group_norm,
    "InstanceNormalization": group_norm,
    "IsInf": isinf,
    "LayerNormalization": layer_norm,
    "LeakyRelu": lambda x, alpha=0.01: call("leaky_relu", x=x, negative_slope=alpha),
    "LogSoftmax": lambda x, axis=-1: call("log_softmax", x=x, axis=axis),
    "MatMul": lambda a, b: call("matmul", a=a, b=b),
    "MaxPool": max_pool,
    "Mod": lambda x, y, fmod=0: call("fmod" if fmod else "remainder", x=x, y=y),
    "NegativeLogLikelihoodLoss": loss("nll_loss", "x"),
    "NonZero": lambda x: Call("nonzero", {"x": x}, lambda out: [out.T]),
    "Pad": pad,
    "Pow": power,
    "ReduceL1": reduction("linalg_vector_norm", ord=1),
    "ReduceL2": reduction("linalg_vector_norm", ord=2),
    "ReduceLogSumExp": reduction("logsumexp"),
    "ReduceMax": reduction("amax"),
    "ReduceMean": reduction("mean"),
    "ReduceMin": reduction("amin"),
    "ReduceProd": reduction("prod"),
    "ReduceSum": reduction("sum"),
    "Reshape": reshape,
    "Resize": resize,
    "ScatterElements": scatter,
    "ScatterND": scatter_nd,
    "Slice": slice_,
    "Softmax": lambda x, axis=-1: call("softmax", x=x, axis=axis),
    "SoftmaxCrossEntropyLoss": loss("cross_entropy", "logits"),
    "Split": split,
    "Squeeze": lambda x, axes: call("squeeze", x=x, axes=ints(axes)),
    "Tile": lambda x, repeats: call("repeat", x=x, repeats=ints(repeats)),
    "TopK": topk,
    "Transpose": lambda x, perm=None: call("permute", x=x, axes=perm or [*range(x.ndim)][::-1]),
    "Trilu": lambda x, k=0, upper=1: call("triu" if upper else "tril", x=x, diagonal=int(k)),
    "Unsqueeze": unsqueeze,
    "Where": lambda condition, x, y: call("where", condition=condition, x=x, y=y),
}
