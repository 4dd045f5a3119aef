"""Reads the cases of one file, and finds all their mistakes at once."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from opcheck.cases.bind import bind, expand, local_problems
from opcheck.cases.case import Case
from opcheck.cases.limits import MAX_CASES
from opcheck.cases.raw_case import RawCase
from opcheck.errors import Diagnostic, InvalidEntry, KeyPath, Problem, closest
from opcheck.formats.model import Problems, validate
from opcheck.formats.yaml_loader import Document
from opcheck.spec.spec import Spec

# A mistake under one of these keys leaves the sizes in doubt.
_SIZING = ("dims", "inputs", "attrs", "matrix", "raises")
# How deep under a key its independent entries lie.
_DEPTHS = {"dims": 2, "inputs": 2, "attrs": 2, "matrix": 2, "expect": 3}
_MOST_SHOWN = 10  # of the different mistakes in the combinations of one matrix


def read_cases(
    document: Document, spec: Spec | None, max_elements: int, diagnostics: list[Diagnostic]
) -> Iterator[tuple[KeyPath, Case]]:
    """Adds to `diagnostics`. Without a spec, it can check only how the cases are written."""
    items, folder, total = document.data.get("cases"), Path(document.file).parent, 0
    for index, item in enumerate(items if isinstance(items, list) else []):
        at, found = ("cases", index), Problems()
        cases = _cases(item, spec, folder, max_elements, found)
        diagnostics += [document.diagnostic((*at, *place), text) for place, text in found]
        if (total := total + (len(cases) or 1)) > MAX_CASES:
            text = f"the file has over {MAX_CASES:,} cases; split it, or use `opcheck scan`"
            diagnostics.append(document.diagnostic(at, text))
            return
        yield from ((at, case) for case in cases)


def _cases(item: Any, spec: Spec | None, folder: Path, limit: int, found: Problems) -> list[Case]:
    if not isinstance(item, dict):
        found.add((), "a case is a mapping that starts with `name: NAME`")
        return []
    with found:
        entry = validate(RawCase, item)
    if spec is None:
        return []
    if found:
        _check_the_rest(item, spec, folder, limit, found)
        return []
    with found:
        return _combinations(spec, entry, folder, limit, found)
    found += local_problems(spec, entry, folder, limit)  # its matrix is wrong
    return []


def _check_the_rest(
    item: dict[str, Any], spec: Spec, folder: Path, limit: int, found: Problems
) -> None:
    """What is well formed in a malformed case can still be held against the spec."""
    places = [place for place, _ in found]
    meant = {closest(place[0], RawCase.model_fields) for place in places}
    rest = {"name": "unnamed"} | _without(item, places)
    if "raises" in meant:
        rest["raises"] = True
    with found:
        entry = validate(RawCase, rest)
        found += local_problems(spec, entry, folder, limit)
        if meant.isdisjoint(_SIZING):
            entry.expect = None if "expect" in meant else entry.expect
            _combinations(spec, entry, folder, limit, found)


def _without(item: dict[str, Any], places: list[KeyPath]) -> dict[str, Any]:
    """Leaves out each tensor, attribute or other key in which one of the places lies."""

    def pruned(node: Any, at: KeyPath) -> Any:
        if not isinstance(node, dict) or not any(cut[: len(at)] == at for cut in cuts):
            return node
        return {key: pruned(node[key], (*at, key)) for key in node if (*at, key) not in cuts}

    cuts = {place[: _DEPTHS.get(str(place[0]), 1)] for place in places}
    return pruned(item, ())


def _combinations(
    spec: Spec, entry: RawCase, folder: Path, limit: int, found: Problems
) -> list[Case]:
    cases: list[Case] = []
    counts: Counter[Problem] = Counter()
    firsts: dict[Problem, str] = {}
    rows = expand(spec, entry)
    for row in rows:
        try:
            cases.append(bind(spec, row, folder, limit))
        except InvalidEntry as error:
            counts.update(error.found)
            firsts = dict.fromkeys(error.found, row.name.removeprefix(entry.name)) | firsts
        if len(counts) >= _MOST_SHOWN:
            break
    for (place, text), count in counts.items():
        is_varied = len(place) > 1 and place[0] in ("attrs", "dims") and place[1] in entry.matrix
        whose = "" if count == len(rows) else f"with {firsts[place, text]}: "
        found.append((("matrix", place[1]) if is_varied else place, whose + text))
    return cases
