"""Running someone else's solver. It gets files, not pipes, so nothing that it does can block chase."""

import os
import shlex
import shutil
import signal
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Literal

from chase.crosscheck.building import command_for
from chase.errors import InputError
from chase.options import FileName

SOLVER_TIMEOUT = 5
_SPARE_BYTES = 2**20
_ERROR_TAIL = 2000


@dataclass(frozen=True)
class Run:
    output: str
    errors: str  # the end of standard error
    status: int
    stopped_for: Literal["time", "flood"] | None
    seconds: float


@dataclass(frozen=True)
class Foreign:
    name: str
    command: list[str]
    timeout: float  # for one case

    def run(self, text: str, limit: float, idle: Callable[[float], None]) -> Run:
        """``idle`` passes up to that many seconds while the solver works."""
        most_output = _SPARE_BYTES + 4 * len(text)
        with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile("a+b") as stderr:
            stdin.write(text.encode())
            stdin.seek(0)
            began = time.monotonic()
            stopped_for: Literal["time", "flood"] | None = None
            with self._started(stdin, stdout, stderr) as process:
                while not stopped_for and process.poll() is None:
                    if _size(stdout) > most_output:
                        stopped_for = "flood"
                    elif time.monotonic() > began + limit:
                        stopped_for = "time"
                    elif _size(stderr) > 16 * _SPARE_BYTES:  # debugging output is no fault
                        stderr.truncate(0)
                    idle(min((time.monotonic() - began) / 8, 0.01))
            stdout.seek(0)
            stderr.seek(max(0, _size(stderr) - _ERROR_TAIL))
            return Run(
                stdout.read(most_output).decode(errors="replace"),
                stderr.read(_ERROR_TAIL).decode(errors="replace"),
                process.returncode,
                "flood" if _size(stdout) > most_output else stopped_for,
                time.monotonic() - began,
            )

    @contextmanager
    def _started(
        self, stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes]
    ) -> Iterator[subprocess.Popen[bytes]]:
        # Ctrl-C must wait until there is a process to stop.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            process = subprocess.Popen(
                self.command, stdin=stdin, stdout=stdout, stderr=stderr, start_new_session=True
            )
        except OSError as error:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            raise InputError(
                f"{self.name}: cannot run it: {error.strerror}; a script needs a #! line"
            ) from None
        try:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            yield process
        finally:
            # The whole group, since the solver may have left children behind.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


@contextmanager
def prepare(solver: FileName | Sequence[str], timeout: float) -> Iterator[Foreign]:
    """``solver`` is a source file, an executable, or the words of a command."""
    if not timeout > 0:
        raise InputError(f"the solver's time limit must be more than 0, not {timeout}")
    if isinstance(solver, str | os.PathLike):
        with TemporaryDirectory(prefix="chase-") as folder:
            yield Foreign(os.fspath(solver), command_for(Path(solver), Path(folder)), timeout)
        return
    words = [os.fspath(word) for word in solver]
    if not words or not shutil.which(words[0]):
        raise InputError(
            f"{words[0]}: no such command, or not executable" if words else "the command is empty"
        )
    yield Foreign(shlex.join(words), words, timeout)
