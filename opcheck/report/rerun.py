"""The shell command that runs one result's case again."""

import os
import shlex

from opcheck.baseline.entries import key_of
from opcheck.baseline.scope import reads, selects
from opcheck.report.text import one_line
from opcheck.results import REFERENCE, Report, Result


def rerun(result: Result, report: Report) -> str:
    run = _run_of(result, report)
    for scan in () if result.file else run.scans:
        if scan.op == result.op and result.backend in (scan.backend, REFERENCE):
            return " ".join(map(_quoted, shlex.split(scan.command)))
    words = ["opcheck", "run"]
    if result.file:
        words.append(f"./{result.file}" if result.file.startswith("-") else result.file)
    words += ["-b", source] if (source := _source(result, run)) else []
    for folder in run.selection.specs:
        words += ["--specs", folder]
    words += ["-k", result.id]
    if result.backend != REFERENCE:
        words += ["--dtype", result.dtype]
    if run.seed:
        words += ["--seed", str(run.seed)]
    if run.timeout and "timeout" in (result.status, result.observed):
        words += ["--timeout", f"{run.timeout:g}"]
    if run.max_elements:
        words += ["--max-elements", str(run.max_elements)]
    words += ["--deep"] * result.deep + ["--tight"] * run.selection.tight
    return " ".join(map(_quoted, words))


def _run_of(result: Result, report: Report) -> Report:
    for run in report.parts:
        ran = {REFERENCE, *(each.name for each in run.backends if not each.unavailable)}
        if (
            result.backend in ran
            and selects(run.selection, key_of(result))
            and reads(tuple(run.selection.paths), result.file)
            and result.id not in run.left_out
        ):
            return run
    return report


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
