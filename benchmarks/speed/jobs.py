"""How much faster is `-j 2` than `-j 1`?"""

from benchmarks.figures import Figure
from benchmarks.speed.timing import SAMPLE_OPS, TINY, on_cpu, selecting

MORE = ("attention", "conv2d", "gru", "layer_norm", "matmul", "selective_scan", "varlen_attention")


def measure(tiny: bool) -> list[Figure]:
    work = TINY if tiny else selecting(SAMPLE_OPS)
    # Half of it on each core, and the start-up on both.
    if not tiny and on_cpu(2, *work).units < 12:
        work = selecting(SAMPLE_OPS + MORE)
    one, two = on_cpu(1, *work), on_cpu(2, *work)
    gain = one.seconds / two.seconds
    return [
        Figure(
            "Times faster with `-j 2` than with `-j 1`",
            f"{gain:.2f}, on {one.units:.0f} units ({one.seconds:.1f} s, {two.seconds:.1f} s)",
        )
    ]
