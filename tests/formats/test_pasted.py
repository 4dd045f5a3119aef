"""A message about pasted YAML names the real cause, on its own line, and no other."""

import pytest

from opcheck.errors import UsageError
from opcheck.formats.yaml_loader import read_document

CLEAN = "# harmless\u00a0\u2014 here\nop: silu\ncases:\n  - name: a\n    dims:\n      ...: [2, 3]\n"
CAUSES = ("fence", "no-break", "tab", "indentation")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (f"```yaml\n{CLEAN}```\n", 1, "``` is a Markdown code fence"),
        (f"~~~\r\n{CLEAN}~~~", 1, "~~~ is a Markdown code fence"),
        (f"Try this\n\n```yaml\n{CLEAN}```\n", 3, "fence"),
        (f"{CLEAN}```\n", 7, "fence"),
        ("  ```yaml\n  op: silu\n  ```\n", 1, "fence"),
        (CLEAN.replace("op: ", "op:\u00a0"), 2, "a no-break space (U+00A0); type a plain space"),
        (CLEAN.replace(" ", "\u00a0"), 2, "no-break space"),
        (CLEAN.replace("name: ", "name:\u202f"), 4, "narrow no-break space"),
        (CLEAN.replace("op: ", "op\uff1a"), 2, "fullwidth colon (U+FF1A); type a plain :"),
        (CLEAN.replace("op: ", "op:\u200b "), 2, "zero width space (U+200B); delete it"),
        (CLEAN.replace("- ", "\u2013 "), 4, "an en dash"),
        (CLEAN.replace("  - ", "\t- "), 4, "has a tab"),
        (CLEAN.replace("name: a", "name: @a"), 4, "quote text that starts with @"),
        (CLEAN.replace("name: a", "name: `a`"), 4, "quote text that starts with `"),
        (f"a: |\n  ```\n  1\u00a0kB\n  ```\n{CLEAN}b: c: d\n", 11, "check the indentation"),
    ],
)
def test_a_syntax_error(tmp_path, text, line, words, encoding):
    (path := tmp_path / "a.yaml").write_bytes(text.encode(encoding))
    with pytest.raises(UsageError) as refused:
        read_document(path)
    (found,) = refused.value.diagnostics
    assert (found.line, words in found.text) == (line, True), found.text
    assert [cause for cause in CAUSES if cause in found.text and cause not in words] == []


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("...: ", "...:\u00a0", "no-break space"),
        ("silu", "\u00a0silu", "no-break space"),
        ("silu", "silu\u200b", "zero width space"),
        ("silu", "\u201csilu\u201d", 'double quotation mark (U+201C); type a plain "'),
        ("2, 3", "2,\u00a03", "no-break space"),
        ("2, 3", "2\uff0c3", "fullwidth comma"),
        ("    dims", "\u00a0\u00a0\u00a0\u00a0dims", "no-break space"),
    ],
)
def test_valid_yaml_that_means_something_else(files, old, new, words):
    files.write("cases/a.yaml", CLEAN)
    assert len(files.cases()) == 1
    files.write("cases/a.yaml", CLEAN.replace(old, new))
    assert words in files.diagnostics()[0]
