"""An op whose attribute `act` tells a kernel how to misbehave, and ways to watch processes."""

import os
import subprocess
import sys
import textwrap
import time
from contextlib import suppress
from pathlib import Path

OPCHECK = [sys.executable, "-m", "opcheck"]
SPEC = """
op: twice
summary: Twice its input.
reference: twice_reference.py:twice
inputs: {x: {shape: [N]}}
attrs: {act: {type: str, default: nothing}}
outputs: {out: {shape: [N]}}
dtypes: [float64]
"""
REFERENCE = """
import ctypes, os

def twice(x, act):
    if act == "reference_crashes":
        ctypes.string_at(0)
    if act == "reference_is_stuck":
        open("started", "w").close()
        while True:
            sum(range(10**15))
    if act == "counted":
        with open("reference_calls", "a") as file:
            file.write(".")
    return 2 * x
"""
HEAD = """
import ctypes, os, signal, subprocess, sys, threading, time
import numpy as np
import opcheck

def segfault():
    ctypes.string_at(0)

def hang_in_c():
    signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    ctypes.PyDLL(None).sleep(600)

def first_time(name):
    if os.path.exists(name):
        return False
    open(name, "w").close()
    return True
"""
TAIL = """
backend = opcheck.Backend("mine", setup=globals().get("setup"))

@backend.kernel("twice")
def twice(x, act):
    globals().get(act, int)()
    return x + x
"""


def write_op(project):
    project.write("specs/twice.yaml", SPEC)
    project.write("specs/twice_reference.py", REFERENCE)
    write_cases(project, "nothing")
    write_backend(project)


def write_cases(project, *acts):
    """One case for each, named by its place and its act, so that they run in this order."""
    cases = (f"  - {{name: c{i:02}_{act}, attrs: {{act: {act}}}}}\n" for i, act in enumerate(acts))
    project.write("cases/twice.yaml", "op: twice\ncases:\n" + "".join(cases))


def write_backend(project, acts="", name="mine.py"):
    project.write(name, HEAD + textwrap.dedent(acts) + TAIL)


def not_passing(results):
    """By act. The backend has no vjp, which is beside the point here."""
    return {r["case"][4:]: r for r in results if r["status"] not in ("pass", "unsupported")}


def processes_in(folder):
    found = set()
    for entry in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (entry / "cwd").readlink() == folder:
                found.add(int(entry.name))
    return found - {os.getpid()}


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.05)


def start(*arguments):
    """In a group of its own, like a shell's foreground job."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.Popen([*OPCHECK, *arguments], start_new_session=True, **options)
