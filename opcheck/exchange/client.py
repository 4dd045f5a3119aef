"""Turns the calls of one case into requests to a runner, and its answers into replies."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import count, takewhile

import numpy as np

from opcheck.cases.case import Case
from opcheck.errors import unknown
from opcheck.exchange.reply import OUTPUTS, SPARE_BYTES, BadReply, RunnerReply
from opcheck.exchange.request import GRAD, CallRequest, asked, backward_request, forward_request
from opcheck.exchange.tensor_files import offsets_name, stored_name
from opcheck.interface.calls import Call, CallFailed, Description, Failure, Reply
from opcheck.interface.options import COMPUTE
from opcheck.tensors.dtypes import name_of, uncarried
from opcheck.tensors.ragged import Array, Ragged, Tensor, values_of

# Takes a request, and the most bytes that its reply may have. Raises BadReply or CallFailed.
Ask = Callable[[CallRequest, int], RunnerReply]


class NotExported(Exception):
    """A check wants a call that the export does not hold."""


class ComputeDeclared(Exception):
    """The first reply names the precision of the runner's products, so the checks start again."""


class CaseClient:
    """A BackendClient for one case in one dtype.

    A check may pass over a call that fails, since a kernel may refuse values of opcheck's own
    making. A broken reply is no refusal, so it is also kept in `violations`.
    """

    def __init__(self, description: Description, case: Case, dtype: str, ask: Ask) -> None:
        self.description = description
        self.violations: list[CallFailed] = []
        self._case, self._dtype, self._ask = case, dtype, ask
        self.compute: str | None = None
        self._device, self._most_bytes = "", 0
        self._held: RunnerReply | None = None  # across that new start
        self._first: tuple[str, dict[str, Tensor]] | None = None  # its digest and its outputs
        self._backwards: set[str] = set()
        self._forms: dict[str, str] = {}  # the dtype and shape of each tensor when it first came

    @property
    def has_outputs(self) -> bool:
        return self._first is not None

    def known_fault(self, failure: Failure) -> str:
        return ""

    def call(self, call: Call) -> Reply:
        """A backward request gives no outputs, so a call with gradients may take two requests."""
        if call.raw:
            raise CallFailed("unsupported", "a runner is never handed a bare NumPy array")
        self._most_bytes = self._most_bytes or _most_bytes(call)
        forward = forward_request(self._case, self._dtype, call)
        if call.cotangents is None:
            return Reply(self._outputs(call, forward), device=self._device)
        backward = backward_request(self._case, self._dtype, call)
        is_repeated = backward.digest in self._backwards
        self._backwards.add(backward.digest)
        if self._first and self._first[0] == forward.digest and not is_repeated:
            outputs = self._first[1]
        else:
            outputs = self._outputs(call, forward)
        # A runner may also return what was not asked for, as a vjp may.
        arrays = self.arrays(backward)
        grads = {key: arrays[GRAD + stored_name(key)] for key in asked(call)}
        return Reply(dict(outputs), grads, device=self._device)

    def _outputs(self, call: Call, request: CallRequest) -> dict[str, Tensor]:
        arrays, outputs = self.arrays(request), dict[str, Tensor]()
        for key in call.outputs:
            name = stored_name(key)
            names = takewhile(arrays.__contains__, (offsets_name(name, n) for n in count()))
            values, levels = arrays.pop(name), [arrays.pop(each) for each in names]
            if any(level.ndim != 1 or level.dtype.kind not in "iu" for level in levels):
                raise self._violation(f"the offsets of {name} must be vectors of integers")
            offsets = [level.astype(np.int64) for level in levels]
            outputs[key] = Ragged(values, offsets) if offsets else values
        if arrays:
            raise self._violation(
                f"{OUTPUTS} holds {_some(list(arrays))}, which the op does not have"
            )
        self._first = self._first or (request.digest, outputs)
        return outputs

    def arrays(self, request: CallRequest) -> dict[str, Array]:
        """Those of the reply, which has every one that was asked for. Raises CallFailed."""
        try:
            answer, self._held = self._held or self._ask(request, self._most_bytes), None
        except BadReply as error:
            raise self._violation(str(error), "error") from None
        except NotExported as error:
            raise self._violation(str(error), "inconclusive") from None
        if answer.refusal == "unsupported":
            raise CallFailed("unsupported", answer.reason)
        if answer.refusal:
            # A runner has no exception classes, so its error stands for any that the case names.
            names = self._case.raises if isinstance(self._case.raises, tuple) else ()
            classes = ("Exception", *(name.rpartition(".")[2] for name in names))
            raise CallFailed("error", answer.reason, raised=classes)
        if not self.has_outputs:
            self._take_declarations(answer)
        arrays, wanted = dict(answer.arrays), request.header["outputs"]
        if missing := [name for name in wanted if name not in arrays]:
            found = _some(list(arrays)) or "no tensor"
            raise self._violation(f"{OUTPUTS} lacks {_some(missing)}; it holds {found}")
        for name, meta in wanted.items():
            try:
                arrays[name] = array = uncarried(arrays[name], meta["dtype"])
            except TypeError as error:
                raise self._violation(f"{name} {error}") from None
            form = f"{name_of(array.dtype)} {list(array.shape)}"
            if meta["shape"] is not None and (first := self._forms.setdefault(name, form)) != form:
                raise self._violation(
                    f"{name} is {form}, but was {first} in a call of the same sizes"
                )
        return arrays

    def _take_declarations(self, answer: RunnerReply) -> None:
        said = answer.metadata
        if (compute := said.get("compute")) not in (None, *COMPUTE):
            raise self._violation(
                f"in __metadata__: {unknown('compute', compute, COMPUTE)}", "error"
            )
        if compute != self.compute:
            self.compute, self._held = compute, answer
            raise ComputeDeclared
        is_deterministic = said.get("deterministic", "").lower() != "false"
        self.description = replace(self.description, deterministic=is_deterministic)
        # With the device, since a report must show what has widened an allowance.
        facts = [said.get("device", "")[:200], compute and f"(compute {compute})"]
        self._device = " ".join(filter(None, facts))

    def _violation(self, message: str, status: str = "fail") -> CallFailed:
        self.violations.append(CallFailed(status, message))
        return self.violations[-1]


def _most_bytes(call: Call) -> int:
    """Generous, so that a reply in a wrong dtype or shape is read, and reported as that."""
    elements = sum(values_of(tensor).size for tensor in call.inputs.values())
    for meta in filter(None, call.outputs.values()):
        elements += math.prod(meta.shape) + sum(level.size for level in meta.offsets)
    return SPARE_BYTES + 16 * elements


def _some(names: list[str]) -> str:
    return ", ".join(name[:80] for name in names[:8]) + ", ..." * (len(names) > 8)
