"""From a Baseline to its YAML: sorted, with a line for each case that passes, so diffs are small.

The lines are laid out here because PyYAML breaks up long keys, and leaves `1e-8` unquoted.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

import yaml

from opcheck.baseline.entries import Baseline, Key, KnownFailure
from opcheck.baseline.reading import ANY, TIGHT
from opcheck.baseline.severity import Severity
from opcheck.results import CHECKS, DEFAULT_FORM
from opcheck.tensors.dtypes import DTYPES

_HEADER = """\
# An opcheck baseline: `--baseline` fails a run that is worse, and `--update-baseline` rewrites it.
# An update keeps each `reason` and `link`, but no comments.
format: 1"""
_NAME = re.compile(r"(?!(?i:true|false|null|yes|no|on|off|y|n)$)[^\W\d][\w./\[\]=,+-]*")
_LONGEST_KEY = 1000  # YAML wants a `?` before a key of over 1,024 bytes


def baseline_text(baseline: Baseline) -> str:
    sources = (f"  {_name(name)}: {_name(at)}" for name, at in sorted(baseline.sources.items()))
    sections = {
        "backends": list(sources),
        "known_failures": list(_failures(baseline)),
        "passes": list(_passes(baseline)),
    }
    blocks = ["\n".join([f"{title}:", *lines]) for title, lines in sections.items() if lines]
    header = _HEADER + "\nbundled: on request" * baseline.bundled_on_request
    return "\n\n".join([header, *blocks]) + "\n"


def _failures(baseline: Baseline) -> Iterator[str]:
    entries: dict[tuple[str, str, str, KnownFailure], list[Key]] = defaultdict(list)
    for key, known in baseline.failures.items():
        entries[key.id, key.backend, key.form, known].append(key)
    # By first key, so that an entry stays in place when it gets a reason.
    for (case_id, backend, form, known), keys in sorted(entries.items(), key=lambda e: min(e[1])):
        yield f"  - case: {_name(case_id)}"
        yield from _whereabouts(backend, form, baseline.files.get(case_id, ""))
        yield f"    status: {known.status}"
        yield f"    checks: {_checks((key, False) for key in keys)}"
        yield f"    reason: {_quoted(known.reason)}"
        yield f"    link: {_quoted(known.link)}"
        if measured := [key for key in keys if key in baseline.measured]:
            yield "    measured:"
        for key in sorted(measured, key=lambda k: (DTYPES.index(k.dtype), CHECKS.index(k.check))):
            yield f"      {key.dtype} {key.check}: {_severity(baseline.measured[key])}"


def _severity(severity: Severity | None) -> str:
    if severity is None:
        return ANY
    fields = (
        f"{name}: {_name(value) if isinstance(value, str) else _number(value)}"
        for name, value in severity._asdict().items()
        if value
    )
    return "{" + ", ".join(fields) + "}"


def _number(value: float) -> str:
    """With a point before an exponent, without which YAML 1.1 reads it as text."""
    return re.sub(r"^(\d)e", r"\1.0e", f"{value:g}") if isinstance(value, float) else str(value)


def _passes(baseline: Baseline) -> Iterator[str]:
    entries: dict[tuple[str, str, str, str], dict[str, list[tuple[Key, bool]]]]
    entries = defaultdict(lambda: defaultdict(list))
    for key, tight in baseline.passes.items():
        file = baseline.files.get(key.id, "")
        entries[key.op, key.backend, key.form, file][key.case].append((key, tight))
    for (op, backend, form, file), cases in sorted(entries.items()):
        yield f"  - op: {_name(op)}"
        yield from _whereabouts(backend, form, file)
        yield "    cases:"
        for case, passes in sorted(cases.items()):
            name = _name(case)
            if len(name.encode()) > _LONGEST_KEY:
                name = f"? {name}\n      "
            yield f"      {name}: {_checks(passes)}"


def _whereabouts(backend: str, form: str, file: str) -> Iterator[str]:
    yield f"    backend: {_name(backend)}"
    if form != DEFAULT_FORM:
        yield f"    form: {_name(form)}"
    if file:
        yield f"    file: {_name(file)}"


def _checks(graded: Iterable[tuple[Key, bool]]) -> str:
    """`{float64 float32: output=tight grad}`: dtypes with the same checks stand together."""
    by_dtype: dict[str, dict[str, bool]] = defaultdict(dict)
    for key, tight in graded:
        by_dtype[key.dtype][key.check] = tight
    alike = defaultdict(list)
    for dtype in sorted(by_dtype, key=DTYPES.index):
        checks = by_dtype[dtype]
        alike[" ".join(c + TIGHT * checks[c] for c in CHECKS if c in checks)].append(dtype)
    return "{" + ", ".join(f"{' '.join(dtypes)}: {words}" for words, dtypes in alike.items()) + "}"


def _name(text: str) -> str:
    return text if _NAME.fullmatch(text) else _quoted(text)


@cache
def _quoted(text: str) -> str:
    text = text.encode(errors="backslashreplace").decode()  # YAML has no lone surrogates
    is_readable = text.replace("\n", "").isprintable()
    return yaml.safe_dump(
        text, default_style='"', width=math.inf, allow_unicode=is_readable
    ).strip()
