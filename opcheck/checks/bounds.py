"""`bounds`: a kernel that fills `buffers` writes every element, and nothing outside them."""

from opcheck.checks.compare import input_label, output_label
from opcheck.checks.mismatch import marked
from opcheck.checks.trial import Trial
from opcheck.checks.verdict import PASS, Verdict
from opcheck.interface.calls import Reply
from opcheck.oracle.narrow_outputs import NarrowOutput
from opcheck.oracle.oracle import Oracle
from opcheck.tensors.ragged import Array, values_of


def applies(trial: Trial) -> bool:
    return trial.kernel.fills_buffers


def check(trial: Trial) -> Verdict | None:
    if found := _judge(trial, trial.forward):
        return found
    call, reply = trial.fullest
    had_buffers = call.cotangents is not None or "buffers" in trial.kernel.parameters.named
    return _judge(trial, reply) or (PASS if had_buffers else None)


def _judge(trial: Trial, reply: Reply) -> Verdict | None:
    if reply.overruns:
        return Verdict("fail", "\n".join(reply.overruns))
    for name, unwritten in reply.unwritten.items():
        key = name.removeprefix("grad ")
        is_output = key == name
        if is_output and key not in trial.oracle.float_keys:
            # An integer or an 8-bit float may rightly hold the poison's value.
            unwritten = unwritten & _wrong(trial.oracle, key, values_of(reply.outputs[key]))
        if unwritten.any() and (is_output or key in reply.grads):
            oracle = trial.oracle
            label = output_label(oracle, key) if is_output else input_label(oracle, key, "grad ")
            return marked(label, unwritten, "never written")
    return None


def _wrong(oracle: Oracle, key: str, got: Array) -> Array:
    is_narrow = oracle.is_narrow(key)
    expected = NarrowOutput(oracle, key).expected(got) if is_narrow else oracle.expected[key]
    return expected.compare(got).wrong()
