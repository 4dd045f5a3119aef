"""Draws one case from a spec, as the data that a case file would hold."""

import math
from collections.abc import Sequence
from typing import Any

from hypothesis import strategies as st
from pydantic import BaseModel

from opcheck.cases.scalars import replaced_inputs
from opcheck.cases.scan_ranges import Ranges
from opcheck.expr.expression import Expression
from opcheck.generate.factors import FAR_FROM_ZERO, VALUES, float_inputs, free_inputs, values_change
from opcheck.scan import strategies
from opcheck.scan.random_lods import Lods
from opcheck.spec.distribution import PLACES
from opcheck.spec.spec import Dim, Spec, TensorSpec, Variant

Entry = dict[str, Any]


def written(part: Any) -> Any:
    """A part of a case file, as plain data again."""
    if isinstance(part, BaseModel):
        fields = {n: f for n, f in type(part).model_fields.items() if n in part.model_fields_set}
        values = {field.alias or name: getattr(part, name) for name, field in fields.items()}
        return {key: written(value) for key, value in values.items() if value is not None}
    if isinstance(part, list | tuple):
        return list(map(written, part))
    return part.text if isinstance(part, Expression) else part


def _sometimes(options: Sequence[Any]) -> st.SearchStrategy[Any]:
    """None half of the time."""
    return st.sampled_from([*[None] * len(options), *options])


class RandomCase:
    """The draws have a fixed order, with LoDs last, so that shrinking one spares the rest."""

    def __init__(self, spec: Spec, ranges: Ranges, dtypes: Sequence[str], deep: bool) -> None:
        self.spec, self.ranges, self.dtypes, self.deep = spec, ranges, dtypes, deep
        attrs = {n: strategies.attr(each, ranges.attrs.get(n)) for n, each in spec.attrs.items()}
        self._attrs = {name: each for name, each in attrs.items() if each is not None}
        self._dims = {
            name: strategies.dim(spec, name, ranges.dims.get(name))
            for name in spec.symbols
            if name in ranges.dims or not isinstance(spec.dims.get(name, Dim()).default, Expression)
        }
        self._lods = Lods(spec, ranges, set(self._dims))

    def entry(self, draw: st.DrawFn, series: int) -> Entry:
        """Raises InvalidEntry. Values follow from the name, which no change of a size alters."""
        entry: Entry = {
            "name": f"scan{series}.{draw(st.integers(0, 255))}",
            "dtypes": [draw(st.sampled_from(self.dtypes))],
            "attrs": {name: draw(each) for name, each in self._attrs.items()},
            "inputs": self._inputs(draw),
            "tolerance": written(self.ranges.tolerance),
            "tags": ["edge"],
        }
        for name, _ in replaced_inputs(self.spec, entry["attrs"]):
            entry["inputs"].pop(name, None)
        self._values(draw, entry)
        self._dtypes(draw, entry)
        variants = {
            name: self.spec.inputs[name].variants[keys.get("variant", 0)]
            for name, keys in entry["inputs"].items()
        }
        dims = {name: draw(each) for name, each in self._dims.items()}
        moot = self._moot(variants)
        entry["dims"] = {name: size for name, size in dims.items() if name not in moot}
        self._lods.add(draw, entry, variants)
        return entry

    def _inputs(self, draw: st.DrawFn) -> dict[str, Entry]:
        inputs = {}
        for name, declared in self.spec.inputs.items():
            narrowed = self.ranges.inputs.get(name)
            keys = written(narrowed) if narrowed else {}
            if declared.one_of and "variant" not in keys:
                keys["variant"] = draw(st.sampled_from(range(len(declared.one_of))))
            is_given = not declared.optional or narrowed is not None
            if is_given or (name not in self.ranges.absent and draw(st.booleans())):
                inputs[name] = keys
        return inputs

    def _dtypes(self, draw: st.DrawFn, entry: Entry) -> None:
        for name, keys in entry["inputs"].items():
            if "dtype" not in keys and (dtype := _alternative(draw, self.spec.inputs[name])):
                keys["dtype"] = dtype
        for name, output in self.spec.outputs.items():
            if dtype := _alternative(draw, output):
                entry.setdefault("outputs", {})[name] = {"dtype": dtype}

    def _values(self, draw: st.DrawFn, entry: Entry) -> None:
        """The same kinds of values as in edge cases, but for inputs whose source is narrowed."""
        spec, inputs = self.spec, entry["inputs"]
        fixed = {name for name, each in self.ranges.inputs.items() if each.kind}
        unfixed = {name: keys for name, keys in inputs.items() if name not in fixed}
        kind = draw(_sometimes(list(VALUES))) if free_inputs(spec) else None
        if kind and (kind not in FAR_FROM_ZERO or entry["dtypes"][0] in ("float64", "float32")):
            for name, source in values_change(spec, kind).inputs.items():
                unfixed.get(name, {}).update(source)
        for name, declared in spec.inputs.items():
            if not declared.is_float and declared.integers:
                _overwrite(draw, unfixed.get(name, {}), ("low", "high"), PLACES)
        data = next(iter(float_inputs(spec)), None)
        if self.deep and data and not spec.inputs[data].finite:
            keys = inputs.get(data, {})
            if _overwrite(draw, keys, (math.nan, math.inf, -math.inf), PLACES[:3]):
                entry["grad"] = False

    def _moot(self, variants: dict[str, Variant]) -> set[str]:
        """The symbols of absent inputs and other variants."""
        every = [variant for each in self.spec.inputs.values() for variant in each.variants]
        used = [each.names for each in variants.values()]
        used += [count.names for name in variants if (count := self.spec.inputs[name].count)]
        used += [e.names for d in self.spec.dims.values() if isinstance(e := d.default, Expression)]
        return set().union(*(each.names for each in every)).difference(*used)


def _alternative(draw: st.DrawFn, declared: TensorSpec) -> str | None:
    return draw(_sometimes(declared.alternatives)) if declared.alternatives else None


def _overwrite(draw: st.DrawFn, keys: Entry, values: Sequence[Any], places: Sequence[str]) -> bool:
    change = draw(_sometimes([{"at": at, "value": value} for value in values for at in places]))
    if change:
        keys["set"] = [change]
    return bool(change)
