"""Running a solver under test. It gets files, not pipes, so nothing that it does can block chase."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Literal

import psutil

from chase.crosscheck.solver.build import STACK_MIB, Build
from chase.crosscheck.solver.settings import SolverSettings as SolverSettings
from chase.errors import InputError
from chase.text import FileName
from chase.workers.process import OWN_GROUP

_MIB = 2**20
_ERROR_TAIL = 2000
_LARGEST_SCRATCH_FILE = 256 * _MIB
_UNWEIGHED_SECONDS = 0.01  # most runs are over by then, and weighing takes longer than they do
_LONGEST_BETWEEN_SEARCHES = 0.5

Stop = Literal["time", "memory", "output"]


@dataclass(frozen=True)
class Run:
    output: str
    errors: str  # the end of standard error
    status: int
    stopped_for: Stop | None
    seconds: float
    most_output: int  # bytes


@dataclass(frozen=True)
class Solver:
    name: str
    command: list[str]
    settings: SolverSettings
    guard: IO[bytes]  # the input of guard.py
    scratch: Path | None = None  # where it runs, if not in the user's folder
    is_pasted: bool = False

    def run(self, text: str, limit: float, environment: Mapping[str, str]) -> Run:
        most_output = _MIB + 4 * len(text)
        with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile("a+b") as stderr:
            stdin.write(text.encode())
            stdin.seek(0)
            began = time.monotonic()
            stopped_for: Stop | None = None
            next_search = _UNWEIGHED_SECONDS
            with self._started(stdin, stdout, stderr, environment) as (process, family):
                while not stopped_for and process.poll() is None:
                    elapsed = time.monotonic() - began
                    if elapsed > next_search:  # This looks at every process of the system's, so it is rare.
                        _find_descendants(process, family)
                        next_search = elapsed + min(elapsed, _LONGEST_BETWEEN_SEARCHES)
                    if _size(stdout) > most_output:
                        stopped_for = "output"
                    elif _weigh(family) > self.settings.mebibytes * _MIB:
                        stopped_for = "memory"
                    elif elapsed > limit:
                        stopped_for = "time"
                    elif _size(stderr) > 16 * _MIB:  # debugging output is no fault
                        stderr.truncate(0)
                        stderr.seek(0)
                    time.sleep(min(elapsed / 8, 0.02))
            stdout.seek(0)
            stderr.seek(max(0, _size(stderr) - _ERROR_TAIL))
            output, errors = stdout.read(most_output), stderr.read(_ERROR_TAIL).decode(errors="replace")
            if process.returncode and "java.lang.OutOfMemoryError" in errors:
                stopped_for = "memory"
            return Run(
                output.decode(errors="replace").replace("\r\n", "\n"),
                errors,
                process.returncode,
                "output" if _size(stdout) > most_output else stopped_for,
                time.monotonic() - began,
                most_output,
            )

    @contextmanager
    def _started(
        self, stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes], environment: Mapping[str, str]
    ) -> Iterator[tuple["subprocess.Popen[bytes]", set[psutil.Process]]]:
        command, family = self.command, set[psutil.Process]()
        if sys.platform != "win32":
            # Python can set a child's limits only in a way that is unsafe beside threads.
            limits = f"ulimit -s {STACK_MIB * 1024} || ulimit -s $(ulimit -H -s)"
            if self.scratch:
                limits += f"; ulimit -f {_LARGEST_SCRATCH_FILE // 512}"
            command = ["/bin/sh", "-c", f'{{ {limits}; }} 2>/dev/null; exec "$@"', "sh", *command]
        try:
            process = subprocess.Popen(
                command,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=self.scratch,
                env={**os.environ, **environment, "ONLINE_JUDGE": "1"},
                **OWN_GROUP,
            )
        except OSError as error:
            raise InputError(f"{self.name}: cannot run it: {error.strerror}") from None
        try:
            self.guard.write(b"%d\n" % process.pid)
            yield process, family
        finally:
            # The solver may have left children behind.
            if sys.platform != "win32":
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
            for member in family:
                with suppress(psutil.Error):
                    member.kill()
            process.kill()
            self.guard.write(b"\n")
            process.wait()


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _find_descendants(process: "subprocess.Popen[bytes]", family: set[psutil.Process]) -> None:
    with suppress(psutil.Error):
        head = psutil.Process(process.pid)
        family.update([head, *head.children(recursive=True)])


def _weigh(family: set[psutil.Process]) -> int:
    """The bytes that they hold. Those that have ended are dropped."""
    total = 0
    for member in list(family):
        try:
            total += member.memory_info().rss
        except psutil.Error:
            family.discard(member)
    return total


@contextmanager
def prepare(
    solver: FileName | Sequence[str], settings: SolverSettings, method: str | None
) -> Iterator[Solver]:
    """``solver`` is a source file, an executable, or the words of a command. ``method`` is the problem's."""
    if isinstance(solver, str | os.PathLike):
        with (
            TemporaryDirectory(prefix="chase-", ignore_cleanup_errors=True) as folder,
            _guard(folder) as guard,
        ):
            build = Build(Path(solver), Path(folder), settings.compile_flags, settings.mebibytes, method)
            command, scratch = build.command(), Path(folder, "scratch")
            scratch.mkdir()
            own_folder = scratch if build.is_source else None
            yield Solver(os.fspath(solver), command, settings, guard, own_folder, build.is_pasted)
        return
    words = [os.fspath(word) for word in solver]
    if not words or not (program := shutil.which(words[0])):
        raise InputError(
            f"{words[0]}: no such command, or not executable" if words else "the command is empty"
        )
    command = [program if sys.platform == "win32" else words[0], *words[1:]]
    with _guard() as guard:
        yield Solver(shlex.join(words), command, settings, guard)


@contextmanager
def _guard(*folders: str) -> Iterator[IO[bytes]]:
    command = [sys.executable, "-I", "-S", str(Path(__file__).with_name("guard.py")), *folders]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, 0, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, **OWN_GROUP
    ) as guard:
        assert guard.stdin
        yield guard.stdin
