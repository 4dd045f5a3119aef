"""What there is to run: the ops with their cases, and what each backend supports."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby

import click

from opcheck.cases.case import Case
from opcheck.interface.calls import Description, KernelInfo
from opcheck.interface.sources import ANY_OP
from opcheck.report.manual import case_rows
from opcheck.report.text import console, counted, one_line, print_heading, print_rows, print_wrapped
from opcheck.results import DEFAULT_FORM
from opcheck.spec.registry import Specs
from opcheck.suite import Suite
from opcheck.tensors.dtypes import DTYPES, FLOATS


def show_ids(cases: Sequence[Case]) -> None:
    click.echo("\n".join(one_line(case.id) for case in cases), console().file)


def show_overview(specs: Specs) -> None:
    """Every op by name, without its cases."""
    families = _by_family(specs.ops, specs)
    print_rows([("family", "ops"), *families], indent=0)
    console().print()
    print_wrapped(
        f"{len(specs.ops)} ops in {len(families)} families. --family NAME or --op OP adds their "
        "summaries and cases, and `opcheck show OP` describes one."
    )


def _by_family(ops: Sequence[str], specs: Specs) -> list[tuple[str, str]]:
    families = groupby(sorted(ops, key=specs.family), specs.family)
    return [(family, ", ".join(members)) for family, members in families]


def show_ops(suite: Suite, only: Sequence[str]) -> None:
    """A project's ops and cases in full, and other bundled ops by name. Raises UsageError."""
    specs = suite.specs
    counts = Counter((case.spec.op, case.is_deep) for case in suite.cases)
    in_use = {*specs.own, *(op for op, _ in counts)} if suite.paths else specs.ops
    ops = sorted(set(only or in_use))
    rows = [
        (op, f"{counts[op, False]:5}", f"{counts[op, True]:4}", specs[op].summary) for op in ops
    ]
    print_rows([("op", "cases", "deep", "summary"), *rows], indent=0)
    for op in ops if suite.paths or only else ():
        if cases := [c for c in suite.cases if c.spec.op == op and (only or c.file)]:
            print_heading(f"cases of {op}")
            print_rows(case_rows(cases))
    if len({*map(specs.family, ops)}) > 1:
        print_heading("families, for --family")
        print_rows(_by_family(ops, specs))
    if not only and (others := [op for op in specs.ops if op not in ops]):
        print_heading("other bundled ops")
        print_wrapped(", ".join(others), 2)


def show_backends(
    found: Sequence[tuple[str, Description]],
    passed_over: Sequence[str],
    specs: Specs,
    only: Sequence[str],
) -> None:
    for source, backend in found:
        print_heading(f"backend {backend.name}" + f" (-b {source})" * (source != backend.name))
        if backend.unavailable:
            for line in f"unavailable: {backend.unavailable}".splitlines():
                print_wrapped(line, 2)
            continue
        if any(kernel.op == ANY_OP for kernel in backend.kernels):
            print_wrapped(
                "a runner lists no ops: it gets every call, and declines what it lacks", 2
            )
            continue
        versions = (f"{package} {version}" for package, version in backend.versions.items())
        print_wrapped("; ".join([f"device {backend.device}", *versions]), 2)
        kernels = [kernel for kernel in backend.kernels if kernel.op in (only or [kernel.op])]
        for support, entries in (_by_support(kernels, specs) or {"no kernel": list(only)}).items():
            print_wrapped(support + ":" * bool(entries), 2)
            if entries:
                print_wrapped(", ".join(entries), 4)
    if passed_over:
        print_heading(f"{counted(len(passed_over), 'more backend')}, to load with -b NAME or --all")
        print_wrapped(", ".join(passed_over), 2)


def _by_support(kernels: Sequence[KernelInfo], specs: Specs) -> dict[str, list[str]]:
    """The ops that have the same dtypes and gradients, each with its forms and what it lacks."""
    groups: dict[str, dict[tuple[str, str], list[str]]] = defaultdict(lambda: defaultdict(list))
    for kernel in sorted(kernels, key=lambda each: each.op):
        if kernel.op not in specs:
            groups["kernels for ops that have no spec"][kernel.op, ""].append(kernel.form)
            continue
        spec = specs[kernel.op]
        shared = [dtype for dtype in spec.dtypes if kernel.takes(dtype, spec.dtypes)]
        dtypes = ", ".join(sorted(shared, key=DTYPES.index)) or "no dtype"
        can = any(each.has_gradient for each in spec.inputs.values()) and kernel.has_gradient
        can = can and any(each.has_gradient for each in spec.outputs.values())
        gradients = ("; with gradients" if can else "; outputs only") * (spec.dtypes[0] in FLOATS)
        lacks = [
            name
            for name in [*spec.inputs, *spec.attrs]
            if not spec.reaches(name, kernel.parameters)
        ]
        groups[dtypes + gradients][kernel.op, ", ".join(lacks)].append(kernel.form)
    return {
        support: [_entry(op, forms, lacks) for (op, lacks), forms in ops.items()]
        for support, ops in groups.items()
    }


def _entry(op: str, forms: list[str], lacks: str) -> str:
    named = "" if forms == [DEFAULT_FORM] else f"forms {', '.join(forms)}"
    notes = "; ".join(filter(None, [named, lacks and f"without {lacks}"]))
    return f"{op} ({notes})" if notes else op
