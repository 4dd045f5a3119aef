"""The text of a first case file for any op, from its spec."""

import json
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from opcheck.cases.case import Case
from opcheck.errors import InvalidEntry, UsageError
from opcheck.generate.default_case import default_case
from opcheck.generate.factors import free_symbols, has_own_lod
from opcheck.report.manual import describe_input, describe_values
from opcheck.scaffold.files import schema_comment
from opcheck.spec.spec import Spec

_ROOM = 94
_WORDS = ("null", "true", "false", "on", "off", "yes", "no")
_OTHER_KEYS = """\
    # A tensor takes `shape`, `lod`, and `data`, `file`, `uniform`, `normal` or `integers`.
    # matrix: {NAME: [1, 2]}    one case per combination of attrs or dims
    # raises: true              the kernel must refuse this call
"""


def scalar(value: Any) -> str:
    """A value as YAML, with quotes only where it would otherwise read as something else."""
    is_plain = isinstance(value, str) and value.isidentifier() and value.lower() not in _WORDS
    text = value if is_plain else json.dumps(value, ensure_ascii=False)
    return text.replace("Infinity", ".inf") if isinstance(value, float) else text


def case_text(spec: Spec, name: str, path: Path) -> str:
    """Raises UsageError."""
    try:
        case = default_case(spec)
    except InvalidEntry as error:
        raise UsageError(f"no valid call of {spec.op} follows from its defaults: {error}") from None
    lines = [
        f"op: {scalar(spec.op)}  # `opcheck show` describes it",
        "edges: true  # also the edge cases that follow from the spec",
        "cases:",
        f"  - name: {scalar(name)}",
    ]
    for key, entries in (("dims", _dims(case)), ("inputs", _inputs(case)), ("attrs", _attrs(case))):
        if body := [f"      {entry}" for entry in entries]:
            lines += [f"    {key}:", *body]
    return schema_comment("case", path) + "\n".join(lines) + "\n" + _OTHER_KEYS


def _lods(case: Case) -> dict[str, list[list[int]]]:
    """The lengths of the inputs that have a LoD of their own."""
    return {
        name: [[stop - start for start, stop in pairwise(level)] for level in info.offsets]
        for name, declared in case.spec.inputs.items()
        if has_own_lod(declared) and (info := case.input_infos.get(name)) and info.offsets
    }


def _dims(case: Case) -> Iterator[str]:
    """Not the numbers of sequences: they follow from the lengths, which are there to be edited."""
    lods = [variant.lod for name in _lods(case) for variant in case.spec.inputs[name].variants]
    counts = {n for lod in lods if isinstance(lod, tuple) for count in lod for n in count.names}
    for name in free_symbols(case.spec):
        if name in case.sizes and name not in counts:
            yield f"{scalar(name)}: {scalar(case.sizes[name])}"


def _inputs(case: Case) -> Iterator[str]:
    lods = _lods(case)
    for name, declared in case.spec.inputs.items():
        entry = f"{{lod: {{lengths: {lods[name]}}}}}" if name in lods else "{}"
        yield _commented(
            f"{'# ' * (name not in case.given)}{scalar(name)}: {entry}", describe_input(declared)
        )


def _attrs(case: Case) -> Iterator[str]:
    for name, attr in case.spec.attrs.items():
        yield _commented(f"{scalar(name)}: {scalar(case.attrs[name])}", describe_values(attr))


def _commented(entry: str, comment: str) -> str:
    """With as many of the comment's clauses as fit on the line."""
    clauses = " ".join(comment.replace("`", "").split()).split("; ")
    lines = (f"{entry}  # {'; '.join(clauses[:n])}" for n in range(len(clauses), 0, -1))
    return next((line for line in lines if len(line) <= _ROOM), entry)
