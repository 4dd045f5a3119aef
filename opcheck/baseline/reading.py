"""From a baseline's YAML file, which people edit, to a Baseline."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from opcheck.baseline.entries import Baseline, Key, KnownFailure
from opcheck.baseline.severity import Kind, Severity
from opcheck.errors import Diagnostic, InvalidEntry, KeyPath, UsageError, unknown
from opcheck.formats.model import FileModel, validate
from opcheck.formats.yaml_loader import read_document
from opcheck.results import CHECKS, DEFAULT_FORM
from opcheck.tensors.dtypes import canonical

TIGHT = "=tight"
ANY = "any"  # in place of a measurement, for a failure whose size differs from run to run


class _Severity(FileModel):
    kind: Kind = "values"
    tensor: str = ""
    wrong: int = Field(0, ge=0)
    nan: int = Field(0, ge=0)
    error: float = Field(0.0, ge=0, allow_inf_nan=False)
    ratio: float = Field(0.0, ge=0, allow_inf_nan=False)
    seed: int = 0


def _none_for_any(value: Any) -> Any:
    if not isinstance(value, dict) and value != ANY:
        raise ValueError(f"expected what --update-baseline wrote, or `{ANY}`")
    return None if value == ANY else value


class _Failure(FileModel):
    case: str
    backend: str
    form: str = DEFAULT_FORM
    file: str = ""
    status: Literal["fail", "error", "crash", "timeout"] = "fail"
    checks: dict[str, str | list[str]]
    reason: str | None = None
    link: str | None = None
    measured: dict[str, Annotated[_Severity | None, BeforeValidator(_none_for_any)]] | None = None


class _Passes(FileModel):
    op: str
    backend: str
    form: str = DEFAULT_FORM
    file: str = ""
    cases: dict[str, dict[str, str | list[str]]] | None


class _File(FileModel):
    format: Literal[1] = 1
    bundled: Literal["on request"] | None = None
    backends: dict[str, str] | None = None
    known_failures: list[_Failure] | None = None
    passes: list[_Passes] | None = None


def read_baseline(path: Path, may_be_new: bool = False) -> Baseline:
    """Raises UsageError with every mistake in the file."""
    document = read_document(path) if path.exists() else None
    if document is None or document.data is None:
        if may_be_new:
            return Baseline()
        state = "is empty" if document else "does not exist"
        raise UsageError(
            Diagnostic(str(path), 0, f"the baseline {state}; add --update-baseline once")
        )
    diagnostics = list(document.diagnostics)
    try:
        _require_baseline(document.data)
        baseline = _build(validate(_File, document.data))
    except InvalidEntry as invalid:
        diagnostics += [document.diagnostic(place, text) for place, text in invalid.found]
    if diagnostics:
        raise UsageError(*diagnostics)
    return baseline


def _require_baseline(data: object) -> None:
    if not isinstance(data, dict) or {"op", "results"} & data.keys():
        raise InvalidEntry(((), "this is no baseline; name a file that --update-baseline wrote"))
    if isinstance(number := data.get("format"), int) and number > 1:
        raise InvalidEntry(
            (("format",), f"format {number} needs a newer opcheck; this one reads 1")
        )


def _build(written: _File) -> Baseline:
    baseline = Baseline(sources=dict(written.backends or {}))
    baseline.bundled_on_request = bool(written.bundled)
    found: list[tuple[KeyPath, str]] = []
    for place, entry, case_id, checks in _cases(written):
        try:
            _add(baseline, entry, case_id, checks)
        except ValueError as error:
            found.append((place, str(error)))
    for index, failure in enumerate(written.known_failures or []):
        for where, severity in (failure.measured or {}).items():
            try:
                _add_measured(baseline, failure, where, severity)
            except ValueError as error:
                found.append((("known_failures", index, "measured", where), str(error)))
    if found:
        raise InvalidEntry(*found)
    return baseline


def _cases(
    written: _File,
) -> Iterator[tuple[KeyPath, _Failure | _Passes, str, dict[str, str | list[str]]]]:
    for index, failure in enumerate(written.known_failures or []):
        yield ("known_failures", index, "checks"), failure, failure.case, failure.checks
    for index, passes in enumerate(written.passes or []):
        for name, checks in (passes.cases or {}).items():
            yield ("passes", index, "cases", name), passes, f"{passes.op}/{name}", checks


def _add(
    baseline: Baseline, entry: _Failure | _Passes, case_id: str, checks: dict[str, str | list[str]]
) -> None:
    op, slash, case = case_id.partition("/")
    if not slash:
        raise ValueError(f"the case {case_id!r} lacks its op; write OP/{case_id}")
    if entry.file:
        baseline.files[case_id] = entry.file
    for dtypes, words in checks.items():
        for dtype, check, tight in _expand(
            dtypes, words if isinstance(words, str) else " ".join(words)
        ):
            key = Key(op, case, entry.backend, entry.form, dtype, check)
            if key in baseline.failures or key in baseline.passes:
                raise ValueError(
                    f"{dtype} {check} of {case_id} on {entry.backend} stands twice; keep one"
                )
            if isinstance(entry, _Passes):
                baseline.passes[key] = tight
            else:
                known = KnownFailure(entry.status, entry.reason or "", entry.link or "")
                baseline.failures[key] = known


def _add_measured(
    baseline: Baseline, entry: _Failure, where: str, severity: _Severity | None
) -> None:
    """It may stand in another entry of its case than its failure, since people split entries."""
    op, _, case = entry.case.partition("/")
    if len(words := where.split()) != 2:
        raise ValueError(f"expected a dtype and a check, as in `float32 output`, not {where!r}")
    ((dtype, check, _tight),) = _expand(*words)
    key = Key(op, case, entry.backend, entry.form, dtype, check)
    if key in baseline.failures and baseline.failures[key].status == "fail":
        baseline.measured[key] = Severity(**severity.model_dump()) if severity else None


@cache
def _expand(dtypes: str, checks: str) -> list[tuple[str, str, bool]]:
    """`float64 float32: output=tight grad` stands for four results."""
    graded = [(word.removesuffix(TIGHT), word.endswith(TIGHT)) for word in checks.split()]
    for check, _ in graded:
        if check not in CHECKS:
            raise ValueError(unknown("check", check, CHECKS))
    return [(canonical(dtype), *each) for dtype in dtypes.split() for each in graded]
