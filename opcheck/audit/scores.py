"""What an audit found, as data. Its JSON record is these models, written out."""

from typing import Literal

from pydantic import BaseModel, computed_field

Kind = Literal[
    "attribute", "input", "sequences", "edge", "precision", "gradient", "shape", "source"
]


class Survivor(BaseModel):
    """A fault that no case noticed."""

    kind: Kind
    fault: str  # in words that follow "no case notices when"
    file: str = ""  # of a change to the source
    line: int = 0
    source: str = ""  # that line, as it stands
    example: str = ""  # a random case that tells it from the reference
    saved: str = ""  # the case file that kills it
    remark: str = ""  # why there is no such example, or no such file


class LooseTolerance(BaseModel):
    dtype: str
    check: Literal["output", "grad"]
    written: str  # "atol 0.01, rtol 0"
    factor: float | None  # over the derived allowance; None where that is 0
    cases: list[str]


class OpScore(BaseModel):
    op: str
    cases: int = 0
    killed: int = 0
    void: int = 0  # faults that never gave a result, and so say nothing about the cases
    examples: int = 0  # the random cases that the probably equivalent passed
    survivors: list[Survivor] = []
    equivalent: list[Survivor] = []  # probably
    loose: list[LooseTolerance] = []
    notes: list[str] = []
    problems: list[str] = []  # why the score cannot be trusted

    @computed_field  # type: ignore[prop-decorator]
    @property
    def score(self) -> float:
        """In percent, and rounded down, so that 95.0 is never short of 95."""
        return 1000 * self.killed // max(self.killed + len(self.survivors), 1) / 10


class Audit(BaseModel):
    format: Literal[1] = 1
    kind: Literal["audit"] = "audit"
    complete: bool = True
    seed: int = 0
    version: str = ""  # of opcheck
    min_score: float = 0.0
    seconds: float = 0.0
    ops: list[OpScore] = []

    @property
    def short(self) -> list[OpScore]:
        return [each for each in self.ops if each.score < self.min_score]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def exit_status(self) -> int:
        if not self.complete or any(each.problems for each in self.ops):
            return 2
        return 1 if self.short else 0
