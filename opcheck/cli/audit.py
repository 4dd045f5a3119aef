"""`opcheck audit`."""

from functools import partial
from pathlib import Path

import click

from opcheck.cli import options
from opcheck.cli.conclusion import Conclusion
from opcheck.formats.atomic_write import replace
from opcheck.report.progress import progress
from opcheck.results import Selection
from opcheck.runner.pool import LocalPool
from opcheck.runner.run import Request

EXAMPLES = 150


@click.command("audit")
@click.argument("words", nargs=-1, metavar="[OP|PATH]...")
@click.option(
    "--min-score",
    type=click.FloatRange(0, 100),
    default=0,
    callback=options.reject_nan,
    metavar="PERCENT",
    help="Fail if an op scores less.",
)
@click.option(
    "--save",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Write small cases there that kill the survivors.",
)
@click.option(
    "--examples",
    type=click.IntRange(min=30),
    default=EXAMPLES,
    show_default=True,
    metavar="N",
    help="How many random cases a fault must pass, to count as probably equivalent.",
)
@click.option(
    "--json",
    "json_file",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Write the record of the audit.",
)
@options.op_patterns
@options.families
@options.dtypes
@options.deep
@options.specs
@options.seed
@options.jobs
@options.timeout
@click.pass_context
def command(
    context: click.Context,
    /,
    words: tuple[str, ...],
    min_score: float,
    save: Path | None,
    examples: int,
    json_file: Path | None,
    ops: tuple[str, ...],
    families: tuple[str, ...],
    dtypes: list[str],
    deep: bool,
    specs: tuple[str, ...],
    seed: int,
    jobs: int | None,
    timeout: float,
) -> None:
    """Plant faults in references, and report those that the cases miss.

    With no PATH, audits the project's cases/, or else the bundled suite. No backend is needed.
    """
    from opcheck.audit.run import AuditOptions, audit
    from opcheck.report.scores import json_text, show

    Conclusion(json_file).prepare()
    paths, named = options.paths_and_ops(words, ops)
    named = options.op_names(named, families, paths, specs)
    selection = Selection(
        paths=paths, specs=list(specs), ops=named, dtypes=sorted(dtypes), deep=deep
    )
    request = Request(selection, seed=seed, timeout=timeout)
    audit_options = AuditOptions(examples, min_score, save)
    record = audit(request, audit_options, LocalPool(jobs), partial(progress, label="ops"))
    try:
        if json_file:
            replace(json_file, json_text(record))
    finally:
        show(record)
    context.exit(record.exit_status)
