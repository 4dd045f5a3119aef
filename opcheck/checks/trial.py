"""One kernel on one case in one dtype: the calls that several checks share."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from opcheck.backends.calls import Blank, Call, Callee, KernelInfo, Reply, Stopped
from opcheck.checks.judge import judge_gradients, judge_outputs
from opcheck.checks.verdict import Verdict
from opcheck.oracle.gradient_rules import Judgement, rule_for
from opcheck.oracle.gradients import Gradients
from opcheck.oracle.oracle import Oracle
from opcheck.tensors.dtypes import cast, same_bits, widen
from opcheck.tensors.keys import name_in
from opcheck.tensors.ragged import Array, Tensor, map_values, offsets_of, values_of, with_values


@dataclass
class Expectations:
    """What is expected of a case in one dtype, whichever backend is asked."""

    oracle: Oracle
    _varied: dict[Hashable, Gradients] = field(default_factory=dict)

    @cached_property
    def gradients(self) -> Gradients:
        return Gradients(self.oracle)

    def gradients_for(self, name: Hashable, cotangents: Mapping[str, Array]) -> Gradients:
        if name not in self._varied:
            self._varied[name] = Gradients(self.oracle, cotangents)
        return self._varied[name]


class Trial:
    def __init__(
        self, expectations: Expectations, callee: Callee, kernel: KernelInfo, tight: bool = False
    ) -> None:
        self.expectations, self.callee, self.kernel, self.tight = (
            expectations,
            callee,
            kernel,
            tight,
        )
        self.oracle, self.case = expectations.oracle, expectations.oracle.case
        self.reported: list[Stopped] = []
        self.device = ""
        self._replies: dict[str, Reply | Stopped] = {}

    @property
    def is_thorough(self) -> bool:
        """A written case varies each argument in turn. The many of a series take one each."""
        return not self.case.is_edge and self.case.answer is None

    def turn(self, purpose: str, count: int) -> int:
        """Which of several variations falls to this case and dtype."""
        return int(self.oracle.rng(purpose, self.oracle.dtype).random() * count)

    @cached_property
    def forward_call(self) -> Call:
        case = self.case
        return Call(
            case.spec.op,
            self.kernel.form,
            self.oracle.inputs,
            case.constants,
            dict(self._blanks()),
            differentiable=tuple(n for n in case.given if case.spec.inputs[n].has_gradient),
            raw=frozenset(key for key, slot in case.slots.items() if slot.raw),
        )

    def _blanks(self) -> Mapping[str, Blank | None]:
        oracle = self.oracle
        if not self.case.raises:
            return {
                key: Blank(values_of(tensor).shape, oracle.dtype_of(key), offsets_of(tensor))
                for key, tensor in oracle.outputs.items()
            }
        blanks: dict[str, Any] = dict.fromkeys(self.case.promises)
        for key, (promise, *_) in self.case.promises.items():
            if promise.shape is not None and None not in promise.shape:
                dtype = self.case.spec.outputs[name_in(key)].dtype or oracle.dtype
                blanks[key] = Blank(tuple(size or 0 for size in promise.shape), dtype)
        return blanks

    @cached_property
    def backward_call(self) -> Call:
        cotangents = self.expectations.gradients.cotangents
        return replace(self.forward_call, cotangents=cotangents, wrt=self.case.grad)

    def send(self, call: Call, **changes: Any) -> Reply:
        reply = self.callee.call(replace(call, **changes) if changes else call)
        self.device = reply.device
        return reply

    def _once(self, name: str, send: Callable[[], Reply]) -> Reply:
        if name not in self._replies:
            try:
                self._replies[name] = send()
            except Stopped as stopped:
                self._replies[name] = stopped
        if isinstance(reply := self._replies[name], Stopped):
            raise reply
        return reply

    @property
    def forward(self) -> Reply:
        """Raises Stopped, each time the same one."""
        return self._once("forward", lambda: self.send(self.forward_call, watch=True))

    @property
    def backward(self) -> Reply:
        return self._once("backward", lambda: self.send(self.backward_call, watch=True, twice=True))

    @property
    def has_gradients(self) -> bool:
        """Whether the case asks for any."""
        return bool(self.case.grad and self.oracle.floats)

    @property
    def fullest(self) -> tuple[Call, Reply]:
        """The plain call with gradients where the kernel gives them, else the one without."""
        forward = self.forward
        if self.has_gradients and self.kernel.has_gradient:
            try:
                return self.backward_call, self.backward
            except Stopped as stopped:
                if stopped.status not in ("unsupported", "fail") and stopped not in self.reported:
                    raise
        return self.forward_call, forward

    @cached_property
    def _rule(self) -> Callable[[Mapping[str, Array]], Judgement]:
        return rule_for(self.expectations.gradients, self._twin)

    def _twin(
        self, values: Mapping[str, Array], cotangents: Mapping[str, Array]
    ) -> Mapping[str, Array] | None:
        fixed = [each.dtype for each in self.case.spec.inputs.values() if each.is_float]
        if "float64" not in self.kernel.dtypes or any(fixed):
            return None
        wide, blanks = self.oracle.wide, self.forward_call.outputs
        try:
            grads = self.send(
                self.backward_call,
                inputs=wide | {key: with_values(wide[key], part) for key, part in values.items()},
                cotangents=dict(cotangents),
                outputs={
                    key: replace(blank, dtype="float64") if blank and key in cotangents else blank
                    for key, blank in blanks.items()
                },
            ).grads
        except Stopped as stopped:
            if stopped.status in ("crash", "timeout"):
                raise
            return None
        return grads if all(grads[key].shape == values[key].shape for key in values) else None

    def judge_outputs(self, outputs: Mapping[str, Tensor]) -> Verdict:
        return judge_outputs(self.oracle, outputs)

    def judge_gradients(
        self, grads: Mapping[str, Array], gradients: Gradients | None = None, tight: bool = False
    ) -> Verdict:
        """`gradients` is for other cotangents than the case's own."""
        rule = self._rule if gradients is None else rule_for(gradients, self._twin)
        return judge_gradients(gradients or self.expectations.gradients, rule, grads, tight)


def identical(a: Mapping[str, Tensor], b: Mapping[str, Tensor]) -> bool:
    """Whether every tensor of `a` is in `b`, bit for bit."""
    return all(
        same_bits(values_of(tensor), values_of(b[key]))
        and [*map(list, offsets_of(tensor))] == [*map(list, offsets_of(b[key]))]
        for key, tensor in a.items()
    )


def other_values(tensor: Tensor, factor: float = 0.75) -> Tensor:
    """Different floats that stay in most domains: the same ones, moved along and scaled."""

    def change(values: Array) -> Array:
        wide = widen(values)
        moved = np.roll(wide, 1) * factor if wide.any() else np.full(wide.shape, factor / 2)
        return cast(moved, values.dtype.name)

    return map_values(change, tensor)
