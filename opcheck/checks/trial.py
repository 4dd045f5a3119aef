"""One kernel on one case in one dtype: the calls that several checks share."""

import zlib
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Any, TypeVar

from opcheck.checks.compare import judge_outputs
from opcheck.checks.compare_gradients import GradientJudge
from opcheck.checks.expectations import Expectations
from opcheck.checks.float64_kernel import float64_attrs, in_float64, takes_float64
from opcheck.checks.verdict import Verdict
from opcheck.interface.calls import BackendClient, Call, CallFailed, KernelInfo, Reply, TensorMeta
from opcheck.interface.device_errors import DeviceFault
from opcheck.oracle.cached import cached_property
from opcheck.oracle.gradients import Gradients
from opcheck.oracle.proposals import Proposer
from opcheck.oracle.sliced_gradients import SlicedGradients
from opcheck.tensors.dtypes import DTYPES
from opcheck.tensors.ragged import Array, Tensor, offsets_of, values_of

T = TypeVar("T")

FLOAT64_IS_WRONG = "the kernel's own float64 gradient is wrong here; see it with --dtype float64"


class Trial:
    def __init__(
        self,
        expectations: Expectations,
        client: BackendClient,
        kernel: KernelInfo,
        tight: bool = False,
    ) -> None:
        self.client, self.kernel, self.tight = client, kernel, tight
        self.case, compute = expectations.oracle.case, kernel.options.compute
        self.wrt = tuple(name for name in self.case.grad if name not in kernel.no_grad)
        self.oracle = expectations.given(compute, self.wrt).oracle
        self.expectations = expectations.given(kernel.vjp_options.compute or compute, self.wrt)
        self.reported: list[CallFailed] = []
        self.device = ""
        self.last_call: Call | None = None
        self.history: list[tuple[Call, Reply]] = []  # the latest calls that gave a reply
        self._replies: dict[Hashable, Any] = {}

    def share(self, purpose: str, variations: list[T]) -> list[T]:
        """A lone case tries every variation. The cases and dtypes of a series take turns."""
        if not self.case.in_series or not variations:
            return variations
        start = zlib.crc32(f"{self.oracle.seed} {self.case.id} {purpose}".encode(errors="replace"))
        return [variations[(start + DTYPES.index(self.oracle.dtype)) % len(variations)]]

    @cached_property
    def forward_call(self) -> Call:
        case = self.case
        return Call(
            case.spec.op,
            self.kernel.form,
            self.oracle.inputs,
            case.constants_for(self.kernel.parameters),
            dict(self._metas()),
            differentiable=case.differentiable(self.oracle.dtype),
            updates=case.spec.updates,
            layouts=dict(case.layouts) if self.client.description.strided else {},
            raw=frozenset(key for key, info in case.input_infos.items() if info.raw),
        )

    def _metas(self) -> Mapping[str, TensorMeta | None]:
        oracle = self.oracle
        if not self.case.raises:
            return {
                key: TensorMeta(values_of(tensor).shape, oracle.dtype_of(key), offsets_of(tensor))
                for key, tensor in oracle.output_shapes.items()
            }
        metas: dict[str, Any] = dict.fromkeys(self.case.constraints)
        for key, (constraint, *_) in self.case.constraints.items():
            if constraint.shape is not None and None not in constraint.shape:
                dtype = self.case.output_dtype(key, oracle.dtype)
                metas[key] = TensorMeta(tuple(size or 0 for size in constraint.shape), dtype)
        return metas

    @cached_property
    def backward_call(self) -> Call:
        cotangents = self.expectations.gradients.cotangents
        return self.forward_call.but(cotangents=cotangents, wrt=self.wrt)

    def send(self, call: Call, **changes: Any) -> Reply:
        self.last_call = call.but(**changes) if changes else call
        reply = self.client.call(self.last_call)
        self.device = reply.device
        self.history = [*self.history[-3:], (self.last_call, reply)]
        return reply

    def attempt(self, call: Call, **changes: Any) -> Reply | None:
        """For values of opcheck's own making, which a kernel may refuse but must survive."""
        try:
            return self.send(call, **changes)
        except CallFailed as failed_call:
            if failed_call.status in ("crash", "timeout") or isinstance(failed_call, DeviceFault):
                raise
            return None

    def once(self, name: Hashable, send: Callable[[], T]) -> T:
        """Raises CallFailed, each time the same one."""
        if name not in self._replies:
            try:
                self._replies[name] = send()
            except CallFailed as failed_call:
                self._replies[name] = failed_call
        if isinstance(reply := self._replies[name], CallFailed):
            raise reply
        return reply

    @property
    def forward(self) -> Reply:
        return self.once("forward", lambda: self.send(self.forward_call, is_first=True))

    @property
    def backward(self) -> Reply:
        return self.once("backward", lambda: self.send(self.backward_call, is_first=True))

    @property
    def has_gradients(self) -> bool:
        """Whether the case asks for any."""
        return bool(self.wrt and self.oracle.float_keys)

    @property
    def fullest(self) -> tuple[Call, Reply]:
        """The plain call with gradients where the kernel gives them, else the one without."""
        forward = self.forward
        if self.has_gradients and self.kernel.has_gradient:
            try:
                return self.backward_call, self.backward
            except CallFailed as failed_call:
                if (
                    failed_call.status not in ("unsupported", "fail")
                    and failed_call not in self.reported
                ):
                    raise
        return self.forward_call, forward

    @cached_property
    def _proposers(self) -> list[Proposer]:
        proposers = list(self.expectations.proposers)
        if takes_float64(self.case, self.kernel.dtypes) and not self.expectations.oracle.compute:
            call, attrs = self.backward_call, float64_attrs(self.case)
            constants = {name: attrs.get(name, value) for name, value in call.constants.items()}
            propose = in_float64(call.but(constants=constants), self._unrecorded)
            proposers.insert(0, Proposer(propose, FLOAT64_IS_WRONG))
        return proposers

    def _unrecorded(self, call: Call) -> Reply | None:
        """A known fault is shown the call that failed, and not one that helped to judge it."""
        last_call, history = self.last_call, self.history
        reply = self.attempt(call)
        self.last_call, self.history = last_call, history
        return reply

    @cached_property
    def gradient_judge(self) -> GradientJudge:
        return GradientJudge(self.expectations.gradients, self._proposers)

    def judge_outputs(self, outputs: Mapping[str, Tensor], tight: bool = False) -> Verdict:
        judge = partial(judge_outputs, self.oracle, outputs, tight)
        return self.expectations.judged(("output", tight, self.oracle.compute), outputs, judge)

    def judge_gradients(
        self,
        grads: Mapping[str, Array],
        gradients: Gradients | SlicedGradients | None = None,
        tight: bool = False,
    ) -> Verdict:
        """`gradients` is for other cotangents than the case's own."""
        if gradients:
            return GradientJudge(gradients, self._proposers).judge(grads, tight)
        what = "grad", tight, self.client.description.name
        return self.expectations.judged(
            what, grads, lambda: self.gradient_judge.judge(grads, tight)
        )

    def is_at_kinks(self, call: Call) -> bool:
        kinks = self.expectations.gradients.kink_cotangents
        return kinks is not None and call.cotangents is kinks

    def judge_at_kinks(self, grads: Mapping[str, Array]) -> Verdict:
        return self.expectations.judged("kinks", grads, lambda: self.gradient_judge.at_kinks(grads))
