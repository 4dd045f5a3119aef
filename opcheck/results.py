"""Results and the report, as data. The JSON report is these models, written out."""

from collections import Counter
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from typing import Literal, get_args

from pydantic import BaseModel, computed_field

Status = Literal[
    "pass", "fail", "error", "crash", "timeout", "unsupported", "inconclusive", "xfail", "xpass"
]
Check = Literal[
    "output", "grad", "error", "reference", "purity", "repeat", "strides", "isolation", "bounds"
]
Grade = Literal["tight", "standard"]

STATUSES: tuple[Status, ...] = get_args(Status)
CHECKS: tuple[Check, ...] = get_args(Check)
FAILURES: tuple[Status, ...] = ("fail", "error", "crash", "timeout")
OPT_IN = "(optional)"  # ends the message of such an `unsupported` result
REFERENCE = "reference"  # the backend name on results about a reference itself
DEFAULT_FORM = "default"


class Picture(BaseModel):
    """Where the wrong elements lie: the first axes run down and the others across, flattened."""

    rows: list[str]  # one character per cell: "#" holds a wrong element, "." none, "?" unchecked
    rows_per_cell: int = 1
    columns_per_cell: int = 1
    boundaries: list[int] = []  # the rows of the tensor at which a new sequence starts
    axes_down: int = 1


class Mismatch(BaseModel):
    """The wrong elements of one output or gradient. The result's message says the same in words."""

    tensor: str  # "out", "grad x", "grad weight_ih[1]"
    shape: list[int]
    index: list[int]  # of the worst element
    sequence: int | None = None
    step: int | None = None
    wrong: int
    error: float | None = None  # the largest finite error among them, where values were compared
    nonfinite: int = 0  # how many of them are NaN or infinite, where the right value is not
    pattern: str = ""
    picture: Picture | None = None


class Result(BaseModel):
    op: str
    case: str
    backend: str
    form: str = DEFAULT_FORM
    dtype: str
    check: Check
    status: Status
    ratio: float | None = None  # the worst error over what was allowed, where that is finite
    message: str = ""
    warning: str = ""  # what else the check came upon, whatever its status
    grade: Grade | None = None  # of a pass under a derived allowance
    coverage: float | None = None  # the share of a gradient's elements judged singly, if not all
    mismatch: Mismatch | None = None
    log: str = ""  # a traceback, or the last output of a worker that died
    known: str = ""  # why a failure is expected: from the backend's known faults, or a baseline
    known_kind: str = ""  # of a backend's known fault: a bug, a documented limit or a convention
    observed: Status | None = None  # what happened, where `status` is `xfail` or `xpass`
    baselined: Status | None = None  # the failure that the baseline expects here
    worse: str = ""  # how this failure has grown since the baseline measured it
    link: str = ""  # to more about that failure
    file: str = ""  # the case file, from the working folder; empty for a bundled one
    deep: bool = False  # the case runs only with `--deep`
    calls: int = 0  # how often a recorded model made this call
    device: str = ""  # where the backend's tensors came from
    seconds: float = 0.0

    @property
    def id(self) -> str:
        """The id of the case."""
        return f"{self.op}/{self.case}"

    @property
    def key(self) -> tuple[str, str, str, str, str, str]:
        """What tells this result from the others of its run, and orders them."""
        return (self.op, self.case, self.backend, self.form, self.dtype, self.check)

    @property
    def is_unclaimed(self) -> bool:
        """Whether the backend has no kernel for this op, or has none in this dtype."""
        reasons = (f"no kernel for {self.op}", f"no kernel in {self.dtype}")
        return self.status == "unsupported" and self.message in reasons

    @property
    def is_opt_in(self) -> bool:
        """Whether a kernel gets such a call only if it asks for it, and no user wrote this one."""
        is_ours = not self.file or self.case.startswith(("edge[", "scan["))
        return is_ours and self.message.endswith(OPT_IN)


class BackendInfo(BaseModel):
    name: str
    device: str = ""  # where its results came from
    versions: dict[str, str] = {}
    source: str = ""  # what to give `-b` to get it again
    declared: dict[str, str] = {}  # what kernels declare, by op: "overwrites x; compute tf32"
    gradients: bool = True  # false if none of its kernels has any
    named: bool = True  # asked for, rather than tried by default
    unavailable: str = ""  # why it did not run


class Selection(BaseModel):
    """What a run was asked to cover. An empty list selects everything."""

    paths: list[str] = []  # as they were given; none for the project's cases/ or the bundled suite
    specs: list[str] = []
    bundled: bool = False  # the bundled suite too
    ops: list[str] = []  # names or globs
    families: list[str] = []  # their ops, besides `ops`
    cases: list[str] = []  # whole ids
    backend_names: list[str] = []  # among those that were loaded
    forms: list[str] = []
    dtypes: list[str] = []
    checks: list[Check] = []
    keyword: str = ""
    deep: bool = False
    tight: bool = False
    shard: tuple[int, int] | None = None  # (I, N), from 1
    from_settings: list[str] = []  # the fields that pyproject.toml set, and not the command line

    def has_op(self, op: str, family: str = "") -> bool:
        if not self.ops and not self.families:
            return True
        return family in self.families or any(fnmatchcase(op, each) for each in self.ops)

    def has_case(self, case_id: str) -> bool:
        return self.keyword in case_id and (not self.cases or case_id in self.cases)

    def has_kernel(self, backend: str, form: str) -> bool:
        return backend in (self.backend_names or [backend]) and form in (self.forms or [form])

    @property
    def identity(self) -> str:
        """What all shards of one run share, on whatever machines."""
        return self.model_dump_json(exclude={"shard", "paths", "specs", "from_settings"})


class Scan(BaseModel):
    """The random examples of one op on one backend."""

    op: str
    backend: str
    ranges: str = ""  # the case file that narrowed them
    ran: int = 0  # those on which a check passed or failed
    failed: int = 0  # of these; the results hold only the smallest of each kind
    invalid: int = 0  # drawn, but against the spec or too large
    idle: int = 0  # valid, but unsupported or inconclusive
    shortfall: str = ""  # why too few ran
    command: str = ""  # draws the same again, and saves what fails


class LostPass(BaseModel):
    """A pass in the baseline that this run did not repeat, though nothing failed in its place."""

    op: str
    case: str
    backend: str
    form: str = DEFAULT_FORM
    dtype: str
    check: Check
    now: Literal["missing", "unsupported", "inconclusive", "standard", "xfail"]
    message: str


class RunVerdict(BaseModel):
    """What the gate made of a report."""

    exit_status: Literal[0, 1, 2]
    strict: bool = False
    forward_only: list[str] = []  # the backends that `--strict` does not ask for gradients
    baseline: str = ""
    problems: list[str] = []  # why the run was not what was asked
    notes: list[str] = []
    lost: list[LostPass] = []

    def fails(self, result: Result) -> bool:
        """Whether this result makes the run fail."""
        if result.status == "unsupported":
            is_spared = result.check == "grad" and result.backend in self.forward_only
            return self.strict and not is_spared and not result.is_opt_in
        if result.status == "inconclusive":
            return self.strict
        return result.status in (*FAILURES, "xpass")


class Report(BaseModel):
    format: Literal[1] = 1
    complete: bool = True
    stopped: str = ""  # why it is not complete
    unanswered: str = ""  # or else, which calls of an export have no reply
    export: str = ""  # the folder that `opcheck verify` judged
    seed: int = 0
    version: str = ""  # of opcheck
    call: str = ""  # "opcheck.check" or "opcheck.compare", where no command made the run
    fingerprint: str = ""  # of the seed, selection, cases and backends; shards of one run share it
    selection: Selection = Selection()
    left_out: list[str] = []  # ids of cases that exist, but are deep or belong to another shard
    sampled: list[str] = []  # ids of cases that leave some dtypes or checks to `--deep`
    bundled_ops: list[str] = []  # those whose bundled cases were added to the project's own
    families: dict[str, str] = {}  # by op
    started: str = ""  # from `now()`
    seconds: float = 0.0
    timeout: float | None = None  # seconds for one backend call, where that is finite
    max_elements: int | None = None  # the limit on a tensor's size, where it was raised
    backends: list[BackendInfo] = []
    scans: list[Scan] = []  # only from `opcheck scan`
    parts: list["Report"] = []  # the runs that were merged into this one, without their results
    verdict: RunVerdict | None = None
    results: list[Result] = []

    @computed_field  # type: ignore[prop-decorator]
    @property
    def summary(self) -> dict[Status, int]:
        counts = Counter(result.status for result in self.results)
        return {status: counts[status] for status in STATUSES}


def now() -> str:
    """In UTC, as in `2026-03-01T09:30:00+00:00`."""
    return datetime.now(UTC).isoformat(timespec="seconds")
