import pytest

from opcheck.baseline.gate import judge
from opcheck.results import Selection
from opcheck.runner.pool import InProcessPool
from opcheck.runner.run import Request
from opcheck.scan.run import ScanOptions, scan


@pytest.fixture
def scanned(project):
    """A scan of mine.py in this process, with its verdict."""

    def run(examples=30, seconds=None, known=False, save=None, seed=0, **selection):
        scan_options = ScanOptions(
            examples, seconds, known, save and project.folder / save, processes=1
        )
        request = Request(Selection(**selection), ["mine.py"], seed)
        return judge(scan(request, scan_options, InProcessPool()))

    return run
