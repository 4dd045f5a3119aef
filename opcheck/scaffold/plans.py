"""Decides which files `opcheck new` writes, and what they hold."""

import shlex
from difflib import get_close_matches
from importlib.resources import files
from itertools import count
from pathlib import Path
from string import Template

from opcheck.bundle import FIRST_OPS
from opcheck.cases.case import Case
from opcheck.errors import UsageError
from opcheck.interface.sources import registered
from opcheck.results import REFERENCE
from opcheck.scaffold.case_text import case_text, scalar
from opcheck.scaffold.files import Scaffold, require_free, schema_comment
from opcheck.spec.registry import Specs
from opcheck.suite import load_suite

_TEMPLATES = files(__package__) / "templates"
_SPECS, _CASES = Path("specs"), Path("cases")


def _template(file: str, **values: str) -> str:
    return Template((_TEMPLATES / f"{file}.in").read_text("utf-8")).substitute(values)


def _starter_op() -> str:
    """The bundled op that the kernels of the backend templates implement."""
    return _template("starter_op").strip()


def _name(text: str) -> str:
    """It goes into file names, YAML, Python and command lines, so it is kept plain."""
    name = Path(text).stem if text.endswith((".py", ".yaml", ".yml")) and "/" not in text else text
    if not name[:1].isalnum() or not f"_{name}".replace("-", "").replace(".", "").isidentifier():
        raise UsageError(
            f"{text!r} will not do as a name; start with a letter or a digit, "
            "and go on with those, '_', '-' or '.'"
        )
    return name


def _existing(op: str | None = None) -> tuple[Specs, list[Case]]:
    """The specs, and the cases of this op, that a run here would find."""
    if not _CASES.is_dir() or _holds_yaml(_CASES):
        suite = load_suite(wanted=lambda each, _: each == op)
        return suite.specs, suite.cases
    # A run refuses an empty cases/, but here it is about to be filled.
    return load_suite([_SPECS]).specs if _holds_yaml(_SPECS) else Specs(), []


def _holds_yaml(folder: Path) -> bool:
    return any(folder.rglob("[!.]*.y*ml"))


def _command(*words: object) -> str:
    return shlex.join(["opcheck", "run", *map(str, words)])


def plan_op(text: str) -> Scaffold:
    name = _name(text)
    spec, reference = _SPECS / f"{name}.yaml", _SPECS / f"{name}.py"
    cases, backend = _CASES / f"{name}.yaml", Path(f"backends/{name}_numpy.py")
    require_free(spec, reference, cases, backend)
    specs, _ = _existing()
    if name in specs.own:
        raise UsageError(f"{name} has a spec already, in {specs.own[name]}; choose another name")
    if name in FIRST_OPS:
        raise UsageError(
            f"{name} is a bundled op; choose another name, or see `opcheck show {name}` "
            f"and add to its cases with `opcheck new case {name}`"
        )
    values = {"name": name, "scalar": scalar(name)}
    texts = {
        spec: schema_comment("spec", spec) + _template("op_spec.yaml", **values),
        reference: _template("op_reference.py", **values),
        cases: schema_comment("case", cases) + _template("op_cases.yaml", **values),
        backend: _template("op_backend.py", **values),
    }
    notes = ["The op is a weighted running sum. Edit the spec and the reference first."]
    if name in specs:
        notes.append(f"It hides the bundled op {name}. To use that one, delete these files.")
    return Scaffold(texts, _command("-b", backend, "--op", name), notes)


def plan_case(text: str, op: str | None) -> Scaffold:
    parts = [_name(part) for part in text.split("/", 1)]
    path, name = Path(_CASES, *parts[:-1], f"{parts[-1]}.yaml"), parts[-1]
    if len(parts) == 2 and op not in (None, parts[0]):
        raise UsageError(f"{text} is an id of {parts[0]}, but --op says {op}; keep one")
    op, notes = parts[0] if len(parts) == 2 else op, []
    specs, _ = _existing()
    if op is None:
        op = _op_meant(name, specs)
        notes += [f"The case is for {op}; --op chooses another op."] * (op != name)
    spec, (_, cases) = specs[op], _existing(op)
    taken = {case.name.partition("[")[0] for case in cases}
    if parts == [op]:
        name = next(each for n in count(1) if (each := f"example_{n}") not in taken)
        if op in specs.own and path.exists():  # `new op` has written it
            path = path.with_stem(f"{op}_more")
    require_free(path)
    if name in taken:
        raise UsageError(f"the id {op}/{name} is taken; choose another name")
    if not _CASES.is_dir():
        notes.append("From now on, `opcheck run` here runs cases/, not the bundled suite.")
    return Scaffold({path: case_text(spec, name, path)}, _command(path), notes)


def _op_meant(name: str, specs: Specs) -> str:
    if name in specs:
        return name
    if close := get_close_matches(name.lower(), [*FIRST_OPS, *specs.own], 1, cutoff=0.75):
        raise UsageError(
            f"unknown op {name!r}; did you mean {close[0]!r}? "
            "If this is the name of the case, say which op it is for with --op"
        )
    if len(specs.own) > 1:
        raise UsageError(f"say which op the case is for, with --op: {', '.join(sorted(specs.own))}")
    return next(iter(specs.own), _starter_op())


def plan_backend(text: str, template: str) -> Scaffold:
    if template == "exec":
        return _plan_runner(_name(text.removesuffix(".c")))
    name, op = _name(text), _starter_op()
    if name == REFERENCE or name in registered():
        raise UsageError(f"a backend named {name!r} exists already; choose another name")
    path = Path(f"backends/{name}.py")
    texts = {path: _template(f"backend_{template}.py", name=name)}
    if template == "c":
        texts[path.with_suffix(".c")] = _template("backend_c.c")
    require_free(*texts)
    specs, cases = _existing(op)
    if not cases:  # a project's cases/ takes the bundled suite's place
        file = _CASES / f"{op}.yaml"
        texts[file] = case_text(specs[op], "example_1", file)
    note = f"Its one kernel is for {op}. `opcheck list` shows the other ops."
    return Scaffold(texts, _command("-b", path, "--op", op), [note])


def _plan_runner(name: str) -> Scaffold:
    program, source = Path(f"backends/{name}"), Path(f"backends/{name}.c")
    require_free(source, program)  # which the compiler would overwrite
    ops = _template("runner_ops").split()
    build = shlex.join(["cc", "-O2", str(source), "-o", str(program), "-lm"])
    chosen = (word for op in ops for word in ("--op", op))
    command = _command("-b", f"exec:{program}", *chosen, "--dtype", "float32")
    note = f"Its kernels are for {' and '.join(ops)}. `opcheck list` shows the other ops."
    return Scaffold({source: _template("backend_exec.c")}, f"{build} && {command}", [note])
