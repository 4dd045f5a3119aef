"""Where the specs and cases that come with opcheck are."""

import filecmp
from functools import partial
from pathlib import Path

from opcheck.errors import unknown
from opcheck.formats.extends import extended
from opcheck.formats.yaml_files import yaml_files
from opcheck.formats.yaml_loader import Document, read_document

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds them inside the package; a checkout, beside it.
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
_SHARED = "shared"  # the folder of the parts that several ops extend
# A project's spec with one of these names is that op. Projects may have used any other name for
# an op of their own before it was bundled.
FIRST_OPS = frozenset(
    """
    attention avg_pool2d causal_conv1d conv2d cross_entropy ctc_loss cumsum dynamic_rnn
    embedding embedding_bag gelu group_norm grouped_matmul gru gru_cell layer_norm log_softmax
    logsumexp lstm matmul max_pool2d reduce_max reduce_mean reduce_prod reduce_sum rms_norm rope
    row_conv selective_scan sequence_concat sequence_conv sequence_expand sequence_expand_as
    sequence_mask sequence_pad sequence_pool sequence_reshape sequence_reverse sequence_slice
    sequence_softmax sequence_unpad silu softmax stacked_gru stacked_lstm swiglu topk
    varlen_attention
    """.split()  # noqa: SIM905
)


def bundled_files(kind: str) -> list[Path]:
    """Of `specs` or `cases`. Each is named after its op."""
    return sorted(path for path in (BUNDLED / kind).rglob("*.yaml") if path.parent.name != _SHARED)


def is_shared_part(path: Path) -> bool:
    """In the bundle itself, or in a clone of the repository beside an installed opcheck."""
    return path.parent.name == _SHARED and BUNDLED.joinpath(*path.parts[-3:]).is_file()


def is_bundle(folder: Path, kind: str) -> bool:
    """Whether it holds the bundled `specs` or `cases` and no others, as a fresh clone does."""
    bundled = BUNDLED / kind
    if folder.resolve() == bundled:
        return True
    if not (folder / _SHARED).is_dir():
        return False
    names = {path.relative_to(top) for top in (folder, bundled) for path in yaml_files(top)}
    same, _, _ = filecmp.cmpfiles(folder, bundled, names, shallow=False)
    return len(same) == len(names)


def with_parents(document: Document, kind: str) -> Document:
    """With all that it extends. Raises UsageError."""
    return extended(document, partial(_named, BUNDLED / kind))


def read_whole(path: Path, kind: str) -> Document:
    return with_parents(read_document(path), kind)


def _named(folder: Path, name: str) -> Path:
    folders = (folder / _SHARED, folder)
    for path in (each / f"{name}.yaml" for each in folders if name.isidentifier()):
        if path.is_file():
            return path
    names = sorted(path.stem for each in folders for path in each.glob("*.yaml"))
    raise ValueError(f"{unknown('name', name, names)} (a file of your own ends in .yaml)")
