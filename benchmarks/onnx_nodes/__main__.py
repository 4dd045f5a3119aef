"""`python -m benchmarks.onnx_nodes` lists the node tests of ONNX that a reference fails."""

import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.onnx_nodes.survey import survey

with TemporaryDirectory() as folder:
    found = survey(Path(folder))
for reason, names in sorted(found.left_out.items()):
    print(f"{len(names):4} left out, as {reason}: {', '.join(names[:2])}")
for result in found.untraced:
    print(f"{result.status} {result.id} on {result.backend}: {result.message}")
for (backend, status), n in sorted(Counter((r.backend, r.status) for r in found.results).items()):
    print(f"{n:4} {status} on {backend}")
print(f"{sum(map(len, found.left_out.values())):4} left out")
print(f"{len({result.op for result in found.results}):4} ops")
sys.exit(bool(found.untraced))
