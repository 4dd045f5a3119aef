"""Keeps one case for each distinct call, and counts the calls that have none."""

import threading
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from opcheck.cases.case import Case
from opcheck.cases.limits import MAX_ELEMENTS
from opcheck.record.coverage import Coverage
from opcheck.record.entry import Entry, EntryWriter
from opcheck.record.overloads import UNINITIALISED, computes, name_of, tensors_in, translate
from opcheck.record.signature import Signature, dtype_name, memory_of, signature_of, tensor_of
from opcheck.record.translation import Call, NotCovered, require
from opcheck.tensors.dtypes import CARRIERS
from opcheck.tensors.keys import flatten

_SCALARS = 4  # cases for one line of code whose calls differ only in a float, as a step size does
_LOOKS = (2, 3, 4, 16, 64)  # the occurrences of a call whose values may replace those of the first
_REASONS = 3
_PLAIN = (Tensor, torch.nn.Parameter)


@dataclass
class DistinctCall:
    entry: Entry
    count: int = 0
    is_needed: bool = False  # a view's case is, only if its backward pass computes


@dataclass
class Part:
    """One call of an op, of the one or more that a call of torch stands for."""

    call: Call
    signature: Signature
    distinct: DistinctCall


@dataclass
class Observed:
    """A call of torch that is about to run."""

    name: str
    parts: list[Part] = field(default_factory=list)
    refusal: NotCovered | None = None


class Recorder:
    def __init__(self, staging: Path, values: bool) -> None:
        self.staging = staging
        self._writer = EntryWriter(staging, values, self._is_unset)
        self._distinct: dict[str, DistinctCall | NotCovered] = {}
        self._by_line: dict[Hashable, list[DistinctCall]] = defaultdict(list)
        self._unset: set[int] = set()  # the memory that `empty` gave, and nothing has written yet
        self._written: Tensor | None = None
        self._covered = self._other_scalars = 0
        self._missing: Counter[str] = Counter()
        self._reasons: dict[str, dict[str, None]] = defaultdict(dict)
        self._split: dict[str, dict[str, None]] = defaultdict(dict)
        self._lock = threading.RLock()  # each GPU has a thread for its backward pass

    def counts(self, func: Any) -> bool:
        return computes(func)

    @contextmanager
    def _unseen(self) -> Iterator[None]:
        """Neither autograd nor another mode may see what the recorder itself computes."""
        hidden = torch._C._DisableTorchDispatch(), torch._C.DisableTorchFunction()
        with self._lock, hidden[0], hidden[1], torch._C._DisableAutocast(), torch.no_grad():
            yield

    def before(
        self, func: Any, args: Sequence[Any], kwargs: Mapping[str, Any], line: Hashable
    ) -> Observed:
        """Looks at the arguments, which the call may overwrite. `line` is where it was made."""
        observed, has_grad = Observed(name_of(func)), torch.is_grad_enabled()
        with self._unseen():
            seen = tensors_in(args, kwargs)
            self._written = seen[0] if seen and observed.name.endswith("_") else None
            try:
                for tensor in seen:
                    _require_plain(tensor)
                requiring = [each for each in seen if each.requires_grad and has_grad]
                for call in translate(func, args, kwargs):
                    signature = signature_of(call, requiring, seen)
                    observed.parts.append(Part(call, signature, self._find(signature, line)))
            except NotCovered as refusal:
                observed.refusal = refusal
            except Exception as error:  # the model must run on, whatever goes wrong here
                observed.refusal = NotCovered(_failure(error))
            self._written = None
        return observed

    def _find(self, signature: Signature, line: Hashable) -> DistinctCall:
        found = self._distinct.get(signature.key)
        if found is None:
            alike = self._by_line[line, signature.key_without_scalars]
            if len(alike) >= _SCALARS:
                self._other_scalars += 1
                return alike[-1]
            try:
                alike.append(found := DistinctCall(self._writer.write(signature)))
            except NotCovered as refusal:
                found = NotCovered(str(refusal))  # without the frames, which hold tensors
            self._distinct[signature.key] = found
        elif isinstance(found, DistinctCall) and found.count + 1 in _LOOKS:
            with suppress(NotCovered):
                if (entry := self._writer.write(signature)).variety > found.entry.variety:
                    found.entry = entry
        if isinstance(found, NotCovered):
            raise NotCovered(str(found))
        return found

    def after(self, observed: Observed, result: Any, counts: bool) -> DistinctCall | None:
        """Returns the case that checks the call's backward pass too, if there is one."""
        with self._unseen():
            refusal = observed.refusal or _misfit(observed.parts, result)
            for part in () if refusal else observed.parts:
                part.distinct.count += 1
                part.distinct.is_needed |= counts
            if not refusal and any(part.distinct.entry.is_smaller for part in observed.parts):
                text = f"a tensor has over {MAX_ELEMENTS:,} elements, so its case is smaller"
                refusal = NotCovered(text)
            if counts and refusal:
                self._missing[name := refusal.counted_as or observed.name] += 1
                _note(self._reasons[name], refusal)
            elif counts and observed.parts:
                self._covered += 1
        if refusal or len(observed.parts) != 1 or not observed.parts[0].signature.has_all_gradients:
            return None
        return observed.parts[0].distinct

    def count_backward(self, forward: DistinctCall) -> None:
        with self._lock:
            forward.is_needed = True
            self._covered += 1

    def count_split(self, observed: Observed) -> None:
        assert observed.refusal
        _note(self._split[observed.name], observed.refusal)

    def note_memory(self, func: Any, args: Sequence[Any], result: Any) -> None:
        """What `empty` leaves in memory is not the model's, and may be anyone's data."""
        if type(result) not in _PLAIN or not torch._C._has_storage(result):
            return
        if name_of(func) in UNINITIALISED:
            self._unset.add(memory_of(result))
        elif computes(func) and self._unset and not (args and _is_part_of(result, args[0])):
            self._unset.discard(memory_of(result))

    def _is_unset(self, tensor: Tensor) -> bool:
        is_written = self._written is not None and memory_of(tensor) == memory_of(self._written)
        return is_written and memory_of(tensor) in self._unset

    def entries(self) -> dict[str, list[dict[str, Any]]]:
        """The cases of each op, by name."""
        found = defaultdict(list)
        for each in self._distinct.values():
            if isinstance(each, DistinctCall) and each.is_needed:
                written = each.entry.written
                case = {"name": written["name"], "calls": each.count} | written
                found[each.entry.case.spec.op].append(case)
        return {op: sorted(found[op], key=lambda case: case["name"]) for op in sorted(found)}

    def fill(self, coverage: Coverage) -> None:
        coverage.calls, coverage.covered = self._covered + self._missing.total(), self._covered
        coverage.missing = dict(self._missing.most_common())
        coverage.reasons = {name: list(self._reasons[name]) for name in coverage.missing}
        coverage.split = {name: list(reasons) for name, reasons in self._split.items()}
        coverage.other_scalars = self._other_scalars
        coverage.cases = {op: len(cases) for op, cases in self.entries().items()}


def _note(reasons: dict[str, None], refusal: NotCovered) -> None:
    if len(reasons) < _REASONS:
        reasons[str(refusal)] = None


def _failure(error: Exception) -> str:
    first_line = str(error).partition("\n")[0][:200]
    return f"opcheck failed to describe it: {type(error).__name__}: {first_line}"


def _is_part_of(result: Tensor, first: Any) -> bool:
    """Whether the call wrote into a part of some memory, whose rest is as it was."""
    return result is first and result._is_view()


def _require_plain(tensor: Tensor) -> None:
    is_subclass = torch._C._dispatch_keys(tensor).has(torch._C.DispatchKey.Python)
    require(not is_subclass, f"it has a {type(tensor).__name__}")
    is_dense = tensor.layout == torch.strided and not tensor.is_nested and not tensor.is_quantized
    require(is_dense, "it has a sparse, nested or quantised tensor")
    require(not tensor.is_complex(), "it has a complex tensor")


def outputs_of(call: Call, case: Case, result: Any) -> dict[str, Any]:
    """What torch gave for each output of the case, by key, as far as it gave one."""
    if call.grad is not None:  # the result holds gradients
        return {}
    spec, given = case.spec, call.outputs_of(result)
    if not isinstance(given, Mapping):
        names = [name for name, each in spec.outputs.items() if not each.updates]
        is_one = not isinstance(given, tuple | list) or (names and spec.outputs[names[0]].count)
        given = dict(zip(names, [given] if is_one else given, strict=False))
    updated = {name: tensor_of(call.arguments.get(target)) for name, target in spec.updates}
    found = flatten({**updated, **given}).items()
    return {key: each for key, each in found if key in case.constraints and each is not None}


def _misfit(parts: Sequence[Part], result: Any) -> NotCovered | None:
    """`out=`, an in-place form or type promotion may give a dtype that the case does not check."""
    try:
        for part in parts:
            case = part.distinct.entry.case
            for key, tensor in outputs_of(part.call, case, result).items():
                if isinstance(tensor, Tensor):
                    got, wanted = dtype_name(tensor.dtype), case.output_dtype(key, case.dtypes[0])
                    if got != CARRIERS.get(wanted, wanted):
                        return NotCovered(f"it gives {got} where {case.spec.op} gives {wanted}")
    except Exception as error:
        return NotCovered(_failure(error))
    return None
