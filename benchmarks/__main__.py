"""`python -m benchmarks [NAME...]` measures, prints, and with --write updates the docs."""

import os
from importlib import import_module

import click

from benchmarks.figures import Figure, write_block, write_figures

FAULTS = {"large_faults": "detection.large", "serving_faults": "serving.faults"}
SPEED = ("gradient", "elements", "cases", "startup", "sample", "jobs", "versus_pytest")
SPEED += ("first_ops", "suite", "audit", "large")


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(["detection", *FAULTS, *SPEED]), required=True)
@click.option("--write", is_flag=True, help="Put the figures into docs/benchmarks.md.")
@click.option("--tiny", is_flag=True, help="Speed: sizes that only show that a script runs.")
@click.option("--op", "ops", multiple=True, help="Detection: only this op; repeatable.")
@click.option(
    "--seeds",
    default=20,
    type=click.IntRange(1),
    show_default=True,
    help="Detection: for false alarms.",
)
@click.option(
    "--share",
    default=80,
    type=click.IntRange(1),
    show_default=True,
    help="Detection: a seed takes 1 case in N.",
)
@click.option("-j", "--jobs", default=1, show_default=True, help="Detection: processes.")
def main(names, write, tiny, ops, seeds, share, jobs) -> None:
    """Runs the named benchmarks. docs/benchmarks.md says what each one measures."""
    if write and (tiny or ops):
        raise click.UsageError("--write records whole runs only; leave out --tiny and --op")
    for threads in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ[threads] = "1"
    for name in names:
        if name == "detection":
            figures = _detect(ops, seeds, share, jobs, write)
        elif name in FAULTS:
            figures = import_module(f"benchmarks.{FAULTS[name]}").measure(tiny)
        else:
            figures = import_module(f"benchmarks.speed.{name}").measure(tiny)
        for figure in figures:
            click.echo(f"{figure.name}: {figure.measured}")
        if write:
            write_figures(figures)


def _detect(ops, seeds: int, share: int, jobs: int, write: bool) -> list[Figure]:
    from benchmarks.detection.survey import survey
    from benchmarks.kernels import OPS

    if unknown := set(ops) - OPS.keys():
        raise click.UsageError(f"no kernel for {min(unknown)}; choose from {', '.join(OPS)}")
    found = survey(ops or tuple(OPS), seeds, share, jobs)
    click.echo(f"\n{found.tables()}\n")
    if write:
        write_block("detection", found.tables())
    return found.figures()


if __name__ == "__main__":
    main()
