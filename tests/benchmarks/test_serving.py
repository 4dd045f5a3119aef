"""The bundled cases catch the planted faults of training and serving kernels."""

from functools import cache

import pytest

from benchmarks.serving.faults import FAULTS, measure, results_of

PLANTED = [(op, fault, case) for op, (_, cases) in FAULTS.items() for fault, case in cases.items()]


@cache
def statuses(op, fault, case):
    return {result.status for result in results_of(op, fault, case)}


@pytest.mark.parametrize(("op", "fault", "case"), PLANTED)
def test_a_fault_fails_where_its_twin_passes(op, fault, case):
    assert statuses(op, None, case) == {"pass"}
    assert statuses(op, fault, case) & {"fail", "error"} == {"fail"}


def test_the_figure_counts_faults_and_false_alarms():
    (figure,) = measure(tiny=True)
    assert figure.measured.startswith("1 of 1, with 0 false alarms in ")
