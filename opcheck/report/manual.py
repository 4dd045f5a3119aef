"""What a spec or a case says, for people: on a terminal, and as a page of Markdown."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from opcheck.cases.case import Case, InputInfo
from opcheck.cases.settings import label
from opcheck.errors import shown
from opcheck.expr.expression import Expression
from opcheck.report.text import console, counted, one_line, print_heading, print_rows, print_wrapped
from opcheck.spec.spec import Attr, Input, Output, Spec, TensorSpec, Variant
from opcheck.spec.tensor_dtype import T
from opcheck.suite import Suite
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.view import View

_BY_NAME = "only for a kernel that names it"

Rows = list[tuple[str, str]]  # a name, and a text with its code in backticks

_PREFACE = """\
# Ops

`opcheck show --markdown` generates this page from the specs, and `opcheck show OP` prints one op
with its cases. In a shape, `_` is any size and `...` any number of axes. `lod [N]` is one level of
N sequences over the first axis. [Adding an op](specs.md) explains the rest of the notation.
"""


def show(spec: Spec, suite: Suite) -> None:
    print_wrapped(signature(spec))
    if spec.summary:
        console().print()
        print_wrapped(spec.summary)
    for line in ["", *spec.meaning.rstrip().splitlines()] if spec.meaning else ():
        console().print(one_line(line).rstrip(), soft_wrap=True)
    for heading, rows in _sections(spec).items():
        print_heading(heading)
        print_rows([(name, text.replace("`", "")) for name, text in rows])
    cases = [case for case in suite.cases if case.spec.op == spec.op]
    print_heading(f"cases in {suite.paths[0]}/" if suite.paths else "cases")
    if not cases:
        print_wrapped(f"none; `opcheck new case {spec.op}` writes one", 2)
        return
    print_rows(case_rows(cases))
    console().print()
    print_wrapped(f"`opcheck list --cases --op {spec.op}` prints their ids.")


def show_case(case: Case) -> None:
    console().print(one_line(case.id), style="bold", soft_wrap=True)
    print_rows([(name, text) for name, text in _case_facts(case) if text])
    words = ["opcheck", "run", "--case", case.id, *["--deep"] * case.is_deep]
    console().print(one_line(f"run  {shlex.join(words)}"), soft_wrap=True)


def _case_facts(case: Case) -> Iterator[tuple[str, str]]:
    place = f"{case.file}:{case.line}" if case.file else "the bundled suite"
    yield "from", f"`edges` in {place}" if case.is_edge else place
    for number, (key, info) in enumerate(case.input_infos.items()):
        yield "" if number else "inputs", f"{key} {_input_of_case(info, case.layouts.get(key))}"
    yield "attrs", ", ".join(f"{name} = {label(value)}" for name, value in case.attrs.items())
    first = case.dtypes[: case.max_dtypes]
    others = case.dtypes[len(first) :]
    yield "dtypes", ", ".join(first) + f"; with --dtype, also {', '.join(others)}" * bool(others)
    if case.raises:
        yield "raises", "any error" if case.raises is True else " or ".join(case.raises)
    else:
        yield "grad", ", ".join(case.grad) or "none"
    yield "answer", (case.answer.source or "written in the case") if case.answer else ""
    yield "tags", ", ".join(case.tags)


def _input_of_case(info: InputInfo, view: View | None) -> str:
    lengths = [[stop - start for start, stop in pairwise(level)] for level in info.offsets]
    source = info.source
    facts = [
        str(list(info.shape)),
        f"lengths {shown(lengths)}" if lengths else "",
        f"strides {list(view.strides)} from offset {view.offset}" if view else "",
        info.dtype,
        f"{source.kind} {source.bounds[:2]}" if source.bounds else "",
        "written values" if info.written is not None else "",
        *(f"{label(each.at)} set to {each.value}" for each in info.overwrite),
    ]
    return ", ".join(filter(None, facts))


def markdown(specs: Sequence[Spec]) -> str:
    lines = [_PREFACE, "| op | summary |", "| --- | --- |"]
    lines += [f"| [{spec.op}](#{spec.op.lower()}) | {_cell(spec.summary)} |" for spec in specs]
    for spec in specs:
        lines += ["", f"## {spec.op}", "", f"`{signature(spec)}`", "", spec.summary]
        lines += ["", "```text", spec.meaning.rstrip(), "```"] if spec.meaning else []
        lines += ["", "| | name | |", "| --- | --- | --- |"]
        for heading, rows in _sections(spec).items():
            for number, (name, text) in enumerate(rows):
                cell = name if heading == "rules" else f"`{name}`"
                lines.append(f"| {'' if number else heading} | {cell} | {_cell(text)} |")
    return "\n".join(lines) + "\n"


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", r"\|")


def signature(spec: Spec) -> str:
    """With the values that a Python kernel gets."""
    inputs = [name + "=None" * each.optional for name, each in spec.inputs.items()]
    attrs = [n if each.required else f"{n}={each.default!r}" for n, each in spec.attrs.items()]
    return f"{spec.op}({', '.join([*inputs, *attrs])}) -> {', '.join(spec.outputs)}"


def _sections(spec: Spec) -> dict[str, Rows]:
    sections = {
        "inputs": [(name, describe_input(each)) for name, each in spec.inputs.items()],
        "attrs": [(name, _attr(each)) for name, each in spec.attrs.items()],
        "outputs": [(name, _output(each)) for name, each in spec.outputs.items()],
        "rules": list(_rules(spec)),
    }
    return {heading: rows for heading, rows in sections.items() if rows}


def _variant(variant: Variant) -> str:
    shape = "a shape that the reference decides" if variant.shape is None else f"`{variant.shape}`"
    if isinstance(variant.lod, str):
        return f"{shape} with the LoD of `{variant.lod}`"
    return f"{shape} with `lod {list(variant.lod)}`" if variant.lod else shape


def _tensor(declared: TensorSpec, shapes: str, *facts: str) -> str:
    whole = f"a list of `{declared.count}` tensors, each {shapes}" if declared.count else shapes
    return "; ".join(filter(None, [whole, _dtype(declared), *facts]))


def _dtype(declared: TensorSpec) -> str:
    if isinstance(written := declared.written_dtype, Expression):
        is_plain = isinstance(declared, Output) and written.text == declared.model
        return "" if is_plain else f"the dtype of `{written}`"
    names = ["the dtype under test" if each == T else each for each in declared.dtypes]
    return " or ".join(names) if declared.dtypes != (T,) else ""


def describe_input(declared: Input) -> str:
    bounds = declared.bounds[:2]
    return _tensor(
        declared,
        ", or ".join(map(_variant, declared.variants)),
        "optional" * declared.optional,
        "no gradient" * (declared.is_float and not declared.differentiable),
        "finite" * declared.finite,
        "no value twice" * declared.unique,
        f"unread where `{declared.unread}`" if declared.unread else "",
        _BY_NAME * declared.added,
        f"generated as `{declared.kind} {bounds}`" if bounds else "",
    )


def _output(output: Output) -> str:
    shapes = (
        f"like `{output.like}`" if output.like else ", or ".join(map(_variant, output.variants))
    )
    shapes = f"written into `{output.updates}`" if output.updates else shapes
    return _tensor(output, shapes, f"judged by `{output.compare}`" if output.compare else "")


def describe_values(attr: Attr) -> str:
    return ", ".join(f"`{label(each)}`" for each in attr.choices or ()) or str(attr.type)


def _attr(attr: Attr) -> str:
    default = "required" if attr.required else f"default `{label(attr.default)}`"
    return f"{describe_values(attr)}; {default}" + f"; {_BY_NAME}" * attr.added


def _rules(spec: Spec) -> Iterator[tuple[str, str]]:
    sizes = [
        f"`{name}={dim.default if isinstance(dim.default, Expression) else label(dim.default)}`"
        for name, dim in spec.dims.items()
        if dim.default is not None
    ]
    if sizes:
        yield "default sizes", ", ".join(sizes)
    for condition in (*spec.where, *spec.dtypes_where):
        yield "requires", f"`{condition}`"
    if spec.independent:
        which = "sequence" if spec.independent is True else f"entry along `{spec.independent}`"
        yield "independent", f"no {which} affects another"
    yield "dtypes", ", ".join(spec.dtypes)
    yield "tolerance", "; ".join(_tolerance(spec))
    yield "reference", f"`{spec.reference}`"


def _tolerance(spec: Spec) -> Iterator[str]:
    tolerance = spec.tolerance
    exact = tolerance.exact and tolerance.exact.text
    is_written = False
    for dtype in FLOATS:
        if (bounds := getattr(tolerance, dtype)) and (keys := bounds.model_dump(exclude_none=True)):
            is_written = True
            yield f"{dtype} {', '.join(f'{key} {value:g}' for key, value in keys.items())}"
    if exact and exact != "False":
        is_written = True
        yield "outputs match bit for bit" + ("" if exact == "True" else f" if `{exact}`")
    sizes = [f"{key} `{use}`" for key, use in tolerance.expressions() if key != "exact"]
    hints = f", with {' and '.join(sizes)}" if sizes else ""
    yield f"{'otherwise ' * is_written}derived from each case{hints}"


def case_rows(cases: Sequence[Case]) -> Rows:
    """The names of written cases by kind, a matrix as one; edge cases are only counted."""
    kinds: dict[str, Counter[str]] = {k: Counter() for k in ("valid", "raises", "answers", "deep")}
    for case in (case for case in cases if not case.is_edge):
        kind = "raises" if case.raises else "answers" if case.answer else "valid"
        kinds["deep" if case.is_deep else kind][case.name.partition("[")[0] or case.name] += 1
    rows = [
        (
            kind,
            ", ".join(name if n == 1 else f"{name} ({n})" for name, n in names.items()),
        )
        for kind, names in kinds.items()
        if names
    ]
    if edges := Counter(case.is_deep for case in cases if case.is_edge):
        rows.append(("edges", f"{counted(edges[False], 'case')}, and {edges[True]} with --deep"))
    return rows
