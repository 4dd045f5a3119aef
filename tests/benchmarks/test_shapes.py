"""The cheapest faults of the shapes benchmark."""

from benchmarks.shapes import faults
from benchmarks.shapes.__main__ import caught


def test_the_default_suite_catches_faults_in_tiles(project):
    results = project.check(faults.__file__, ops=["matmul"], keyword="[tile,", checks=["output"])
    wanted = {each.name for each in faults.FAULTS if (each.op, each.kind) == ("matmul", "tile")}
    assert caught([each.model_dump() for each in results]) == wanted
