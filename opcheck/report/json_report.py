"""The JSON report: the one record of a run, from which every other format is drawn."""

import json
import math
import re
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from opcheck.errors import Diagnostic, UsageError
from opcheck.formats.model import path_of
from opcheck.report.text import HARMFUL
from opcheck.results import Report, Result
from opcheck.tensors.dtypes import DTYPES

_ALWAYS = ("op", "case", "backend", "form", "dtype", "check", "status", "ratio", "message")
_OF_THE_WHOLE = {"format", "results", "summary", "parts", "verdict"}
_MOST_SHARDS = 100_000
_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def json_text(report: Report) -> str:
    """Strict JSON with a result on each line, so that grep and diff work on it."""
    head = report.model_dump(exclude={"results": True, "parts": {"__all__": _OF_THE_WHOLE}})
    fields = "".join(f" {_encode(key)}: {_encode(value)},\n" for key, value in head.items())
    results = ",\n".join(f"  {_encode(_entry(result))}" for result in report.results)
    return HARMFUL.sub(_escape, f'{{\n{fields} "results": [\n{results}\n ]\n}}\n')


def _entry(result: Result) -> dict[str, Any]:
    entry = {key: getattr(result, key) for key in _ALWAYS}
    entry |= result.model_dump(exclude_defaults=True)
    if result.ratio is not None and not math.isfinite(result.ratio):
        entry["ratio"] = None
    if result.seconds:
        entry["seconds"] = round(result.seconds, 6)
    return entry


def _escape(found: re.Match[str]) -> str:
    # Many parsers refuse a lone surrogate even as an escape, so that one becomes visible text.
    is_surrogate = "\ud800" <= found[0] <= "\udfff"
    return "\\" * is_surrogate + f"\\u{ord(found[0]):04x}"


def read_report(path: Path) -> Report:
    """Raises UsageError for a file that is no report, or is broken."""

    def usage_error(text: str, line: int = 0) -> UsageError:
        return UsageError(Diagnostic(str(path), line, text))

    try:
        data = json.loads(path.read_bytes(), parse_float=_finite, parse_constant=_finite)
    except OSError as error:
        raise usage_error(f"cannot be read: {error.strerror}") from None
    except json.JSONDecodeError as error:
        hint = "it is cut short, or is not what --json wrote"
        raise usage_error(f"not valid JSON ({error.msg}); {hint}", error.lineno) from None
    except (ValueError, RecursionError):
        raise usage_error("not JSON text; name a file that --json wrote") from None
    try:
        return _report(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise usage_error(f"a broken report: {path_of(first['loc'])}: {first['msg']}") from None
    except ValueError as error:
        raise usage_error(str(error)) from None


def _finite(text: str) -> float | None:
    return number if math.isfinite(number := float(text)) else None


def _report(data: Any) -> Report:
    number = data.get("format") if isinstance(data, dict) else None
    if isinstance(number, int) and number > 1:
        raise ValueError(f"format {number} needs a newer opcheck; this one reads format 1")
    if number is None or not {"complete", "results"} <= data.keys():
        raise ValueError("no opcheck report, which has `format`, `complete` and `results`")
    report = Report.model_validate(data)
    for run in [report, *report.parts]:
        index, count = run.selection.shard or (1, 1)
        if not 1 <= index <= count <= _MOST_SHARDS:
            raise ValueError(f"a broken report: there is no shard {index}/{count}")
    if strange := {result.dtype for result in report.results} - set(DTYPES):
        raise ValueError(f"a broken report: unknown dtype {min(strange)!r}")
    return report
