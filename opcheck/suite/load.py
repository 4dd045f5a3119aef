"""Finds and reads the specs and cases of a run, and reports all their mistakes at once."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from opcheck.suite.bind import bind, expand
from opcheck.suite.case import Case
from opcheck.suite.document import Document, read_document
from opcheck.suite.draft import MAX_ELEMENTS
from opcheck.suite.edges import edge_cases
from opcheck.suite.entry import CaseEntry, CaseFileHead
from opcheck.suite.mistakes import Invalid, Mistake, Place, Refusal, unknown
from opcheck.suite.ranges import Ranges
from opcheck.suite.spec import Spec
from opcheck.suite.spec_file import read_spec
from opcheck.suite.validation import validate

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds them inside the package; a checkout, beside it.
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
_SUFFIXES = (".yaml", ".yml")
# Whether an op's cases are worth reading, given that none has a slash in its name, or one may.
Wanted = Callable[[str, bool], bool]


class Specs:
    """The specs that a run can use, by op. A bundled one is read when it is first asked for."""

    def __init__(self) -> None:
        self._bundled = {path.stem: path for path in _yaml_files(BUNDLED / "specs")}
        self._read: dict[str, Spec] = {}
        self.own: dict[str, str] = {}  # the file of each op that the project declares
        self.broken: set[str] = set()

    @property
    def ops(self) -> list[str]:
        return sorted({*self._bundled, *self._read})

    def __contains__(self, op: str) -> bool:
        return op in self._read or op in self._bundled

    def __getitem__(self, op: str) -> Spec:
        if op not in self:
            raise Refusal(unknown("op", op, self.ops))
        if op not in self._read:
            self._read[op] = read_spec(read_document(self._bundled[op]))
        return self._read[op]

    def add(self, document: Document) -> None:
        """A project's spec takes the place of a bundled one of the same op. Raises Refusal."""
        try:
            spec = read_spec(document)
        except Refusal:
            if isinstance(document.data, dict):
                self.broken.add(str(document.data.get("op")))
            raise
        if (first := self.own.setdefault(spec.op, document.file)) != document.file:
            text = f"{spec.op} already has a spec, in {first}; keep one"
            raise Refusal(document.mistake(("op",), text))
        self._read[spec.op] = spec


@dataclass(frozen=True)
class Suite:
    specs: Specs
    cases: list[Case]  # sorted by id
    paths: list[str]  # where the cases came from; none for the bundled suite
    ranges: dict[str, dict[str, Ranges]]  # for the op of every case file: each `scan:`, by file


def load_suite(
    paths: Sequence[Path] = (),
    spec_folders: Sequence[Path] = (),
    wanted: Wanted = lambda op, names_are_plain: True,
    max_elements: int = MAX_ELEMENTS,
) -> Suite:
    """Raises Refusal. The cases of ops that are not `wanted` are not read further than needed."""
    paths = paths or _project_folder("cases")
    loader = _Loader(wanted, max_elements)
    for path in loader.files(spec_folders or _project_folder("specs"), must_hold_some=False):
        if document := loader.read(path):
            loader.add_spec(document)
    if paths:
        files = loader.files(paths, must_hold_some=True)
    else:
        files = [path for path in _yaml_files(BUNDLED / "cases") if wanted(path.stem, True)]
    documents = [document for path in files if (document := loader.read(path))]
    for document in filter(_is_spec, documents):
        loader.add_spec(document)
    for document in documents:
        if not _is_spec(document):
            loader.add_cases(document)
    if loader.mistakes:
        raise Refusal(*loader.mistakes)
    cases = [loader.cases[id_] for id_ in sorted(loader.cases)]
    return Suite(loader.specs, cases, [str(path) for path in paths], loader.ranges)


def _project_folder(name: str) -> list[Path]:
    folder = Path(name)
    return [folder] if folder.is_dir() and folder.resolve() != BUNDLED / name else []


def _yaml_files(folder: Path) -> list[Path]:
    found = []
    for root, folders, names in os.walk(folder, followlinks=True):
        folders[:] = [name for name in folders if not name.startswith(".")]
        visible = (Path(root, name) for name in names if not name.startswith("."))
        found += [path for path in visible if path.suffix.lower() in _SUFFIXES]
    return sorted(found)


def _is_spec(document: Document) -> bool:
    data = document.data
    return (
        isinstance(data, dict) and "cases" not in data and bool({"reference", "outputs"} & {*data})
    )


class _Loader:
    def __init__(self, wanted: Wanted, max_elements: int) -> None:
        self.wanted, self.max_elements = wanted, max_elements
        self.specs = Specs()
        self.cases: dict[str, Case] = {}
        self.ranges: dict[str, dict[str, Ranges]] = {}
        self.mistakes: list[Mistake] = []
        self._seen: set[Path] = set()
        self._with_edges: set[str] = set()

    def files(self, paths: Sequence[Path], must_hold_some: bool) -> list[Path]:
        files = []
        for path in paths:
            if not path.exists():
                self.mistakes.append(Mistake(str(path), 0, "no such file or folder"))
            elif not path.is_dir():
                files.append(path)
            elif found := _yaml_files(path):
                files += found
            elif must_hold_some:
                self.mistakes.append(Mistake(str(path), 0, "holds no .yaml or .yml file"))
        return files

    def read(self, path: Path) -> Document | None:
        if (real := path.resolve()) in self._seen:
            return None
        try:
            document = read_document(path)
        except Refusal as refusal:
            self.mistakes += refusal.mistakes
            document = None
        self._seen.add(real)
        return document

    def add_spec(self, document: Document) -> None:
        if isinstance(document.data, dict) and {"cases", "edges", "scan"} & {*document.data}:
            self._seen.remove(Path(document.file).resolve())  # a case file, beside the specs
            return
        try:
            self.specs.add(document)
        except Refusal as refusal:
            self.mistakes += refusal.mistakes

    def add_cases(self, document: Document) -> None:
        self.mistakes += document.mistakes
        data = document.data
        if not isinstance(data, dict):
            self._note(document, (), "a case file is a mapping that starts with `op: NAME`")
            return
        ranges = None
        try:
            head = validate(CaseFileHead, data)
            ranges = head.scan
            if not head.cases and not head.edges and not ranges:
                self._note(document, ("cases",), "it has no cases; add one, or `edges: true`")
        except Invalid as error:
            self._note_all(document, (), error)
        op, written = data.get("op"), data.get("cases")
        if isinstance(op, str) and op not in self.specs and op not in self.specs.broken:
            self._note(document, ("op",), unknown("op", op, self.specs.ops))
        usable = isinstance(op, str) and op in self.specs and op not in self.specs.broken
        if usable:
            self._add_ranges(document, data["op"], ranges)
        items = written if isinstance(written, list) else []
        names = [(each.get("name"), each.get("matrix")) for each in items if isinstance(each, dict)]
        if usable and not self.wanted(data["op"], "/" not in str(names)):
            return
        spec = self.specs[data["op"]] if usable else None
        for index, item in enumerate(items):
            for case in self._cases(document, ("cases", index), item, spec):
                self._keep(document, ("cases", index), case)
        if spec and data.get("edges") is True and spec.op not in self._with_edges:
            self._with_edges.add(spec.op)
            try:
                for case in edge_cases(spec):
                    self._keep(document, ("edges",), case)
            except Invalid as error:
                self._note(document, ("edges",), f"no edge case fits the spec: {error}")

    def _add_ranges(self, document: Document, op: str, ranges: Ranges | None) -> None:
        by_file = self.ranges.setdefault(op, {})
        try:
            if ranges:
                ranges.hold_against(self.specs[op])
                by_file[document.file] = ranges
        except Invalid as error:
            self._note_all(document, ("scan",), error)

    def _cases(self, document: Document, at: Place, item: Any, spec: Spec | None) -> Iterator[Case]:
        entry = self._entry(document, at, item)
        if spec is None or entry is None:
            return
        try:
            for each in expand(spec, entry):
                yield bind(spec, each, Path(document.file).parent, self.max_elements)
        except Invalid as error:
            self._note_all(document, at, error)

    def _entry(self, document: Document, at: Place, item: Any) -> CaseEntry | None:
        """Where only optional parts are malformed, the rest comes back to be checked further."""
        try:
            return validate(CaseEntry, item)
        except Invalid as error:
            self._note_all(document, at, error)
            spoilt = {place[0] for place, _ in error.found if place}
        if not isinstance(item, dict) or spoilt & {"name", "attrs", "matrix", "raises", "dims"}:
            return None
        spoilt |= {"grad", "expect"} if "inputs" in spoilt else set()
        try:
            return validate(CaseEntry, {key: item[key] for key in item if key not in spoilt})
        except Invalid:
            return None

    def _keep(self, document: Document, at: Place, case: Case) -> None:
        is_bundled = Path(document.file).is_relative_to(BUNDLED / "cases")
        line = document.mistake(at, "").line
        case = replace(case, file="" if is_bundled else document.file, line=line)
        case = replace(case, in_series=document.data.get("edges") is True)
        if (first := self.cases.setdefault(case.id, case)) is not case:
            text = f"the id {case.id} is taken, at {first.file}:{first.line}; rename one"
            self._note(document, at, text)

    def _note(self, document: Document, place: Place, text: str) -> None:
        self.mistakes.append(document.mistake(place, text))

    def _note_all(self, document: Document, at: Place, error: Invalid) -> None:
        for place, text in error.found:
            self._note(document, (*at, *place), text)
