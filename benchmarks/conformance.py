"""`python -m benchmarks.conformance REPORT...` writes docs/conformance.md from JSON reports."""

import json
import math
from collections import Counter, defaultdict
from pathlib import Path

import click

from benchmarks.framework_pages import CASES, table
from opcheck.cases.case import Case
from opcheck.report.json_report import read_report
from opcheck.results import FAILURES, REFERENCE, Result
from opcheck.suite import load_suite

PAGE = Path(__file__).resolve().parents[1] / "docs" / "conformance.md"
INTRODUCTION = """\
# Conformance

This page shows how the bundled backends do on the bundled cases. Each framework also has a page
about its backend, and a page that lists its [known faults](known-faults.md).

| framework | backends | known faults |
| --- | --- | --- |
| torch | [`cpu`, `cuda`](frameworks/torch.md) | [torch](conformance/torch.md) |
| torch.compile | [`cpu-compiled`, `cuda-compiled`](frameworks/torch-compiled.md) | [torch.compile](conformance/torch-compiled.md) |
| JAX | [`jax`](frameworks/jax.md) | [JAX](conformance/jax.md) |
| ONNX Runtime | [`onnxruntime`](frameworks/onnxruntime.md), [`torch-onnx`](frameworks/torch-onnx.md) | [ONNX Runtime](conformance/onnxruntime.md) |
| Paddle | [`paddle`](frameworks/paddle.md) | [Paddle](conformance/paddle.md) |
| paddle2onnx | [`paddle2onnx`](frameworks/paddle2onnx.md) | [paddle2onnx](conformance/paddle2onnx.md) |

## Results

The results are from an AMD EPYC that has AVX-512 with bfloat16. Some faults depend on the instruction set, so a
fault that was seen on another CPU may have no result here. `cuda` and `cuda-compiled` have not been run on a GPU.
The tables are generated from JSON reports:

```sh
opcheck run -b cpu --deep --json cpu.json
python -m benchmarks.conformance *.json
python -m benchmarks.framework_pages
```

All runs had seed 0. "Cases run" counts against all the cases of the backend's ops, `deep` ones included.

| backend | what it ran |
| --- | --- |
| `cpu`, `onnxruntime`, `paddle2onnx`, `torch-onnx` | Everything, with `--deep`. |
| `jax`, `paddle` | The default suite. |
| `cpu-compiled` | One case in 30 of the default suite in float32, for `output` and `error`, and half of those for `grad` too. The whole suite would take days. |

Where a run met a fault that was not yet listed, its case was run again after the fault had been traced.
"""  # noqa: E501
INDEPENDENT_CHECKS = """\
## Independent checks of the references

The references and the kernels come from one project, so they could share a mistake. Two sets of tests that others
wrote guard against that.

| tests | command | compared | disagreements |
| --- | --- | --- | --- |
| torch 2.13's OpInfo samples | `python -m benchmarks.opinfo` | 18,153 calls | 0 |
| ONNX 1.17's node tests | `python -m benchmarks.onnx_nodes` | 534 tests of 117 ops | 2 |

The first command [records](record.md) up to 40 samples of each of 702 OpInfos, in each of float32, int64 and bool. For
each call, the reference gets the very inputs and must agree with what torch returned. So a wrong signature or
translation shows too. Another 15 comparisons were inconclusive. The recorded cases then run on `cpu`, where none fails.
Of the 13,499 samples that make a call, 7,238 are covered whole. Nearly all the others call an op outside Core ATen, a
random op or a complex one, or give integers to an op whose spec has only floats, such as `matmul`.

The second command writes each of ONNX's tests as a case with a known answer. It leaves out 135 tests that ask for
something that the op does not have, and prints why. Both disagreements are conventions of `Resize`, in which the op
follows torch. With aligned corners, ONNX uses a length that it has not yet rounded down. And it takes an output of
length 1 from the first element, where torch takes the middle.
"""  # noqa: E501
LEGEND = """\
A cell counts the results that pass, and in **bold** those that meet a known fault. With a dash,
nothing was checked: the framework lacks the op, or torch.compile leaves it in eager mode.
"""


def cell(results: list[Result]) -> str:
    counts = Counter(result.status for result in results)
    failures = sum(counts[status] for status in FAILURES)
    parts = [
        f"{counts['pass']:,}" * bool(counts["pass"]),
        f"**{counts['xfail']:,}**" * bool(counts["xfail"]),
        f"{failures:,} untraced" * bool(failures),
    ]
    return ", ".join(filter(None, parts)) or "-"


def coverage(results: list[Result], cases: dict[str, Case]) -> list[str]:
    """Ops, then how many of their cases were tried in at least one dtype, then dtypes."""
    checked = [result for result in results if result.status != "unsupported"]
    ops = {result.op for result in checked}
    tried = {result.id for result in results if result.op in ops} & cases.keys()
    whole = sum(case.spec.op in ops for case in cases.values())
    counts = Counter(result.status for result in results if result.op in ops)
    rest = (f"{counts[status]:,}" for status in ("pass", "xfail", "inconclusive", "unsupported"))
    return [str(len(ops)), f"{len(tried):,} of {whole:,}", *rest]


def smallest(results: list[Result], cases: dict[str, Case]) -> dict[str, str]:
    """By the reason of each known fault that was met, the smallest case that met it."""

    def size(result: Result) -> tuple[float, int]:
        case = cases.get(result.id)
        shapes = [info.shape for info in case.input_infos.values()] if case else [[math.inf]]
        return sum(map(math.prod, shapes)), len(result.case)

    met = sorted((each for each in results if each.status == "xfail"), key=size, reverse=True)
    return {
        each.known.rpartition(" (seen on ")[0]: f"{each.id} {each.dtype}{' --deep' * each.deep}"
        for each in met
    }


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(paths: tuple[Path, ...]) -> None:
    """Where reports hold the same result, the later one counts."""
    reports = [read_report(path) for path in paths]
    cases = {case.id: case for case in load_suite().cases}
    versions = {b.name: b.versions for r in reports for b in r.backends if not b.unavailable}
    by_backend = defaultdict(list)
    for result in {result.key: result for r in reports for result in r.results}.values():
        if result.backend != REFERENCE:
            by_backend[result.backend].append(result)
    names = sorted(by_backend)
    head = ["backend", "versions", "ops", "cases run", "pass", "xfail", "inconclusive"]
    said = {name: ", ".join(map(" ".join, versions[name].items())) for name in names}
    totals = [[f"`{name}`", said[name], *coverage(by_backend[name], cases)] for name in names]
    matrix = [
        [f"`{op}`", *(cell([r for r in by_backend[name] if r.op == op]) for name in names)]
        for op in sorted({case.spec.op for case in cases.values()})
    ]
    parts = [INTRODUCTION, table([*head, "unsupported"], totals), "", INDEPENDENT_CHECKS]
    parts += ["## Ops by backend\n", LEGEND, table(["op", *names], matrix)]
    examples = json.loads(CASES.read_text())
    for name in examples.keys() & by_backend.keys():
        examples[name] |= smallest(by_backend[name], cases)
    CASES.write_text(json.dumps(examples, indent=1, sort_keys=True) + "\n")
    PAGE.write_text("\n".join(parts).replace("\n\n\n", "\n\n").rstrip() + "\n")


if __name__ == "__main__":
    main()
