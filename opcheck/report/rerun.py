"""The shell commands that run exactly one result again, and that export its case."""

import os
import shlex
from bisect import bisect_left, bisect_right

from opcheck.baseline.scope import run_of
from opcheck.report.text import one_line
from opcheck.results import DEFAULT_FORM, FAILURES, REFERENCE, Report, Result


def rerun(result: Result, report: Report) -> str:
    run = run_of(result, report)
    if run.call:
        checks = f", checks={[result.check]}" * (result.backend != REFERENCE)
        return one_line(f"{run.call}(..., k={result.id!r}, dtypes={[result.dtype]}{checks})")
    for scan in () if result.file else run.scans:
        if scan.op == result.op and result.backend in (scan.backend, REFERENCE):
            return " ".join(map(_quoted, shlex.split(scan.command)))
    if run.export:
        words = ["opcheck", "verify", run.export, *_exactly(result, report, run), *_specs(run)]
        return " ".join(map(_quoted, words + ["--tight"] * run.selection.tight))
    words = ["opcheck", "run", *_path(result)]
    words += ["-b", source] if (source := _source(result, run)) else []
    words += _specs(run) + _exactly(result, report, run) + _values(result, run)
    if run.timeout and "timeout" in (result.status, result.observed):
        words += ["--timeout", f"{run.timeout:g}"]
    return " ".join(map(_quoted, words + ["--tight"] * run.selection.tight))


def export_command(result: Result, report: Report) -> str:
    """What writes the calls of a failed case as files; nothing where no command can."""
    run = run_of(result, report)
    if run.call or run.export or result.backend == REFERENCE or (run.scans and not result.file):
        return ""
    if (result.observed or result.status) not in FAILURES:
        return ""
    words = ["opcheck", "export", "DIR", *_path(result), *_specs(run)]
    words += ["--case", result.id, "--dtype", result.dtype, *_values(result, run)]
    return " ".join(map(_quoted, words))


def _path(result: Result) -> list[str]:
    return ["./" * result.file.startswith("-") + result.file] if result.file else []


def _specs(run: Report) -> list[str]:
    return [word for folder in run.selection.specs for word in ("--specs", folder)]


def _values(result: Result, run: Report) -> list[str]:
    """The options that give the case the same inputs again."""
    words = ["--seed", str(run.seed)] if run.seed else []
    words += ["--max-elements", str(run.max_elements)] if run.max_elements else []
    return words + ["--deep"] * (result.deep or run.selection.deep)


def _exactly(result: Result, report: Report, run: Report) -> list[str]:
    """The options that select this result and no other."""
    words = ["--case", result.id]
    if result.backend == REFERENCE:
        # A broken reference shows only when a backend needs its results.
        is_broken = (result.observed or result.status) == "error"
        return [*words, "--dtype", result.dtype] if is_broken else [*words, "--check", REFERENCE]
    words += ["--dtype", result.dtype, "--check", result.check]
    if result.form != DEFAULT_FORM or run.selection.forms or _has_other_forms(result, report):
        words += ["--form", result.form]
    source = _source(result, run)
    if run.selection.backend_names or sum(each.source == source for each in run.backends) > 1:
        words += ["--backend-name", result.backend]
    return words


def _has_other_forms(result: Result, report: Report) -> bool:
    """A report's results are sorted by their keys."""
    start, stop = (
        find(report.results, result.key[:3], key=lambda each: each.key[:3])
        for find in (bisect_left, bisect_right)
    )
    return any(each.form != result.form for each in report.results[start:stop])


def _source(result: Result, run: Report) -> str:
    """A reference is checked in any run, so any backend that works will do for it."""
    for backend in run.backends:
        if backend.name == result.backend or (
            result.backend == REFERENCE and not backend.unavailable
        ):
            return backend.source or backend.name
    return "" if result.backend == REFERENCE else result.backend


def _quoted(word: str) -> str:
    """Control characters go as `$'\\x1b'`, which is safe to show and which the shell undoes."""
    if one_line(word) == word:
        return shlex.quote(word)
    return "$'" + "".join(map(_escaped, word)) + "'"


def _escaped(character: str) -> str:
    if one_line(character) == character:
        return "\\" * (character in "\\'") + character
    is_byte = "\udc80" <= character <= "\udcff"  # of a file name that is no UTF-8
    raw = os.fsencode(character) if is_byte else character.encode(errors="surrogatepass")
    return "".join(f"\\x{byte:02x}" for byte in raw)
