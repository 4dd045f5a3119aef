"""YAML as people save it."""

import math

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from opcheck.errors import UsageError
from opcheck.formats import yaml_loader
from opcheck.formats.yaml_loader import read_document


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("document") / "a.yaml"

    def read(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_document(path)

    return read


TEXT = "# a comment\nname: 数据 é\nsizes:\n  - 1  # one\n  - 2\n"


@pytest.mark.parametrize(
    "content",
    [
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        ("\ufeff" + TEXT.replace("\n", "\r\n")).encode("utf-16-be"),
        TEXT.replace("# a comment", "---") + "...\n",
        TEXT + "---\n",
        TEXT.rstrip(),
    ],
)
def test_encodings_and_line_ends_change_neither_values_nor_lines(read, content):
    found = read(content)
    assert found.data == {"name": "数据 é", "sizes": [1, 2]}
    assert found.line(("sizes", 1)) == 5


@pytest.mark.parametrize(
    ("text", "want"),
    [
        ("1e-8", 1e-8),
        ("1E3", 1000.0),
        ("-.5", -0.5),
        ("010", 10),
        ("0x10", 16),
        ("-.inf", -math.inf),
        ("off", "off"),
        ("no", "no"),
        ("True", True),
        ("'1'", "1"),
        ("!!str 1", "1"),
        ("1:30", "1:30"),
        ("2024-01-02", "2024-01-02"),
        ("~", None),
    ],
)
def test_scalars_read_as_in_yaml_1_2(read, text, want):
    found = read(f"a: {text}").data["a"]
    assert (found, type(found)) == (want, type(want))


def test_merge_keys(read):
    found = read(
        "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}\nd: {'<<': *a, 1: .nan}"
    )
    assert found.data["c"] == {"x": 3, "y": 1, "z": 2}
    assert list(found.data["d"]) == ["<<", "1"]
    assert math.isnan(found.data["d"]["1"])
    assert found.line(("c", "z")) == 2
    assert not found.diagnostics


def test_a_duplicate_key_names_both_lines(read):
    (diagnostic,) = read("a: 1\nb: 2\na: 3").diagnostics
    assert (diagnostic.line, diagnostic.text) == (3, "duplicate key 'a', first on line 1; keep one")


def _bomb(seed, levels):
    rows = [f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]" for n in range(levels)]
    return "\n".join([f"a0: &a0 {seed}", *rows])


@pytest.mark.parametrize(
    ("content", "line", "words"),
    [
        ("a: 1\nb:\n\t- 2", 3, "not tabs"),
        ("a: 1\nb: 'two\nc: 3\n", 2, "close the quote"),
        ("a: 1\nb:2\nc: 3\n", 2, "space after the colon"),
        ("a: [1,\nb: {c: 3]\n", 2, "close the bracket"),
        ('a: "C:\\data"', 1, "single quotes"),
        ("a: 1\nb: é".encode("latin-1") + b" e", 2, "UTF-8"),
        ("a: 1\n---\na: 2", 2, "second YAML document"),
        ("a: 1\nb: !!python/object/apply:os.getcwd []", 2, "not plain data"),
        ("a: &a [*a]", 1, "no finished &a"),
        ("a: {<<: 1}", 1, "merges a mapping"),
        ("{[a]: 1}", 1, "must be a name"),
        pytest.param("[" * 100 + "]" * 100, 1, "levels deep", id="deep"),
        pytest.param("[" * 100_000, 1, "levels deep", id="deeper"),
        pytest.param(_bomb("1", 30), 8, "aliases expand", id="many aliases"),
        pytest.param(_bomb("x" * 100_000, 5), 5, "aliases expand", id="long aliases"),
    ],
)
def test_refusals_name_the_line_and_the_mend(read, content, line, words):
    with pytest.raises(UsageError) as refused:
        read(content)
    (diagnostic,) = refused.value.diagnostics
    assert diagnostic.line == line
    assert words in diagnostic.text


def test_a_file_over_the_limit_is_not_parsed(read, monkeypatch):
    monkeypatch.setattr(yaml_loader, "MAX_BYTES", 2**20)
    with pytest.raises(UsageError, match="larger than 1 MiB"):
        read("[" * (2**20 + 1))


_SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
_DATA = st.recursive(
    _SCALARS, lambda each: st.lists(each) | st.dictionaries(st.text(), each), max_leaves=10
)


class _Quoting(yaml.SafeDumper):
    """PyYAML leaves `1e3` unquoted, since it is text in YAML 1.1."""


_Quoting.add_representer(
    str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, style='"')
)


@given(_DATA, st.booleans())
def test_what_is_dumped_reads_back(read, data, flow):
    assert read(yaml.dump([data], Dumper=_Quoting, default_flow_style=flow)).data == [data]
