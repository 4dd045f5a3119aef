"""`python -m opcheck`, for running under a debugger or a profiler."""

from opcheck.cli.main import main

main(prog_name="opcheck")
