"""The tutorial and the how-to pages do what they say, and the manual's links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "examples" / "README.md", *sorted(DOCS.rglob("*.md"))]
QUICK = ["--in-process", "--check", "output", "--check", "reference"]


def commands(project, page):
    """Saves the page's files in order, and gives each command with the output shown under it.

    Blocks marked `bash` are left out: they install things, need a debugger or take too long.
    """
    for language, code in re.findall(r"```(\w*)\n(.*?)```", page.read_text(), re.S):
        if named := re.match(r"# ([\w/]+\.\w+)(, continued)?\n", code):
            project.write(named[1], (Path(named[1]).read_text() if named[2] else "") + code)
        elif language == "sh":
            yield from ((shlex.split(line), []) for line in code.splitlines())
        elif language == "console":
            line, *shown = code.splitlines()
            yield shlex.split(line.removeprefix("$ ")), shown


def without_figures(line):
    """Counts change with every new bundled case, and times with every run."""
    return re.sub(r"\d[\d,.]*", "N", " ".join(line.split()))


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # the first kernel divides 0 by 0
def test_the_tutorial_prints_what_it_shows(project, opcheck):
    statuses = []
    for (program, *words), shown in commands(project, DOCS / "tutorial.md"):
        assert program == "opcheck"
        outcome = opcheck(*words, *(["--in-process"] if words[0] == "run" else []))
        printed = {"...", *map(without_figures, outcome.text.splitlines())}
        assert [line for line in shown if without_figures(line) not in printed] == [], outcome.text
        statuses.append(outcome.status)
    assert statuses == [0, 1, 1, 0, 0]


@pytest.mark.parametrize("name", ["add-a-case", "add-an-op", "check-a-backend"])
def test_the_steps_of_a_how_to_page_work(project, opcheck, name):
    runs = 0
    for (program, *words), _ in commands(project, DOCS / "how-to" / f"{name}.md"):
        runs += words[0] == "run"
        outcome = opcheck(*words, *(QUICK if words[0] == "run" else []))
        assert (program, outcome.status) == ("opcheck", 0), outcome.text
    assert runs


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", prose(page)):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.relative_to(ROOT)}: {path}#{anchor}")
    assert broken == []
