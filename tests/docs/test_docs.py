"""The how-to pages: their examples run, and their tables leave no key out."""

import inspect
import re
import shlex
from pathlib import Path

import pytest

from opcheck import Backend, bundle
from opcheck.cases import lengths, limits, raw_case
from opcheck.expr import evaluation
from opcheck.formats import yaml_loader
from opcheck.results import Report, Result
from opcheck.spec import distribution, spec, tolerance
from opcheck.tensors import dtypes

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize(
    ("page", "statuses"),
    [
        ("cases", {"pass"}),
        ("specs", {"pass"}),
        ("dtypes", {"pass"}),
        ("extends", {"pass"}),
        ("promotion", {"pass"}),
        ("updates", {"pass"}),
        ("training-and-serving", {"pass"}),
        ("backends", {"pass"}),
        ("known-faults", {"pass", "xfail"}),
    ],
)
def test_the_examples_run(project, opcheck, page, statuses):
    seen = set()
    for language, code in re.findall(
        r"```(\w+)\n(.*?)```", (DOCS / f"{page}.md").read_text(), re.S
    ):
        if named := re.match(r"# ([\w/]+\.\w+)(, continued)?\n", code):
            project.write(named[1], (Path(named[1]).read_text() if named[2] else "") + code)
        for line in code.splitlines() if language == "sh" else ():
            program, *words = shlex.split(line)
            is_run = words[0] == "run"
            outcome = project.cli(*words, "-j", 1) if is_run else opcheck(*words)
            assert (program, outcome.status) == ("opcheck", 0), outcome.text
            seen |= {r["status"] for r in outcome.results(check="output")} if is_run else set()
    assert seen >= statuses


def keys(*models):
    return {f.alias or name for model in models for name, f in model.model_fields.items()}


NAMES = {
    "cases": {
        *keys(raw_case.CaseFile, raw_case.RawCase, raw_case.RawTensor, raw_case.RawLod),
        *keys(raw_case.RawExpect, distribution.Overwrite),
        *lengths.PATTERNS,
        *dtypes.DTYPES,
        *dtypes.ALIASES,
    },
    "specs": {
        *keys(spec.Spec, spec.Dim, spec.Input, spec.Output, spec.Attr),
        *keys(tolerance.Tolerance, tolerance.Bounds),
    },
    "expressions": set(evaluation.CALLABLE),
    "backends": {
        *inspect.signature(Backend).parameters,
    },
    "reports": keys(Report, Result),
    "known-faults": inspect.signature(Backend.known_fault).parameters.keys() - {"self", "op"},
}


@pytest.mark.parametrize("page", NAMES)
def test_every_name_is_in_a_table(page):
    rows = [line for line in (DOCS / f"{page}.md").read_text().splitlines() if line[:1] == "|"]
    assert NAMES[page] - set(re.findall(r"`(\w+)[`(]", "\n".join(rows))) == set()


def test_the_stated_limits_are_the_real_ones():
    text = (DOCS / "cases.md").read_text()
    counts = [value for name, value in vars(limits).items() if name.startswith("MAX_")]
    figures = [f"{yaml_loader.MAX_BYTES >> 20} MiB", f"{yaml_loader.MAX_DEPTH} levels"]
    figures += [f"{count:,}" for count in (yaml_loader.MAX_ALIASED_VALUES, *counts)]
    assert [each for each in figures if not re.search(rf"\| {each}[; ]", text)] == []


def test_the_architecture_page_names_every_folder_and_quotes_real_files():
    text = (DOCS / "architecture.md").read_text()
    package = Path(bundle.__file__).parent
    folders = {f"`{path.parent.name}/`" for path in package.glob("*/__init__.py")}
    assert {folder for folder in folders if folder not in text} == set()
    quoted = re.findall(r"```yaml\n# (\S+)\n(.*?)```", text, re.S)
    assert quoted
    assert quoted == [(path, (DOCS.parent / path).read_text()) for path, _ in quoted]


def test_the_upgrade_page_has_the_real_ops():
    text = (DOCS / "upgrading.md").read_text()
    assert (
        set(re.findall(r"```\n(.*?)```", text.split("## The ops")[1], re.S)[0].split())
        == bundle.FIRST_OPS
    )
    assert f"{len(bundle.bundled_files('specs'))} ops instead of {len(bundle.FIRST_OPS)}" in text


def test_the_op_reference_is_current(opcheck):
    is_current = opcheck("show", "--markdown").text == (DOCS / "ops.md").read_text()
    assert is_current, "run `opcheck show --markdown > docs/ops.md`"
