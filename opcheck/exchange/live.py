"""`-b exec:COMMAND`: a runner that gets one folder per line, and prints a line when it is done."""

import os
import selectors
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from opcheck.checks.expectations import Expectations
from opcheck.checks.run_checks import CheckOptions
from opcheck.errors import UsageError, shown
from opcheck.exchange.checking import check_runner, describe
from opcheck.exchange.client import CaseClient
from opcheck.exchange.reply import BadReply, RunnerReply, has_reply, read_reply
from opcheck.exchange.request import CallRequest
from opcheck.interface.calls import CallFailed, KernelInfo
from opcheck.interface.sources import ExternalSource
from opcheck.results import FAILURES, Result
from opcheck.runner.process.child import Log, ending

_TICK_SECONDS = 0.05
_LEAVING_SECONDS = 1.0  # for a runner to end by itself, and write its coverage or close its device
_WATCHDOG = [sys.executable, "-I", "-S", str(Path(__file__).with_name("watchdog.py"))]
_ONE_LINE = "print one line per call, after the reply is closed, and all else to standard error"


class _Process:
    """One life of a runner. Raises OSError if it cannot be started."""

    def __init__(self, command: list[str], log: Log) -> None:
        self._log, self._is_busy = log, False
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        self._runner = subprocess.Popen(
            command, bufsize=0, stdin=pipe, stdout=pipe, stderr=log.file, start_new_session=True
        )
        try:
            self.folder = Path(tempfile.mkdtemp(prefix="opcheck-")).resolve()
            watchdog = [*_WATCHDOG, str(self._runner.pid), str(self.folder)]
            self._watchdog = subprocess.Popen(
                watchdog, stdin=pipe, stdout=nowhere, stderr=nowhere, start_new_session=True
            )
        except BaseException:
            self._runner.kill()
            raise
        assert self._runner.stdin and self._runner.stdout
        self._input, self._output = self._runner.stdin, self._runner.stdout
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._output, selectors.EVENT_READ)

    def exchange(self, folder: Path, timeout: float) -> str:
        """The line that it prints. Raises EOFError or TimeoutError."""
        self._is_busy = True
        with suppress(BrokenPipeError):  # it has ended, as the rest will show
            self._input.write(os.fsencode(folder) + b"\n")
        deadline, printed = time.monotonic() + timeout, b""
        while b"\n" not in printed:
            self._log.trim()
            # A child of its own may hold the pipe open.
            has_ended = self._runner.poll() is not None
            if self._selector.select(0 if has_ended else _TICK_SECONDS):
                if not (more := self._output.read(1 << 16)):
                    raise EOFError
                printed = printed[:200] + more
            elif has_ended:
                raise EOFError
            if b"\n" not in printed and time.monotonic() > deadline:
                raise TimeoutError
        self._is_busy = False
        return printed.partition(b"\n")[0].decode(errors="replace")

    def wait(self) -> int | None:
        """Its return code, if it ends soon."""
        with suppress(subprocess.TimeoutExpired):
            self._runner.wait(_LEAVING_SECONDS)
        return self._runner.returncode

    def stop(self) -> None:
        try:
            self._input.close()
            if not self._is_busy:
                self.wait()
        finally:
            self._watchdog.communicate()
            self._runner.kill()
            self._runner.wait()
            self._selector.close()
            self._output.close()


class LiveRunner:
    """An External. It is started again after a crash or a timeout. Raises UsageError."""

    def __init__(self, source: ExternalSource) -> None:
        self.description = describe(source.name)
        self._command, self._log, self._calls = shlex.split(source.argument), Log(), 0
        try:
            self._process: _Process | None = _Process(self._command, self._log)
        except OSError as error:
            self._log.file.close()
            raise UsageError(f"backend exec:{source.argument}: {self._cause(error)}") from None

    def _cause(self, error: OSError) -> str:
        program = self._command[0]
        is_here = isinstance(error, FileNotFoundError) and Path(program).is_file()
        hint = f"; write ./{program}" if is_here and "/" not in program else ""
        if "=" in program:
            hint = "; there is no shell, so set a variable with `exec:env NAME=VALUE COMMAND`"
        return f"cannot start {program}: {error.strerror}{hint}"

    def check(
        self, expectations: Expectations, kernel: KernelInfo, options: CheckOptions, timeout: float
    ) -> list[Result]:
        oracle, ask = expectations.oracle, partial(self._ask, timeout)
        client = CaseClient(self.description, oracle.case, oracle.dtype, ask)
        results = check_runner(expectations, client, kernel, options)
        for found in results:
            if found.status in FAILURES:
                found.log = found.log or self._log.tail()
        self._log.clear()
        return results

    def _ask(self, timeout: float, request: CallRequest, most_bytes: int) -> RunnerReply:
        try:
            process = self._process = self._process or _Process(self._command, self._log)
        except OSError as error:
            raise CallFailed("crash", self._cause(error)) from None
        folder = process.folder / "calls" / str(self._calls)
        self._calls += 1
        try:
            request.write(folder)
        except OSError as error:
            text = f"cannot write a call to {folder}: {error.strerror}; TMPDIR names another place"
            raise UsageError(text) from None
        line = self._exchange(process, folder, timeout)
        try:
            return read_reply(folder, most_bytes)
        except BadReply as error:
            self._stop()  # its lines may be out of step with the calls
            raise BadReply(f"{error}\nthe runner printed {shown(line)}; {_ONE_LINE}") from None
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def _exchange(self, process: _Process, folder: Path, timeout: float) -> str:
        try:
            return process.exchange(folder, timeout)
        except TimeoutError:
            hint = "\nit wrote a reply, but printed no line; flush standard output after each"
            message = f"no answer within {timeout:g} s" + hint * has_reply(folder)
            failure = CallFailed("timeout", message)
        except EOFError:
            status = process.wait()
            how = "closed its standard output" if status is None else ending(status)
            hint = "\na runner reads folders from standard input until that closes"
            failure = CallFailed("crash", f"the runner {how}" + hint * (status == 0))
        self._stop()
        raise failure

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.stop()

    def close(self) -> None:
        self._stop()
        self._log.file.close()


connect = LiveRunner
