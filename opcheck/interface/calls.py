"""What passes between a check and a backend: plain data, which crosses a process boundary."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from opcheck.tensors.dtypes import ANY_FLOAT
from opcheck.tensors.parameters import Parameters
from opcheck.tensors.ragged import Array, Tensor

COTANGENTS = "cotangents"  # in a declaration, all of them


@dataclass(frozen=True)
class KernelOptions:
    """What a kernel declares about itself."""

    compute: str | None = None  # the precision to which its products round their operands
    overwrites: tuple[str, ...] = ()  # inputs, or COTANGENTS, that may hold anything afterwards
    # Each output with the input, or each gradient with the cotangent, whose memory it takes.
    in_place: tuple[tuple[str, str], ...] = ()
    no_grad: tuple[str, ...] = ()  # inputs that it has no gradient for
    backward_once: bool = False  # a forward call can be differentiated only once
    mixed: bool = False  # it takes the cases in which a tensor is not of the dtype under test

    def __str__(self) -> str:
        said = {
            "compute": self.compute,
            "overwrites": ", ".join(self.overwrites),
            "in_place": ", ".join(f"{result} in {memory}" for result, memory in self.in_place),
            "no_grad": ", ".join(self.no_grad),
        }
        words = [f"{option} {value}" for option, value in said.items() if value]
        return "; ".join(words + ["backward_once"] * self.backward_once + ["mixed"] * self.mixed)


@dataclass(frozen=True)
class KernelInfo:
    op: str
    form: str
    dtypes: tuple[str, ...]
    parameters: Parameters
    has_gradient: bool
    selects_gradients: bool  # it can tell which gradients are asked for
    fills_buffers: bool  # forward or backward
    options: KernelOptions = KernelOptions()
    vjp_options: KernelOptions = KernelOptions()
    implied_dtypes: tuple[str, ...] = ()  # those of `dtypes` that are only for ops without floats

    def takes(self, dtype: str, of_op: Sequence[str]) -> bool:
        """Whether it runs in one of the dtypes that its op has."""
        has_floats = not ANY_FLOAT.keys().isdisjoint(of_op)
        return dtype in self.dtypes and not (has_floats and dtype in self.implied_dtypes)

    @property
    def no_grad(self) -> frozenset[str]:
        return frozenset(self.options.no_grad + self.vjp_options.no_grad)

    @property
    def declared(self) -> str:
        parts = [str(self.options), str(self.vjp_options) and f"vjp: {self.vjp_options}"]
        text = "; ".join(filter(None, parts))
        return text if not text or self.form == "default" else f"{self.form}: {text}"


@dataclass(frozen=True)
class Description:
    """What a backend says of itself, once it is set up."""

    name: str
    device: str = ""
    versions: dict[str, str] = field(default_factory=dict)
    kernels: tuple[KernelInfo, ...] = ()
    strided: bool = False
    deterministic: bool = True
    gpus: int = 0  # how many it could use
    faulty_ops: frozenset[str] = frozenset()  # those that it lists known faults for
    corrupting: frozenset[str] = frozenset()  # the known faults that damage the process
    unavailable: str = ""

    @property
    def declared(self) -> dict[str, str]:
        """What its kernels declare, in words, by op."""
        by_op: dict[str, list[str]] = {}
        for kernel in self.kernels:
            if kernel.declared:
                by_op.setdefault(kernel.op, []).append(kernel.declared)
        return {op: " | ".join(forms) for op, forms in by_op.items()}

    def kernels_of(self, op: str) -> list[KernelInfo]:
        return [kernel for kernel in self.kernels if kernel.op == op]


@dataclass(frozen=True)
class TensorMeta:
    """An output without its values: enough to allocate a buffer for it."""

    shape: tuple[int, ...]
    dtype: str
    offsets: tuple[Array, ...] = ()


@dataclass(frozen=True)
class Call:
    op: str
    form: str
    inputs: dict[str, Tensor]  # by key: `x`, `weights[0]`
    constants: dict[str, Any]  # attributes, and None for absent inputs
    outputs: dict[str, TensorMeta | None]
    cotangents: dict[str, Array] | None = None  # with them, gradients are asked for
    wrt: tuple[str, ...] = ()
    differentiable: tuple[str, ...] = ()  # every given input that has a gradient, asked for or not
    raw: frozenset[str] = frozenset()
    layouts: dict[str, Any] = field(default_factory=dict)  # by key, or "cotangent KEY"
    # The first call of a trial, and its first with gradients, are looked at closely: the reply says
    # which arguments changed, the backward pass runs twice, and the results are held, uncopied.
    is_first: bool = False
    show_held: bool = False  # afterwards, what the held results hold now
    updates: tuple[tuple[str, str], ...] = ()  # each output that the op writes into an input

    def but(self, **changes: Any) -> "Call":
        """Like `dataclasses.replace`, in a tenth of the time."""
        other = object.__new__(Call)
        vars(other).update(vars(self), **changes)
        return other


@dataclass
class Reply:
    outputs: dict[str, Tensor]
    grads: dict[str, Array] = field(default_factory=dict)
    grads_again: dict[str, Array] = field(default_factory=dict)
    held: list["Reply"] = field(default_factory=list)
    # Arguments that were altered without being declared, and where: by the forward call, and later.
    changed: dict[str, Array] = field(default_factory=dict)
    changed_by_backward: dict[str, Array] = field(default_factory=dict)
    unwritten: dict[str, Array] = field(default_factory=dict)  # buffers, and where poison is left
    overruns: list[str] = field(default_factory=list)
    device: str = ""


class CallFailed(Exception):
    """A call gave no result. `status` is the result that this makes."""

    def __init__(
        self, status: Any, message: str, log: str = "", raised: tuple[str, ...] = ()
    ) -> None:
        super().__init__(status, message, log, raised)
        self.status, self.message, self.log = status, message, log
        self.raised = raised  # the exception's classes, if the kernel itself raised it


@dataclass(frozen=True)
class Failure:
    """A failed check, as a backend's known faults see it."""

    call: Call
    dtype: str
    check: str
    status: str
    message: str


class BackendClient(Protocol):
    """A backend as the checks see it, in whatever process it runs."""

    @property
    def description(self) -> Description: ...

    def call(self, call: Call) -> Reply:
        """Raises CallFailed."""

    def known_fault(self, failure: Failure) -> Sequence[Any]:
        """The `Claim` of each known fault of the backend that applies to this failure."""
