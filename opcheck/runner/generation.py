"""Has the job processes generate the edge cases of many ops, which takes one core a minute."""

from dataclasses import replace

from opcheck.cases.case import Case
from opcheck.errors import InvalidEntry
from opcheck.generate.series import generated_cases
from opcheck.runner.pool import LocalPool, Pool
from opcheck.runner.process.workers import Workers
from opcheck.spec.registry import Specs
from opcheck.spec.spec import Spec

_FEW_OPS = 12  # the parent generates so many while the backends load


def is_worthwhile(pool: Pool, ops: int) -> bool:
    return ops > _FEW_OPS and isinstance(pool, LocalPool) and pool.count > 1


def generate_in(pool: Pool, specs: Specs, written: dict[str, list[Case]]) -> dict[str, list[Case]]:
    """By op. An op that goes wrong is left out, so that the parent meets and reports that."""
    orders = [(specs[op], cases) for op, cases in written.items()]
    return {
        spec.op: [replace(case, spec=spec) for case in outcome]
        for (spec, _), outcome in pool.map(_generate, orders)
        if isinstance(outcome, list)
    }


def _generate(workers: Workers, order: tuple[Spec, list[Case]]) -> list[Case] | None:
    try:
        return generated_cases(*order)
    except InvalidEntry:
        return None
