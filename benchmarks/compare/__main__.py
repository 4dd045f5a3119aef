"""`python -m benchmarks.compare DTYPE` measures, prints, and with --write updates its page."""

import click
import torch

from benchmarks.compare.faults import FAULTS
from benchmarks.compare.pairs import all_pairs
from benchmarks.compare.survey import EAGER, Run, fails_tuned, runs_of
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
    text = _table(dtype, runs)
    click.echo(text)
    if write:
        write_block(dtype, text, PAGE.with_name("compare-benchmark.md"))


def _table(dtype: str, runs: list[Run]) -> str:
    runs = [run for run in runs if run.fault != EAGER or run.needed.max() < 1e300]
    tuned, for_fused = fails_tuned(runs, [None, EAGER]), fails_tuned(runs, [None])
    alarms = [
        [bool(r.alarm) for r in runs],
        tuned[1],
        for_fused[1],
        [r.fails_default for r in runs],
    ]

    def row(title: str, kinds) -> list[object]:
        chosen = [n for n, run in enumerate(runs) if run.fault in kinds]
        return [f"{title}, of {len(chosen)}", *(sum(each[n] for n in chosen) for each in alarms)]

    undecided = sum(run.is_inconclusive for run in runs if run.fault is None)
    rows = [
        row("False alarms on the kernels", [None]),
        row("False alarms on the eager references", [EAGER]),
        ["Kernels with an inconclusive check", undecided, "", "", ""],
        row("**Faults caught**", FAULTS),
        *(row(f"`{fault}`", [fault]) for fault in FAULTS),
        ["Tolerance", "derived", tuned[0], for_fused[0], "torch's"],
    ]
    peers = [f"`assert_close`, {how}" for how in ("tuned", "tuned to the kernels alone", "default")]
    return table([dtype, "`compare`", *peers], rows)


if __name__ == "__main__":
    main()
