"""`python -m benchmarks.compare DTYPE` measures, prints, and with --write updates its page."""

import click
import torch

from benchmarks.compare.faults import FAULTS
from benchmarks.compare.pairs import all_pairs
from benchmarks.compare.survey import EAGER, Run, best_tolerance, runs_of
from benchmarks.figures import PAGE, table, write_block


@click.command()
@click.argument("dtype", type=click.Choice(["float32", "float16", "bfloat16"]))
@click.option("-k", "keyword", default="", help="Only the pairs whose name contains this.")
@click.option("--seed", default=0, show_default=True)
@click.option("--honest", is_flag=True, help="Plant no faults: only look for false alarms.")
@click.option("--write", is_flag=True, help="Put the figures into docs/compare-benchmark.md.")
def main(dtype, keyword, seed, honest, write) -> None:
    """Counts false alarms and caught faults. It needs `transformers`."""
    if write and (keyword or honest or seed):
        raise click.UsageError("--write records whole runs only; leave out the other options")
    torch.set_num_threads(1)
    pairs = {name: pair for name, pair in all_pairs().items() if keyword in name}
    if not pairs:
        raise click.UsageError(f"no pair has {keyword!r} in its name")
    runs = []
    for name, pair in pairs.items():
        for run in runs_of(name, pair, getattr(torch, dtype), seed, faults=not honest):
            runs.append(run)
            if run.fault in (None, EAGER) and run.alarm:
                kernel = run.fault or "honest"
                click.echo(f"false alarm: {name}, scale {run.scale}, {kernel}\n  {run.alarm}")
    text = table([f"{dtype}, {len(pairs)} pairs", *_COLUMNS], _rows(runs, honest))
    click.echo(text)
    if write:
        write_block(dtype, text, PAGE.with_name("compare-benchmark.md"))


_COLUMNS = ["`compare`", "`assert_close`, tuned", "`assert_close`, default"]


def _rows(runs: list[Run], honest: bool) -> list[list[str]]:
    rtol, atol, caught = (0.0, 0.0, []) if honest else best_tolerance(runs)
    by_tuned = set(map(id, caught))

    def row(title: str, kinds, is_tuned: bool = True) -> list[str]:
        some = [run for run in runs if run.fault in kinds]
        tuned = sum(id(run) in by_tuned for run in some) if is_tuned else ""
        ours, default = sum(bool(r.alarm) for r in some), sum(r.fails_default for r in some)
        return [f"{title}, of {len(some)}", str(ours), str(tuned), str(default)]

    undecided = sum(run.is_inconclusive for run in runs if run.fault is None)
    rows = [
        row("False alarms on the kernels", [None]),
        row("False alarms on the references run eagerly", [EAGER], is_tuned=False),
        ["Honest runs with an inconclusive check", str(undecided), "", ""],
    ]
    if not honest:
        rows += [row("**Faults caught**", FAULTS), *(row(f"`{it}`", [it]) for it in FAULTS)]
        rows.append(["Tolerance", "derived", f"rtol {rtol:.1e}, atol {atol:.1e}", "torch's"])
    return rows


if __name__ == "__main__":
    main()
