"""`python -m benchmarks.framework_pages` writes what the manual says of the bundled backends.

That is the support tables under docs/frameworks, and the known faults under docs/conformance.
"""

import inspect
import json
import re
import shlex
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from importlib.metadata import entry_points
from multiprocessing import get_context
from pathlib import Path

from opcheck.interface.backend import Backend
from opcheck.interface.known_faults import KINDS, KnownFault

DOCS = Path(__file__).resolve().parents[1] / "docs"
# By backend and reason: the id and dtype of a small bundled case that meets the fault.
CASES = Path(__file__).with_name("fault_cases.json")
PACKAGES = {"cpu": "torch", "jax": "jax", "onnxruntime": "onnx", "paddle": "paddle"}
SUPPORT_TABLES = ("jax", "onnxruntime", "paddle")
PAGES = {
    "cpu": (
        "torch",
        "These are the faults of `cpu`. `cpu-compiled` shares those of the ops that Inductor "
        "hands to\nthe eager kernels. `cuda` lists the faults of `ctc_loss` and `sequence_pool`, "
        "because torch's CUDA\nsource has the same code. They have not been seen on a GPU.",
    ),
    "cpu-compiled": (
        "torch.compile",
        "These are the faults of `cpu-compiled`. `cuda-compiled` shares the one about loops that "
        "are unrolled.",
    ),
    "jax": ("JAX", "These are the faults of `jax`."),
    "onnxruntime": (
        "ONNX Runtime",
        "These are the faults of `onnxruntime`. `torch-onnx` shares those of LSTM and GRU.",
    ),
    "paddle": ("Paddle", "These are the faults of `paddle`."),
    "paddle2onnx": ("paddle2onnx", "These are the faults of `paddle2onnx`."),
}
_FLOATS = ("float64", "float32", "float16", "bfloat16")
_TABLE = re.compile(r"\| op \| calls \|.*?\n\n", re.S)


def table(head: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [head, ["---"] * len(head), *rows])


def _quoted(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in dict.fromkeys(names))


def bundled_backend(name: str) -> Backend:
    return entry_points(group="opcheck.backends")[name].load()


def support_table(name: str) -> str:
    backend = bundled_backend(name)
    calls = import_module(f"opcheck.backends.{PACKAGES[name]}.kernels").kernel.calls
    rows = []
    for op in sorted(calls):
        forms = defaultdict(list)  # by their dtypes
        for (kernel_op, form), kernel in backend.kernels.items():
            if kernel_op == op:
                floats = [each for each in _FLOATS if each in kernel.dtypes]
                forms[", ".join(floats)].append(form)
        for dtypes, names in forms.items():
            shown = "" if names == ["default"] else _quoted(names)
            rows.append([f"`{op}`", _quoted(calls[op]), shown, dtypes])
    return table(["op", "calls", "forms", "float dtypes"], rows)


def with_support_table(name: str) -> str:
    # These frameworks do not all load into one process.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        text = pool.submit(support_table, name).result()
    return _TABLE.sub(lambda _: f"{text}\n\n", support_page(name).read_text())


def support_page(name: str) -> Path:
    return DOCS / "frameworks" / f"{name}.md"


def faults_page(name: str) -> Path:
    stem = {"cpu": "torch", "cpu-compiled": "torch-compiled"}.get(name, name)
    return DOCS / "conformance" / f"{stem}.md"


def faults_of(name: str) -> list[KnownFault]:
    """A backend's own known faults, without its kernels."""
    backend = Backend(name)
    if name == "cpu-compiled":
        module = import_module("opcheck.backends.torch.compiled_faults")
        module.list_faults_of_the_cpu(backend)
        module.list_known_faults(backend)
    elif name == "paddle2onnx":
        for op in ("stacked_gru", "stacked_lstm"):
            import_module("opcheck.backends.paddle.export_faults").list_known_faults(backend, op)
    else:
        module = import_module(f"opcheck.backends.{PACKAGES[name]}.faults")
        for function, options in module.known_fault:
            backend.known_fault(**options)(function)
    return backend.known_faults


def split_docstring(docstring: str | None) -> tuple[str, str]:
    """A known fault's docstring is code, after a paragraph unless it starts on a new line."""
    text = inspect.cleandoc(docstring or "")
    prose, _, code = text.partition("\n\n")
    return ("", text) if (docstring or "").startswith("\n") else (prose, code)


def _preface(name: str, fault: KnownFault) -> str:
    """What the lines import. It follows the first paragraph of their module's docstring."""
    home = f"opcheck.backends.{PACKAGES[name]}.faults" if name in PACKAGES else ""
    module = import_module(home or fault.applies.__module__)
    return (inspect.getdoc(module) or "").partition("\n\n")[2]


def _entry(name: str, alike: list[KnownFault], case: str) -> str:
    fault = next(each for each in alike if each.applies.__doc__)
    prose, code = split_docstring(fault.applies.__doc__)
    ranges = ", ".join(
        f"`{package}{','.join(sorted(map(str, wanted), reverse=True))}`"
        for package, wanted in fault.versions.items()
    )
    facts = f"**{fault.kind.capitalize()}.** {fault.evidence} {prose}".split()
    parts = [
        f"### {_quoted([each.op for each in alike])}: {fault.reason}",
        " ".join(facts) + f"\nIt was seen on {fault.seen}, and is listed for {ranges}.",
        f"```python\n{code}\n```" * bool(code),
    ]
    if case:
        case_id, dtype, *deep = case.split()
        words = ["opcheck", "run", "-b", name, "--case", case_id, "--dtype", dtype, *deep]
        parts.append(f"To see it in opcheck: `{shlex.join(words)}`")
    return "\n\n".join(filter(None, parts))


def known_faults_text(name: str) -> str:
    title, scope = PAGES[name]
    faults, cases = faults_of(name), json.loads(CASES.read_text()).get(name, {})
    by_reason = defaultdict(list)
    for fault in sorted(faults, key=lambda each: (each.op, each.reason)):
        by_reason[fault.reason].append(fault)
    counts = Counter(alike[0].kind for alike in by_reason.values())
    parts = [
        f"# Known faults of {title}",
        "<!-- Generated by `python -m benchmarks.framework_pages`. -->",
        scope,
        "Each fault has a [kind](../known-faults.md#kinds). The kinds are model-labelled, and the "
        "framework's\nmaintainers have not confirmed them.",
        table(["kind", "faults"], [[kind, str(counts[kind])] for kind in KINDS if counts[kind]]),
        "## Faults",
        "The lines of code show each fault without opcheck. A comment gives what its line returns.",
        _preface(name, faults[0]),
        *(_entry(name, alike, cases.get(reason, "")) for reason, alike in by_reason.items()),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def main() -> None:
    for name in SUPPORT_TABLES:
        support_page(name).write_text(with_support_table(name))
    for name in PAGES:
        faults_page(name).write_text(known_faults_text(name))


if __name__ == "__main__":
    main()
