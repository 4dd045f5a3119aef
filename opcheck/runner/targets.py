"""Decides which backends a command runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from opcheck.backends.origin import project_backends, resolve
from opcheck.results import BackendInfo
from opcheck.runner.pool import Pool
from opcheck.runner.workers import Target
from opcheck.suite.load import Specs
from opcheck.suite.mistakes import Refusal, unknown

DEFAULT_BACKENDS = ("cpu", "cuda")


@dataclass(frozen=True)
class Targets:
    all: list[Target]
    named: bool

    @property
    def available(self) -> list[Target]:
        return [target for target in self.all if not target.description.unavailable]

    @property
    def infos(self) -> list[BackendInfo]:
        return [
            BackendInfo(
                name=each.description.name,
                device=each.description.device,
                versions=each.description.versions,
                source=each.origin.text,
                named=self.named,
                unavailable=each.description.unavailable,
            )
            for each in self.all
        ]


def start_targets(pool: Pool, named: Sequence[str], timeout: float) -> Callable[[Specs], Targets]:
    """Starts loading the backends, so that the suite can be read meanwhile. Raises Refusal."""
    texts = dict.fromkeys(named or [*DEFAULT_BACKENDS, *project_backends()])
    collect = pool.probe([resolve(text) for text in texts], timeout)

    def finish(specs: Specs) -> Targets:
        targets: dict[str, Target] = {}
        mistakes = []
        for target in collect():
            name, text = target.description.name, target.origin.text
            first = targets.setdefault(name, target)
            if first.origin.program != target.origin.program:
                mistakes.append(
                    f"{first.origin.text} and {text} both have a backend named {name!r}"
                )
            for op in {
                kernel.op for kernel in target.description.kernels if kernel.op not in specs
            }:
                mistakes.append(f"backend {text}: a kernel for an {unknown('op', op, specs.ops)}")
        if mistakes:
            raise Refusal(*sorted(mistakes))
        return Targets(list(targets.values()), bool(named))

    return finish
