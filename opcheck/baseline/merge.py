"""Joins saved reports: the shards of a run, and runs that checked different things."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from opcheck.baseline.comparison import as_observed
from opcheck.errors import UsageError
from opcheck.results import REFERENCE, BackendInfo, Report, Result, Selection

Named = tuple[str, Report]  # a report and the file that it came from


def merge(reports: Sequence[Named]) -> Report:
    """Raises UsageError for reports that do not go together. Missing shards make it incomplete."""
    runs = [(file, _bare(run)) for file, report in reports for run in report.parts or [report]]
    parts = [run for _, run in runs if not run.selection.shard]
    unfinished = []
    for shards in _shards_by_run(runs):
        if missing_shards([run for _, run in shards]):
            unfinished.append(shards[0])
            parts += [run for _, run in shards]
        else:
            parts.append(_whole([run for _, run in shards]))
    if unfinished:
        _require_one_run(unfinished[0], runs)
    merged = parts[0] if len(parts) == 1 and not unfinished else _of_parts(parts)
    return merged.model_copy(update={"results": _results(reports)})


def missing_shards(parts: Sequence[Report]) -> list[str]:
    shards = {part.selection.shard for part in parts if part.selection.shard}
    counts = sorted({count for _, count in shards})
    return [f"{i}/{n}" for n in counts for i in range(1, n + 1) if (i, n) not in shards]


def _bare(run: Report) -> Report:
    return run.model_copy(update={"results": [], "verdict": None})


def _identity(run: Report) -> tuple[object, ...]:
    _, shards = run.selection.shard or (0, 0)
    return (run.fingerprint, run.seed, run.version, run.selection.identity, shards)


def _shards_by_run(runs: Sequence[Named]) -> Iterator[list[Named]]:
    found: dict[tuple[object, ...], dict[tuple[int, int], Named]] = defaultdict(dict)
    for file, run in runs:
        if shard := run.selection.shard:
            shards = found[_identity(run)]
            if shard in shards:
                raise UsageError(
                    f"shard {shard[0]}/{shard[1]} is repeated, in {shards[shard][0]} and {file}; "
                    "give each shard once"
                )
            shards[shard] = (file, run)
    for shards in found.values():
        yield [shards[shard] for shard in sorted(shards)]


def _require_one_run(lone: Named, runs: Sequence[Named]) -> None:
    file, run = lone
    for other_file, other in runs:
        if other.selection.shard and _identity(other) != _identity(run):
            raise UsageError(
                f"{file} and {other_file} are shards of different runs: {_contrast(run, other)}; "
                "give all shards of a run, each made with the same files and options"
            )


def _contrast(a: Report, b: Report) -> str:
    def traits(run: Report) -> dict[str, object]:
        return {
            "seed": run.seed,
            "number of shards": (run.selection.shard or (0, 0))[1],
            "version of opcheck": run.version,
            **run.selection.model_dump(exclude={"shard", "from_settings"}),
            "backends": [each.name for each in run.backends if not each.unavailable],
        }

    ours, theirs = traits(a), traits(b)
    differences = [
        f"{name} {it} and {theirs[name]}" for name, it in ours.items() if it != theirs[name]
    ]
    return ", ".join(differences) or "their cases, specs or backends differ"


def _whole(shards: Sequence[Report]) -> Report:
    """The run that all its shards make up."""
    return shards[0].model_copy(
        update={
            "complete": all(shard.complete for shard in shards),
            "selection": shards[0].selection.model_copy(update={"shard": None}),
            "left_out": sorted(set.intersection(*(set(shard.left_out) for shard in shards))),
            "started": min(shard.started for shard in shards),
            "seconds": sum(shard.seconds for shard in shards),
            "backends": _backends((b for shard in shards for b in shard.backends), of_one_run=True),
        }
    )


def _of_parts(parts: Sequence[Report]) -> Report:
    return Report(
        complete=all(part.complete for part in parts) and not missing_shards(parts),
        seed=parts[0].seed,
        version=parts[0].version,
        selection=Selection(tight=all(part.selection.tight for part in parts)),
        families={op: family for part in parts for op, family in part.families.items()},
        started=min(part.started for part in parts),
        seconds=sum(part.seconds for part in parts),
        backends=_backends((b for part in parts for b in part.backends), of_one_run=False),
        parts=list(parts),
    )


def _backends(backends: Iterable[BackendInfo], of_one_run: bool) -> list[BackendInfo]:
    by_name = defaultdict(list)
    for backend in backends:
        by_name[backend.name].append(backend)
    return [_backend(same, of_one_run) for same in by_name.values()]


def _backend(same: Sequence[BackendInfo], of_one_run: bool) -> BackendInfo:
    ran = [each for each in same if not each.unavailable]
    # A GPU job makes up for a job that only tried the GPU. Nothing makes up for a shard.
    absent = [each for each in same if each.unavailable and (each.named or of_one_run or not ran)]
    packages = dict.fromkeys(package for each in ran for package in each.versions)
    return BackendInfo(
        name=same[0].name,
        device=_joined(each.device for each in ran),
        versions={name: _joined(each.versions.get(name, "") for each in ran) for name in packages},
        source=(ran or same)[0].source,
        declared={op: words for each in ran for op, words in each.declared.items()},
        gradients=any(each.gradients for each in ran or same),
        named=any(each.named for each in same),
        unavailable=absent[0].unavailable if absent else "",
    )


def _joined(texts: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(each for text in texts for each in text.split(", ") if each))


def _results(reports: Sequence[Named]) -> list[Result]:
    found: dict[tuple[str, ...], tuple[str, Result]] = {}
    for file, report in reports:
        for result in map(as_observed, report.results):
            if (key := result.key) not in found:
                found[key] = (file, result)
            elif result.backend != REFERENCE:
                raise UsageError(
                    f"{found[key][0]} and {file} both hold {result.id} on {result.backend} "
                    f"({result.dtype}, {result.check}); merge only runs that do not overlap"
                )
            elif result.status != "pass":  # every run checks the references, whatever its backends
                found[key] = (file, result)
    return [found[key][1] for key in sorted(found)]
