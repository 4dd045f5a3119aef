"""A runner that is written from docs/protocol.md, for the ops of `conftest.py`.

Its arguments name what it does wrong, and may end with the number of the one call to spoil.
"""

import json
import os
import sys
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file


class Refusal(Exception):
    pass


def spread(call, given, faults):
    """Scales each item of a list by a running sum over the sequences of x."""
    if "x.offsets.0" not in given:
        raise Refusal("error", "x must be ragged")
    x, offsets = given["x"].astype(np.float64), given["x.offsets.0"]
    scales = [given[name] for name in sorted(given) if name.startswith("scales.")]
    sequence = np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))
    weights = np.tril(sequence[:, None] == sequence).astype(float)
    if "leak" in faults:
        weights += 1e-8 * (weights == 0)
    sums = weights @ np.maximum(x, float(call["attrs"]["least"]))
    if call["kind"] == "forward":
        outputs = {f"ys.{n}": (sums * each).astype(call["dtype"]) for n, each in enumerate(scales)}
        return outputs | {f"{name}.offsets.0": offsets for name in outputs}
    if "no_backward" in faults:
        raise Refusal("unsupported", "no gradients")
    cotangents = [given[f"cotangent.ys.{n}"].astype(float) for n in range(len(scales))]
    slope = (x > float(call["attrs"]["least"])) + ("kink" in faults) * 3.0 * (x == 0)
    grads = {f"grad.scales.{n}": (w * sums).sum(0) for n, w in enumerate(cotangents)}
    grads["grad.x"] = slope * (weights.T @ sum(map(np.multiply, cotangents, scales)))
    if "alone" in faults and len(call["wrt"]) == 1:
        grads = {name: 2 * each for name, each in grads.items()}
    return {name: each.astype(call["dtype"]) for name, each in grads.items()}


def answer(folder, faults=()):
    call = json.loads((folder / "call.json").read_text())
    try:
        results = spread(call, load_file(folder / "inputs.safetensors"), faults)
    except Refusal as refusal:
        kind, reason = refusal.args
        kind = "unsupported" if "shy" in faults else kind
        (folder / "error.json").write_text(json.dumps({kind: reason}))
        return
    first = min(call["outputs"])
    if "wrong" in faults:
        results[first] = results[first] + 1
    if "jitter" in faults and int(folder.name) > 1:
        results[first] = np.nextafter(results[first], np.inf)
    if "shape" in faults:
        results[first] = results[first][None]
    if "lacks" in faults:
        del results[first]
    metadata = {"device": "board 7", "deterministic": str("atomics" not in faults).lower()}
    save_file(results, path := folder / "outputs.safetensors", metadata)
    if "cut" in faults:
        path.write_bytes(path.read_bytes()[:-3])
    if "long" in faults:
        path.write_bytes(path.read_bytes() + b"0")
    if "huge" in faults:
        os.truncate(path, 1 << 31)
    if "both" in faults:
        (folder / "error.json").write_text('{"error": "an older run"}')
    if "none" in faults or "garbled" in faults or "pipe" in faults:
        path.unlink()
    if "garbled" in faults:
        (folder / "error.json").write_text('{"unsupported": ')
    if "pipe" in faults:
        os.mkfifo(path)


def main(*words):
    with Path("pids").open("a") as pids:
        print(os.getpid(), file=pids)
    for line in sys.stdin:
        folder = Path(line.rstrip("\n"))
        only = [word for word in words if word.isdigit()]
        faults = words if folder.name in (only or [folder.name]) else ()
        print(f"note on call {folder.name}", file=sys.stderr, flush=True)
        if "crash" in faults:
            os.abort()
        answer(folder, faults)
        print("done", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
