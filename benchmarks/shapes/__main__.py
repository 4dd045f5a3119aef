"""`python -m benchmarks.shapes [CHECKOUT...]`: which faults each default suite catches."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from benchmarks.figures import table
from benchmarks.shapes.faults import FAULTS, TWIN

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


def caught(results: list[dict]) -> set[str]:
    """A fault counts only where the same kernel without it passes the same check."""

    def where(result: dict, form: str) -> tuple:
        return result["op"], result["case"], result["dtype"], result["check"], form

    passed = {where(each, each["form"]) for each in results if each["status"] == "pass"}
    failed = (each for each in results if each["status"] == "fail")
    return {each["form"] for each in failed if where(each, each["form"] + TWIN) in passed}


def run_suite(checkout: Path, ops: tuple[str, ...]) -> list[dict]:
    """With the opcheck of the checkout, and the faults of this one."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "opcheck").symlink_to(checkout.resolve() / "opcheck")
        Path(folder, "benchmarks").symlink_to(ROOT / "benchmarks")
        command = [sys.executable, "-m", "opcheck", "run", "-j", "1", "--json", "report.json"]
        command += ["-b", "benchmarks/shapes/faults.py", *(f"--op={op}" for op in ops)]
        command += [f"--check={check}" for check in ("output", "grad", "strides")]
        environment = os.environ | {"PYTHONPATH": folder}
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        if not (report := Path(folder, "report.json")).exists():
            raise click.ClickException(done.stdout + done.stderr)
        return json.loads(report.read_text())["results"]


@click.command()
@click.argument("others", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--op", "ops", multiple=True, help="Only this op's faults; repeatable.")
def main(others: tuple[Path, ...], ops: tuple[str, ...]) -> None:
    """Runs the default suite of this checkout, and of any OTHERS, on each fault."""
    faults = [fault for fault in FAULTS if fault.op in ops or not ops]
    ops = tuple(dict.fromkeys(fault.op for fault in faults))
    found = [caught(run_suite(checkout, ops)) for checkout in (*others, ROOT)]
    rows = [
        [fault.op, fault.kind, fault.name, *("yes" if fault.name in f else "no" for f in found)]
        for fault in faults
    ]
    rows.append(["all", "", len(faults), *map(len, found)])
    click.echo(table(["op", "kind", "fault", *(each.name for each in others), "present"], rows))


if __name__ == "__main__":
    main()
