"""Sends torch's own OpInfo samples through the recorder, to test specs and translations.

    python -m benchmarks.opinfo add 'nn.functional.conv*' --dtype float32 --dtype int64

Two things are checked. The reference gets each call's very inputs, and must agree with what torch
returned, so a wrong translation shows even where the reference and the kernel agree. Then the
recorded cases run on `cpu`. With no name, all of torch's samples are used.
"""

import argparse
import math
import sys
import warnings
from collections import Counter
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch

import opcheck
from opcheck.backends.torch.eager import cpu
from opcheck.checks.compare import judge_outputs
from opcheck.generate.values import generate
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.reference import BrokenReference, Reference
from opcheck.record.coverage import Coverage
from opcheck.record.folder import write_folder
from opcheck.record.interception import intercepting
from opcheck.record.overloads import computes, forms_of, name_of
from opcheck.record.recorder import Recorder, outputs_of
from opcheck.record.signature import tensor_of
from opcheck.tensors.dtypes import cast
from opcheck.tensors.ragged import values_of, with_values

# Views that a composite op makes on its way. They are checked where they are the op under test.
_SETUP = ("detach", "alias", "lift_fresh")


@dataclass
class Findings:
    counts: Counter = field(default_factory=Counter)
    lines: dict = field(default_factory=dict)  # by kind and cause: the samples or cases

    def add(self, kind, cause, example):
        self.lines.setdefault((kind, cause), []).append(example)


class ComparingRecorder(Recorder):
    """Also compares the reference with torch's own result, on each call's very inputs."""

    def __init__(self, staging, values, findings, own_name):
        super().__init__(staging, values)
        self.findings, self.own_name, self.sample, self.outcomes = findings, own_name, "", set()

    def counts(self, func):
        is_own = name_of(func) not in _SETUP and self.own_name in name_of(func)
        return computes(func) or (is_own and bool(forms_of(func)))

    def before(self, func, args, kwargs, line):
        observed = super().before(func, args, kwargs, object())  # no two scalars share a case
        with self._unseen():
            observed.inputs = [_inputs(part) for part in observed.parts]
            for part in observed.parts:  # an earlier call's case may have other sequences
                part.own_case = self._writer.write(part.signature).case
        return observed

    def after(self, observed, result, counts):
        missing = self._missing.total()
        owner = super().after(observed, result, counts)
        if self._missing.total() > missing:
            self.outcomes.add("not covered")
            reason = observed.refusal or next(reversed(self._reasons[observed.name]))
            self.findings.add("not covered", f"{observed.name}: {reason}", self.sample)
        elif counts and observed.parts:
            self.outcomes.add("covered")
            with self._unseen():
                for part, inputs in zip(observed.parts, observed.inputs, strict=True):
                    self._compare(observed.name, part, inputs, result)
        return owner

    def count_split(self, observed):
        self.findings.add("split", f"{observed.name}: {observed.refusal}", self.sample)

    def _compare(self, name, part, inputs, result):
        case = part.own_case
        try:
            status, text = _judged(case, inputs, outputs_of(part.call, case, result))
        except BrokenReference as error:
            status, text = "fail", str(error)
        self.findings.counts[f"compared {status}"] += 1
        if status == "fail":
            example = f"{self.sample}\n        {text}"
            self.findings.add("DISAGREES", f"{name} as {case.spec.op}", example)


def _inputs(part):
    tensors = {key: tensor_of(each) for key, each in part.signature.inputs.items()}
    real = {k: t for k, t in tensors.items() if isinstance(t, torch.Tensor) and not t.is_meta}
    return {key: cpu.unwrap(tensor) for key, tensor in real.items()}


def _judged(case, inputs, outputs):
    if not outputs:
        return "skipped", ""
    dtype = case.dtypes[0]
    drawn = generate(case, 0, dtype)
    seen = {key: with_values(drawn[key], array) for key, array in inputs.items()}
    oracle = Oracle(Reference(case), dtype, 0).on(drawn | seen, None)
    given = {}
    for key, wanted in oracle.output_shapes.items():
        if key in outputs:
            got = cpu.unwrap(torch.as_tensor(outputs[key]))
            # A translation may have merged or added axes.
            shape = values_of(wanted).shape
            is_reshaped = got.size == math.prod(shape) and got.ndim != len(shape)
            given[key] = with_values(wanted, got.reshape(shape) if is_reshaped else got)
        else:
            given[key] = cast(oracle.expected[key].values, case.output_dtype(key, dtype))
    with np.errstate(all="ignore"):
        verdict = judge_outputs(oracle, given)
    return verdict.status, verdict.message.partition("\n")[0]


def _samples(info, dtype, limit):
    torch.manual_seed(0)
    has_grad = info.supports_autograd and dtype in info.supported_backward_dtypes("cpu")
    samples = list(info.sample_inputs("cpu", dtype, requires_grad=has_grad))
    return samples[:: -(-len(samples) // limit) or 1]


def survey(info, options, findings):
    with TemporaryDirectory() as folder, TemporaryDirectory() as staging:
        own_name = info.name.rpartition(".")[2]
        recorder = ComparingRecorder(Path(staging), options.values, findings, own_name)
        for name in options.dtype:
            if (dtype := getattr(torch, name)) in info.supported_dtypes("cpu"):
                samples = _samples(info, dtype, options.limit)
                with intercepting(recorder):
                    for sample in samples:
                        _record(info, name, sample, recorder)
        entries = recorder.entries()
        write_folder(Path(folder), entries, Coverage(), Path(staging))
        for op in () if options.no_run else entries:
            _run(op, Path(folder, f"{op}.yaml"), findings)


def _record(info, dtype, sample, recorder):
    with recorder._unseen():
        recorder.sample = f"{info.full_name} {dtype} {sample.summary()}"[:400]
    recorder.outcomes = set()
    try:
        info(sample.input, *sample.args, **sample.kwargs)
    except Exception as error:
        recorder.findings.add("torch raised", f"{info.full_name}: {error}"[:200], recorder.sample)
    else:
        outcome = max(recorder.outcomes, default="without a call")
        recorder.findings.counts[f"samples {outcome}"] += 1


def _run(op, file, findings):
    report = opcheck.check(cpu, op, cases=file, raise_exception=False)
    written = file.read_text().split("  - name: ")
    for result in report.results:
        findings.counts[f"results {result.status}"] += 1
        if result.status in ("fail", "error", "unsupported"):
            name = result.case.partition("/")[2]
            case = " ".join(next(each for each in written if each.startswith(name)).split())
            example = f"{case[:600]}\n        {result.message.splitlines()[0]}"
            findings.add(f"{result.status.upper()} on cpu", f"{op} {result.check}", example)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", help="of OpInfos, as patterns")
    parser.add_argument("--dtype", action="append", help="default: float32, int64 and bool")
    parser.add_argument("--limit", type=int, default=40, help="samples for each OpInfo and dtype")
    parser.add_argument("--examples", type=int, default=2, help="shown for each finding")
    parser.add_argument("--values", action="store_true", help="the cases store their values")
    parser.add_argument("--no-run", action="store_true", help="only compare the reference")
    options = parser.parse_args()
    options.dtype = options.dtype or ["float32", "int64", "bool"]
    warnings.simplefilter("ignore")
    from torch.testing._internal.common_methods_invocations import op_db

    def is_named(info, pattern):
        return fnmatchcase(info.name, pattern) or fnmatchcase(info.full_name, pattern)

    for pattern in options.names:
        if not any(is_named(info, pattern) for info in op_db):
            print(f"no OpInfo is named {pattern}")
    counts = Counter()
    for info in op_db:
        if any(is_named(info, pattern) for pattern in options.names or ["*"]):
            survey(info, options, findings := Findings())
            counts += findings.counts + Counter(OpInfos=1)
            for (kind, cause), examples in findings.lines.items():
                print(f"{info.full_name}: {kind} x{len(examples)}: {cause}", flush=True)
                for example in examples[: options.examples]:
                    print(f"    {example}")
    for name, count in sorted(counts.items()):
        print(f"{count:7} {name}")
    bad = ("compared fail", "results fail", "results error", "results unsupported")
    sys.exit(not counts or any(counts[name] for name in bad))


if __name__ == "__main__":
    main()
