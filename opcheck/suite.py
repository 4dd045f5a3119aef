"""Finds and reads the specs and cases of a run, and reports all their mistakes at once."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from opcheck.bundle import BUNDLED, bundled_files, is_bundle, is_shared_part, with_parents
from opcheck.cases.case import Case
from opcheck.cases.limits import MAX_ELEMENTS
from opcheck.cases.load import read_cases
from opcheck.cases.raw_case import CaseFileHead
from opcheck.cases.scan_ranges import Ranges
from opcheck.errors import Diagnostic, InvalidEntry, KeyPath, UsageError, unknown
from opcheck.formats.extends import parent_files
from opcheck.formats.model import Problems, validate
from opcheck.formats.yaml_files import yaml_files
from opcheck.formats.yaml_loader import Document, read_document
from opcheck.generate.sampling import sampled
from opcheck.generate.series import generated_cases
from opcheck.spec.registry import Specs
from opcheck.spec.spec import Spec

# Whether an op's cases are worth reading, given that none has a slash in its name, or one may.
Wanted = Callable[[str, bool], bool]
# From the written cases of some ops to the generated ones of as many as it likes, both by op.
GenerateAhead = Callable[[Specs, dict[str, list[Case]]], dict[str, list[Case]]]


@dataclass(frozen=True)
class Suite:
    specs: Specs
    cases: list[Case]  # sorted by id
    paths: list[str]  # where the cases came from; none for the bundled suite
    ranges: dict[str, dict[str, Ranges]]  # for the op of every case file: each `scan:`, by file
    misfits: list[Diagnostic]  # the project's specs that the bundled cases of their op do not fit
    bundled_ops: list[str] = field(default_factory=list)  # with bundled cases beside `paths`


def load_suite(
    paths: Sequence[Path] = (),
    spec_folders: Sequence[Path] = (),
    wanted: Wanted = lambda op, names_are_plain: True,
    max_elements: int = MAX_ELEMENTS,
    wants_edges: Callable[[Specs, str], bool] = lambda specs, op: True,
    adds_bundled: Callable[[str, bool], bool] = lambda op, has_own_cases: False,
    specs: Specs | None = None,
    generate_ahead: GenerateAhead = lambda specs, written: {},
) -> Suite:
    """Raises UsageError. The cases of ops that are not `wanted` are not read further than needed.

    The bundled suite's edge cases take seconds to work out. They come last, for `wants_edges` only.
    Beside a project's cases, an op gets its bundled ones if `adds_bundled` says so. `specs` gets
    the project's specs before any of these functions is called.
    """
    paths = paths or project_folder("cases")
    loader = _Loader(specs or Specs(), wanted, max_elements)
    loader.add(loader.files(spec_folders or project_folder("specs"), False), are_specs=True)
    loader.add(loader.files(paths, must_hold_some=True), are_specs=False)
    own = {*loader.with_edges, *(case.spec.op for case in loader.cases.values())}
    bundled = [
        path
        for path in bundled_files("cases")
        if path.stem not in loader.specs.unrelated
        and (not paths or adds_bundled(path.stem, path.stem in own))
        and wanted(path.stem, True)
    ]
    for op in list(loader.with_edges):
        loader.add_edges(loader.with_edges.pop(op), loader.specs[op])
    loader.add_bundled(bundled, own)
    ops = [
        op for op in loader.with_edges if not loader.diagnostics and wants_edges(loader.specs, op)
    ]
    written: dict[str, list[Case]] = {op: [] for op in ops}
    for case in loader.cases.values():
        written.get(case.spec.op, []).append(case)
    ready = generate_ahead(loader.specs, written)
    for op in ops:
        if not loader.diagnostics:
            loader.add_edges(loader.with_edges[op], loader.specs[op], ready.get(op))
    if loader.diagnostics:
        raise UsageError(*loader.diagnostics)
    return Suite(
        loader.specs,
        [loader.cases[id_] for id_ in sorted(loader.cases)],
        [str(path) for path in paths],
        loader.ranges,
        loader.misfits,
        sorted({path.stem for path in bundled}) if paths else [],
    )


def project_folder(name: str) -> list[Path]:
    folder = Path(name)
    return [folder] if folder.is_dir() and not is_bundle(folder, name) else []


def _is_spec(document: Document, otherwise: bool) -> bool:
    """Specs and case files may share a folder. `otherwise` decides where the keys do not."""
    keys = document.data.keys() if isinstance(document.data, dict) else set()
    if "cases" in keys:
        return False
    return bool(keys & {"reference", "outputs"}) or (otherwise and not keys & {"edges", "scan"})


class _Loader:
    def __init__(self, specs: Specs, wanted: Wanted, max_elements: int) -> None:
        self.specs, self.wanted, self.max_elements = specs, wanted, max_elements
        self.cases: dict[str, Case] = {}
        self.ranges: dict[str, dict[str, Ranges]] = {}
        self.diagnostics: list[Diagnostic] = []
        self.misfits: list[Diagnostic] = []
        self._seen: set[str] = set()
        self._parents: set[str] = set()  # the files that others extend
        self.with_edges: dict[str, Document] = {}  # by op, the first file that turns them on

    def files(self, paths: Sequence[Path], must_hold_some: bool) -> list[Path]:
        files = []
        for path in paths:
            try:
                found = yaml_files(path)
            except UsageError as usage_error:
                self.diagnostics += usage_error.diagnostics
                continue
            if must_hold_some and not found:
                self.diagnostics.append(Diagnostic(str(path), 0, "holds no .yaml or .yml file"))
            files += found
        return files

    def add(self, files: list[Path], are_specs: bool) -> None:
        """Specs come first, since the cases need them. Among specs, case files are passed over."""
        documents: dict[str, Document] = {}
        for path in files:
            if (real := os.path.realpath(path)) in self._seen or real in documents:
                continue
            try:
                documents[real] = read_document(path)
            except UsageError as usage_error:
                self.diagnostics += usage_error.diagnostics
                self.specs.broken.update([path.stem] if are_specs else [])
                self._seen.add(real)
        self._parents.update(file for each in documents.values() for file in parent_files(each))
        case_files = []
        for real, document in documents.items():
            has_op = isinstance(document.data, dict) and "op" in document.data
            if not has_op and (real in self._parents or is_shared_part(Path(real))):
                continue  # it is read with the files that extend it
            if _is_spec(document, otherwise=are_specs):
                self._add_spec(document)
            elif are_specs:
                continue
            else:
                case_files.append(document)
            self._seen.add(real)
        for document in case_files:
            self._add_case_file(document)

    def add_bundled(self, files: list[Path], with_own_cases: set[str]) -> None:
        """A project's spec for a bundled op gets all of its cases or, if any misfits, none."""
        self.add([path for path in files if path.stem not in self.specs.own], are_specs=False)
        for op, file in self.specs.own.items():
            before, cases, edges = len(self.diagnostics), dict(self.cases), dict(self.with_edges)
            self.add([path for path in files if path.stem == op], are_specs=False)
            if found := self.diagnostics[before:]:
                del self.diagnostics[before:]
                self.cases, self.with_edges = cases, edges
                if op in with_own_cases:
                    continue
                cause = f"it replaces the bundled {op}, whose cases do not fit it"
                hint = f"write its own with `opcheck new case {op}`, or rename the op"
                self.misfits.append(Diagnostic(file, 0, f"{cause}; {hint}. The first: {found[0]}"))

    def _add_spec(self, document: Document) -> None:
        try:
            self.specs.add(document)
        except UsageError as usage_error:
            self.diagnostics += usage_error.diagnostics

    def _add_case_file(self, document: Document) -> None:
        try:
            document = with_parents(document, "cases")
        except UsageError as usage_error:
            self.diagnostics += usage_error.diagnostics
            return
        self.diagnostics += document.diagnostics
        data, found = document.data, Problems()
        if not isinstance(data, dict):
            state = "it is empty; a case file" if data is None else "a case file is a mapping that"
            self.diagnostics.append(document.diagnostic((), f"{state} starts with `op: NAME`"))
            return
        head = None
        with found:
            head = validate(CaseFileHead, data)
        if head and not (head.cases or head.edges or head.scan):
            found.append((("cases",), "it has no cases; add one, or `edges: true`"))
        op = self._op(data.get("op"), found)
        if op is not None:
            self._add_ranges(document, op, head.scan if head else None, found)
        if op is None or self.wanted(op, _names_are_plain(data.get("cases"))):
            self._add_cases(document, None if op is None else self.specs[op])
        self.diagnostics += [document.diagnostic(*each) for each in found]

    def _op(self, op: object, found: Problems) -> str | None:
        """None unless it has a sound spec."""
        if not isinstance(op, str) or op in self.specs.broken:
            return None
        if op not in self.specs:
            found.append((("op",), unknown("op", op, self.specs.ops)))
            return None
        return op

    def _add_ranges(
        self, document: Document, op: str, ranges: Ranges | None, found: Problems
    ) -> None:
        by_file = self.ranges.setdefault(op, {})
        try:
            if ranges:
                ranges.check_against(self.specs[op])
                by_file[document.file] = ranges
        except InvalidEntry as error:
            found += [(("scan", *place), text) for place, text in error.found]

    def _add_cases(self, document: Document, spec: Spec | None) -> None:
        cases = list(read_cases(document, spec, self.max_elements, self.diagnostics))
        if spec and _has_edges(document):
            self.with_edges.setdefault(spec.op, document)
        self._keep(document, cases)

    def add_edges(self, document: Document, spec: Spec, ready: list[Case] | None = None) -> None:
        written = (case for case in self.cases.values() if case.spec is spec)
        try:
            cases = ready or generated_cases(spec, written)
            cases = sampled(cases) if document.data["edges"] == "sampled" else cases
            self._keep(document, [(("edges",), case) for case in cases])
        except InvalidEntry as error:
            text = f"no edge case fits the spec: {error}"
            self.diagnostics.append(document.diagnostic(("edges",), text))

    def _keep(self, document: Document, cases: list[tuple[KeyPath, Case]]) -> None:
        file = "" if Path(document.file).is_relative_to(BUNDLED / "cases") else document.file
        clashes = {}
        for at, case in cases:
            in_series = at == ("edges",) or (not file and _has_edges(document))
            case = replace(case, file=file, line=document.line(at), in_series=in_series)
            first = self.cases.setdefault(case.id, case)
            if first is not case and first.calls and case.calls and first.file != file:
                # Two recorded models made the same call, from which the name follows.
                self.cases[case.id] = replace(first, calls=first.calls + case.calls)
            # A project's case takes the place of a bundled one, of which it is often a copy.
            elif first is not case and (file or not first.file):
                place = f"{first.file or 'the bundled file'}:{first.line}"
                clashes[at] = f"the id {case.id} is taken, at {place}; rename one"
        self.diagnostics += [document.diagnostic(*each) for each in clashes.items()]


def _has_edges(document: Document) -> bool:
    return document.data.get("edges") is True or document.data.get("edges") == "sampled"


def _names_are_plain(cases: object) -> bool:
    """Whether no id will have a slash beside the one after its op."""
    items = cases if isinstance(cases, list) else []
    names = [(each.get("name"), each.get("matrix")) for each in items if isinstance(each, dict)]
    return "/" not in str(names)
