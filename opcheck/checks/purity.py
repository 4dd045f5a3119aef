"""`purity`: inputs and cotangents are unchanged afterwards, but for those that are declared."""

import json
from dataclasses import replace

from opcheck.checks.compare import input_label
from opcheck.checks.mismatch import TensorLabel, marked
from opcheck.checks.trial import Trial
from opcheck.checks.verdict import PASS, Verdict
from opcheck.interface.calls import COTANGENTS
from opcheck.tensors.keys import name_in
from opcheck.tensors.ragged import Array


def applies(trial: Trial) -> bool:
    return True


def check(trial: Trial) -> Verdict:
    if found := _judge(trial, trial.forward.changed, "the forward call changed it"):
        return found
    reply = trial.fullest[1]
    return (
        _judge(trial, reply.changed, "the forward call changed it, when gradients were asked for")
        or _judge(trial, reply.changed_by_backward, "the backward pass changed it")
        or PASS
    )


def _judge(trial: Trial, changes: dict[str, Array], what: str) -> Verdict | None:
    for key, changed in changes.items():
        is_input = key in trial.oracle.inputs
        found = marked(
            input_label(trial.oracle, key) if is_input else TensorLabel(key), changed, what
        )
        if key.endswith(".offsets"):
            return found
        names = (COTANGENTS if k.startswith("cotangent ") else name_in(k) for k in changes)
        listed = json.dumps(
            [n for n in dict.fromkeys(names) if not n.endswith(".offsets")], ensure_ascii=False
        )
        hint = f"if that is by design, declare it with overwrites={listed}"
        return replace(found, message=f"{found.message}\n{hint}")
    return None
