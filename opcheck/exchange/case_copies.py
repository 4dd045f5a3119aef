"""The project's cases inside an export: copied without their known answers, and read back."""

import hashlib
import shutil
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from opcheck.bundle import bundled_files, read_whole
from opcheck.cases.case import Case
from opcheck.errors import Diagnostic, UsageError
from opcheck.exchange.manifest import ExportedFile, Manifest
from opcheck.formats.yaml_loader import read_document
from opcheck.spec.attribute import plain
from opcheck.spec.registry import Specs
from opcheck.suite import load_suite

CASES = "cases"


class _Dumper(yaml.SafeDumper):
    """Quotes all text, since PyYAML would leave `1e5` bare, which YAML 1.2 reads as a number."""

    def represent_data(self, data: Any) -> yaml.Node:
        if isinstance(data, str):
            return self.represent_scalar("tag:yaml.org,2002:str", data, style='"')
        return super().represent_data(data)


def copy_cases(cases: list[Case], folder: Path) -> list[ExportedFile]:
    """Raises OSError or UsageError."""
    by_file = defaultdict(list)
    for case in cases:
        by_file[case.spec.op, case.file].append(case)
    files = []
    for number, ((op, file), some) in enumerate(by_file.items()):
        if file:
            _copy(Path(file), some, _copy_path(folder, number))
        entry = ExportedFile(op=op, file=file, cases=[case.id for case in some])
        if file and (answered := [case.id for case in some if case.answer]):
            entry.answered, entry.sha256 = answered, _sha256(file)
        files.append(entry)
    return files


def _copy_path(folder: Path, number: int) -> Path:
    return folder / CASES / f"{number}.yaml"


def _sha256(file: str) -> str:
    return hashlib.sha256(Path(file).read_bytes()).hexdigest()


def _copy(original: Path, cases: list[Case], copy: Path) -> None:
    document, lines = read_whole(original, CASES), {case.line for case in cases}
    entries = [
        plain({key: value for key, value in entry.items() if key != "expect"})
        for index, entry in enumerate(document.data.get("cases") or [])
        if document.line(("cases", index)) in lines
    ]
    # Edge cases include invalid calls only beside a written one, and dtypes take turns among all.
    has_invalid = any(entry.get("raises") for entry in document.data.get("cases") or [])
    if any(case.is_edge and (has_invalid or case.raises) for case in cases):
        attrs = cases[0].attrs
        entries.append({"name": f"(invalid {copy.stem})", "attrs": attrs, "raises": True})
    copy.parent.mkdir(exist_ok=True)
    names: dict[str, str] = {}
    for tensor in _tensors(entries):
        if file := tensor.get("file"):
            tensor["file"] = names.setdefault(file, f"{copy.stem}.{len(names)}.npy")
    for file, name in names.items():
        shutil.copyfile(original.parent / file, copy.parent / name)
    head = {key: value for key, value in document.data.items() if key not in ("scan", "extends")}
    data = plain(head | {"cases": entries})
    text = yaml.dump(data, Dumper=_Dumper, default_flow_style=None, sort_keys=False)
    copy.write_text(text, "ascii")


def _tensors(entries: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for entry in entries:
        for given in (entry.get("inputs") or {}).values():
            yield from filter(None, given if isinstance(given, list) else [given])


def load_cases(manifest: Manifest, folder: Path, spec_paths: list[Path]) -> list[Case]:
    """The exported cases, each as if it came from its first place. Raises UsageError."""
    entries = manifest.case_files
    copies = [_copy_path(folder, n) for n, entry in enumerate(entries) if entry.file]
    for copy in copies:
        # Any other file would be read as a spec, and the code that it names would be run.
        if not isinstance(data := read_document(copy).data, dict) or "cases" not in data:
            raise UsageError(Diagnostic(str(copy), 0, "it is not as `opcheck export` wrote it"))
    ops = {entry.op for entry in entries if not entry.file}
    bundled = [path for path in bundled_files(CASES) if path.stem in ops]
    own, theirs = (_load(paths, spec_paths, manifest) for paths in (copies, bundled))
    cases = []
    for entry in entries:
        found, originals = own if entry.file else theirs, _originals(entry, spec_paths, manifest)
        for id_ in entry.cases:
            if id_ not in found:
                text = f"{id_} was exported, but that case is gone; export again"
                raise UsageError(Diagnostic(str(folder), 0, text))
            answer = originals.get(id_, found[id_]).answer
            cases.append(replace(found[id_], file=entry.file, answer=answer))
    return sorted(cases, key=lambda case: case.id)


def _load(paths: list[Path], spec_paths: list[Path], manifest: Manifest) -> dict[str, Case]:
    if not paths:
        return {}
    specs = Specs()
    try:
        suite = load_suite(paths, spec_paths, max_elements=manifest.max_elements, specs=specs)
    except UsageError:
        _require_specs(manifest, specs)
        raise
    _require_specs(manifest, specs)
    return {case.id: case for case in suite.cases}


def _require_specs(manifest: Manifest, specs: Specs) -> None:
    advice = "run this in the project's folder, or name its specs with --specs"
    if missing := sorted(manifest.specs.keys() - specs.own.keys() - specs.broken):
        raise UsageError(
            *(f"{op} needs its spec, {manifest.specs[op]}; {advice}" for op in missing)
        )


def _originals(entry: ExportedFile, spec_paths: list[Path], manifest: Manifest) -> dict[str, Case]:
    """For the `reference` check, which is made only while the file is there and unchanged."""
    with suppress(OSError, UsageError):
        if entry.sha256 and Path(entry.file).is_file() and _sha256(entry.file) == entry.sha256:
            return _load([Path(entry.file)], spec_paths, manifest)
    return {}
