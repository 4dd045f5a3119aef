"""Faults of torch's isin."""

from opcheck.backends.torch.faults import known_fault
from opcheck.tensors.view import View


@known_fault(
    "isin",
    reason="isin raises for a few test elements that are not contiguous",
    statuses=["error"],
    message="view size is not compatible",
)
def strided_test_elements(views: dict[str, View]) -> bool:
    """
    torch.isin(torch.ones(129), torch.ones(3, 4).T)  # RuntimeError
    """
    return "test_elements" in views
