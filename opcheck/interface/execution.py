"""One call on a backend: lays out its arguments, runs the kernel and reads back the results."""

import copy
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from opcheck.errors import unknown
from opcheck.interface.backend import Backend, Registered
from opcheck.interface.calls import Call, CallFailed, Reply, TensorMeta
from opcheck.interface.memory import Buffer, differing, lay_out, view_of
from opcheck.interface.writes import Writes
from opcheck.tensors.dtypes import CARRIERS, carried, name_of, same_bits, uncarried
from opcheck.tensors.keys import flatten, name_in, nest
from opcheck.tensors.outputs import name_outputs
from opcheck.tensors.ragged import Array, Ragged, Tensor, values_of


class Execution:
    """`user_code` runs each call of the kernel, and turns what that raises into CallFailed."""

    def __init__(
        self, backend: Backend, call: Call, user_code: Callable[[Call, Callable[[], Any]], Any]
    ) -> None:
        self.backend, self.user_code, self.call = backend, user_code, call
        if call.raw and self.backend.takes_numpy:
            raise CallFailed("unsupported", "a bare NumPy array is this backend's own type")
        self.kernel = self.backend.kernels[call.op, call.form]
        self.vjp = self.backend.vjps.get((call.op, call.form))
        self.asked = [key for key in call.inputs if name_in(key) in call.wrt] if call.wrt else []
        self.writes = Writes.of(call, self.kernel.options, self.vjp.options if self.vjp else None)
        is_once = self.kernel.options.backward_once or (self.vjp and self.vjp.options.backward_once)
        self.passes = 2 if call.is_first and not is_once else 1
        self.tracked: dict[str, Any] = {}  # the inputs whose gradients autograd is asked for
        self.returned: dict[str, Any] = {}  # the outputs that autograd starts from
        self.buffers: dict[str, Buffer] = {}
        self.handed: list[tuple[str, Array, Any]] = []  # name, original, what the kernel got
        self.outputs: dict[str, Any] = {}
        self.grads: dict[str, Any] = {}

    def run(self) -> Reply:
        self.outputs = self._forward(self._inputs())
        reply = self.export()
        if self.call.is_first:
            reply.changed = dict(self._changes(self.writes.forward))
            # A vjp gets inputs of its own; autograd goes on with those that are still whole.
            spent = {*reply.changed, *self.writes.forward}
            self.handed = [each for each in self.handed if each[0] not in spent]
        if self.call.cotangents is not None:
            passes = self._by_vjp(self.vjp) if self.vjp else self._by_autograd()
            self.grads = next(passes)
            reply.grads = self._export_grads(self.grads)
            if self.call.is_first:
                reply.grads_again = self._export_grads(next(passes, {}))
                reply.changed_by_backward = dict(self._changes(self.writes.backward))
        for name, buffer in self.buffers.items():
            unwritten, overruns = buffer.inspect(name)
            reply.overruns += overruns
            reply.unwritten |= {name: unwritten} if unwritten.any() else {}
        self.handed.clear()  # the results may be held for long, but the arguments need not be
        return reply

    def _hand(self, name: str, array: Array, is_tracked: bool = False) -> Any:
        if not self.backend.takes_numpy and name_of(array.dtype) in CARRIERS:
            array = carried(array)
        if (layout := self.call.layouts.get(name)) is None:
            tensor = self.backend.wrap(array)
        else:
            view = view_of(array.shape, layout) if isinstance(layout, str) else layout
            is_written = name in self.writes.forward or name in self.writes.of_backward
            if view and is_written and view.may_overlap(array.shape):
                view = None  # elements that share their memory cannot each be written
            tensor = lay_out(self.backend, array, view)
        if is_tracked:
            tensor = self.tracked[name] = self.backend.track(tensor)
            tensor = self.backend.writable(tensor) if name in self.writes.forward else tensor
        self.handed.append((name, array, tensor))
        return tensor

    def _inputs(self) -> dict[str, Any]:
        inputs = {}
        for key, tensor in self.call.inputs.items():
            if key in self.call.raw:
                inputs[key] = copy.deepcopy(tensor)
                continue
            is_tracked = key in self.asked and not self.vjp
            if isinstance(tensor, Ragged):
                values = self._hand(key, tensor.values, is_tracked)
                offsets = [self._hand(f"{key}.offsets", level) for level in tensor.offsets]
                inputs[key] = Ragged(values, offsets) if offsets else values
            else:
                inputs[key] = self._hand(key, tensor, is_tracked)
        return inputs

    def _cotangents(self) -> dict[str, Any]:
        given = self.call.cotangents or {}
        return {key: self._hand(f"cotangent {key}", array) for key, array in given.items()}

    def _invoke(self, registered: Registered, inputs: dict[str, Any], **extras: Any) -> Any:
        offered = nest(inputs) if "[" in "".join(inputs) else inputs.copy()
        for name, value in self.call.constants.items():
            offered[name] = list(value) if isinstance(value, list) else value
        arguments = registered.parameters.pick(offered, **extras)
        if missing := registered.parameters.required - arguments.keys():
            name = getattr(registered.function, "__name__", "the kernel")
            text = unknown("parameter", min(missing), [*offered, *extras])
            raise CallFailed("error", f"{name}() has an {text}")
        return self.user_code(self.call, partial(registered.function, **arguments))

    def _allocate(self, metas: Mapping[str, TensorMeta | None], prefix: str = "") -> dict[str, Any]:
        tensors = {}
        for key, meta in metas.items():
            if meta is None:
                raise CallFailed("unsupported", f"this call leaves the size of {key}'s buffer open")
            self.buffers[prefix + key] = buffer = Buffer.allocate(self.backend, meta)
            tensors[key] = buffer.tensor
        return tensors

    def _forward(self, inputs: dict[str, Any]) -> dict[str, Any]:
        metas, named, told = self.call.outputs, self.kernel.parameters.named, {}
        if "output_dtypes" in named and "output_dtypes" not in {*inputs, *self.call.constants}:
            told["output_dtypes"] = nest({key: meta and meta.dtype for key, meta in metas.items()})
        if "buffers" not in named and not self.writes.outputs:
            self.returned = self._named(self._invoke(self.kernel, inputs, **told), list(metas))
            return self.returned
        placed = {key: values_of(inputs[name]) for key, name in self.writes.outputs.items()}
        others = {key: meta for key, meta in metas.items() if key not in placed}
        if "buffers" in named:
            placed |= self._allocate(others)
            buffers = nest({key: placed[key] for key in metas})
            self._invoke(self.kernel, inputs, buffers=buffers, **told)
        else:
            returned = self._invoke(self.kernel, inputs, **told)
            self.returned = self._named(returned, list(others))
        for key, values in placed.items():
            meta = metas[key]
            placed[key] = Ragged(values, meta.offsets) if meta and meta.offsets else values
        outputs, self.returned = self.returned | placed, placed | self.returned
        return {key: outputs[key] for key in metas}

    def _named(self, returned: Any, needed: list[str]) -> dict[str, Any]:
        """A kernel may return the outputs that it writes in place, or leave them out."""
        if self.writes.outputs:
            with suppress(ValueError):
                named = name_outputs(returned, list(self.call.outputs))
                return {key: t for key, t in named.items() if t is not None or key in needed}
        try:
            return name_outputs(returned, needed) if needed else {}
        except ValueError as error:
            raise CallFailed("fail", f"the kernel {error}") from None

    def _by_autograd(self) -> Iterator[dict[str, Any]]:
        cotangents = self._cotangents()
        for key, cotangent in cotangents.items():
            if tuple(values_of(self.returned[key]).shape) != tuple(cotangent.shape):
                raise CallFailed(
                    "fail", f"{key} has the wrong shape, so it has no gradient to check"
                )
        passes = self._autograd(cotangents, self.passes)
        yield from islice(passes, 1)
        if self.passes > 1 and next(self._changes(frozenset(self.call.inputs)), None):
            # The first pass has used its cotangents up, so the second gets its own.
            with suppress(CallFailed):  # it may also use up what it saved, if it then says so
                yield from self._autograd(self._cotangents(), 1)
        else:
            yield from passes

    def _autograd(self, cotangents: dict[str, Any], times: int) -> Iterator[dict[str, Any]]:
        passes = self.backend.backward(
            [values_of(self.returned[key]) for key in cotangents],
            list(cotangents.values()),
            [self.tracked[key] for key in self.asked],
            times,
        )
        for _ in range(times):
            if (grads := self.user_code(self.call, partial(next, passes, None))) is None:
                return
            yield dict(zip(self.asked, grads, strict=True)) | self._placed_gradients(cotangents)

    def _placed_gradients(self, cotangents: dict[str, Any]) -> dict[str, Any]:
        placed = self.writes.gradients
        return {key: cotangents[placed[key]] for key in self.asked if key in placed}

    def _by_vjp(self, vjp: Registered) -> Iterator[dict[str, Any]]:
        for _ in range(self.passes):
            cotangents = self._cotangents()
            extras = {"cotangents": nest(cotangents), "wrt": list(self.call.wrt)}
            if vjp.parameters.takes_all and "cotangents" not in vjp.parameters.named:
                raise CallFailed("error", "a vjp needs a parameter named `cotangents`")
            if "buffers" in vjp.parameters.named:
                metas = self._gradient_metas(vjp)
                placed = {key: cotangents[to] for key, to in self.writes.gradients.items()}
                filled = self._allocate(
                    {k: m for k, m in metas.items() if k not in placed}, "grad "
                )
                filled = {key: (placed | filled)[key] for key in metas}
                self._invoke(vjp, self._inputs(), buffers=nest(filled), **extras)
                yield {key: filled[key] for key in self.asked}
                continue
            returned = self._invoke(vjp, self._inputs(), **extras)
            if returned is None and self.writes.gradients:
                returned = {}
            if not isinstance(returned, Mapping):
                found = type(returned).__name__
                raise CallFailed("fail", f"the vjp returned {found}, not {{input name: gradient}}")
            grads = flatten(returned) | self._placed_gradients(cotangents)
            if missing := [key for key in self.asked if grads.get(key) is None]:
                hint = "if it has none, declare that with `no_grad`"
                text = f"the vjp returned no gradient for {', '.join(missing)}; {hint}"
                raise CallFailed("fail", text)
            yield {key: values_of(grads[key]) for key in self.asked}

    def _gradient_metas(self, vjp: Registered) -> dict[str, TensorMeta | None]:
        """A vjp that cannot tell what is asked gets a buffer for every gradient there is."""
        names = self.call.wrt if "wrt" in vjp.parameters.named else self.call.differentiable
        arrays = {k: values_of(v) for k, v in self.call.inputs.items() if name_in(k) in names}
        return {key: TensorMeta(each.shape, name_of(each.dtype)) for key, each in arrays.items()}

    def export(self) -> Reply:
        outputs = {key: self._export(key, tensor) for key, tensor in self.outputs.items()}
        return Reply(outputs, self._export_grads(self.grads), device=self.backend.device_name())

    def _export_grads(self, grads: dict[str, Any]) -> dict[str, Array]:
        arrays = {}
        for key, grad in grads.items():
            try:
                arrays[key] = self.backend.unwrap(grad)
            except TypeError as error:
                raise CallFailed("fail", f"grad {key} {error}") from None
        return arrays

    def _export(self, key: str, tensor: Any) -> Tensor:
        try:
            values = self.backend.unwrap(values_of(tensor))
            if (meta := self.call.outputs[key]) and meta.dtype in CARRIERS:
                values = uncarried(values, meta.dtype)
        except TypeError as error:
            raise CallFailed("fail", f"{key} {error}") from None
        if not isinstance(tensor, Ragged):
            return values
        levels = [np.array(v.tolist() if hasattr(v, "tolist") else v) for v in tensor.offsets]
        if not levels or any(level.ndim != 1 or level.dtype.kind != "i" for level in levels):
            raise CallFailed(
                "fail", f"{key}.offsets must be a tuple of integer vectors, one per level"
            )
        return Ragged(values, levels)

    def _changes(self, excused: frozenset[str]) -> Iterator[tuple[str, Array]]:
        for name, original, tensor in self.handed:
            if name in excused:
                continue
            now = self.backend.unwrap(tensor)
            if (now.shape, now.dtype) != (original.shape, original.dtype):
                yield name, np.ones(original.shape, bool)
            elif not same_bits(now, original):
                yield name, differing(now, original)
