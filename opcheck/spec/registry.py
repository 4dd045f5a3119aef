"""The specs that a run can use: the bundled ones, and the project's own."""

from pathlib import Path

from opcheck.bundle import FIRST_OPS, bundled_files, read_whole, with_parents
from opcheck.errors import UsageError, unknown
from opcheck.formats.yaml_loader import Document
from opcheck.spec.load import read_spec
from opcheck.spec.spec import Spec


class Specs:
    """By op. A bundled one is read when it is first asked for."""

    def __init__(self) -> None:
        self._bundled = {path.stem: path for path in bundled_files("specs")}
        self._read: dict[str, Spec] = {}
        self._families: dict[str, str] = {}
        self.own: dict[str, str] = {}  # the file of each op that the project declares
        self.unrelated: set[str] = set()  # those that share only a name with a bundled op
        self.broken: set[str] = set()  # ops whose specs were refused

    @property
    def ops(self) -> list[str]:
        return sorted({*self._bundled, *self._read})

    def __contains__(self, op: str) -> bool:
        return op in self._read or op in self._bundled

    def __getitem__(self, op: str) -> Spec:
        if op not in self:
            raise UsageError(unknown("op", op, self.ops))
        if op not in self._read:
            document = read_whole(self._bundled[op], "specs")
            self._read[op], self._families[op] = read_spec(document), _family(document)
        return self._read[op]

    def family(self, op: str) -> str:
        """The name of the module or file that holds the op's reference."""
        if op not in self._families and op in self._bundled:
            self._families[op] = _family(read_whole(self._bundled[op], "specs"))
        return self._families.get(op, "")

    def add(self, document: Document) -> None:
        """A project's spec takes the place of a bundled one of the same op. Raises UsageError."""
        try:
            document = with_parents(document, "specs")
            spec = read_spec(document)
        except UsageError:
            op = document.data.get("op") if isinstance(document.data, dict) else None
            self.broken.add(op if isinstance(op, str) else Path(document.file).stem)
            raise
        if (first := self.own.setdefault(spec.op, document.file)) != document.file:
            text = f"{spec.op} already has a spec, in {first}; keep one"
            raise UsageError(document.diagnostic(("op",), text))
        self._read[spec.op], self._families[spec.op] = spec, _family(document)
        if spec.op in self._bundled and spec.op not in {*FIRST_OPS, *spec.extends}:
            bundled = read_whole(self._bundled[spec.op], "specs")
            if bundled.data["reference"] != document.data["reference"]:
                self.unrelated.add(spec.op)


def _family(spec: Document) -> str:
    reference = spec.data["reference"]
    if isinstance(reference, dict):  # {torch: "model.py:rms_norm"}
        reference = next(iter(reference.values()))
    module = reference.rpartition(":")[0].strip()
    return Path(module).stem if module.endswith(".py") else module.rpartition(".")[2]
