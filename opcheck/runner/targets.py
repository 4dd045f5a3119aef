"""Decides which backends a command runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from opcheck.errors import UsageError, unknown
from opcheck.interface.options import unknown_names
from opcheck.interface.sources import ANY_OP, BackendRef, numbered, project_backends, resolve
from opcheck.results import BackendInfo, Selection
from opcheck.runner.pool import Pool
from opcheck.runner.process.workers import Target
from opcheck.spec.registry import Specs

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
                source=each.ref.text,
                declared=each.description.declared,
                gradients=any(kernel.has_gradient for kernel in each.description.kernels),
                named=self.named,
                unavailable=each.description.unavailable,
            )
            for each in self.all
        ]


def start_targets(
    pool: Pool,
    named: Sequence[str | BackendRef],
    timeout: float,
    selection: Selection | None = None,
) -> Callable[[Specs], Targets]:
    """Starts loading the backends, so that the suite can be read meanwhile. Raises UsageError."""
    texts = dict.fromkeys(named or [*DEFAULT_BACKENDS, *project_backends()])
    refs = (resolve(each) if isinstance(each, str) else each for each in texts)
    collect = pool.probe(numbered(refs), timeout)

    def finish(specs: Specs) -> Targets:
        targets: dict[str, Target] = {}
        diagnostics = []
        for target in (_without_unrelated(each, specs) for each in collect()):
            name, text = target.description.name, target.ref.text
            first = targets.setdefault(name, target)
            if first.ref.source != target.ref.source:
                diagnostics.append(
                    f"{first.ref.text} and {text} both have a backend named {name!r}"
                )
            for op in {
                kernel.op for kernel in target.description.kernels if kernel.op not in specs
            } - {ANY_OP}:
                diagnostics.append(
                    f"backend {text}: a kernel for an {unknown('op', op, specs.ops)}"
                )
            for kernel in target.description.kernels:
                if kernel.declared and kernel.op in specs:
                    spec = specs[kernel.op]
                    mistakes = unknown_names(kernel, spec.inputs, spec.outputs)
                    diagnostics += [f"backend {text}: {kernel.op}: {each}" for each in mistakes]
        if diagnostics:
            raise UsageError(*sorted(diagnostics))
        return Targets(_narrowed(targets, selection or Selection()), bool(named))

    return finish


def _without_unrelated(target: Target, specs: Specs) -> Target:
    """A bundled kernel is for the bundled op, and not for a project's op of the same name."""
    if not target.ref.source.module.startswith("opcheck.backends."):
        return target
    kernels = tuple(each for each in target.description.kernels if each.op not in specs.unrelated)
    return replace(target, description=replace(target.description, kernels=kernels))


def _narrowed(targets: dict[str, Target], selection: Selection) -> list[Target]:
    """To what `--backend-name` and `--form` ask for. Raises UsageError."""
    forms = {kernel.form for each in targets.values() for kernel in each.description.kernels}
    mistakes = [
        unknown("backend name", n, targets) for n in selection.backend_names if n not in targets
    ]
    mistakes += [unknown("form", f, sorted(forms)) for f in selection.forms if f not in forms]
    if mistakes and forms:  # or else none is available, which says more
        raise UsageError(*mistakes)
    narrowed = []
    for name, target in targets.items():
        kernels = (k for k in target.description.kernels if selection.has_kernel(name, k.form))
        if name in (selection.backend_names or [name]) or not forms:
            description = replace(target.description, kernels=tuple(kernels))
            narrowed.append(replace(target, description=description))
    return narrowed
