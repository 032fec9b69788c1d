"""Run a solver under test. It gets files, not pipes, so nothing that it does can block chase."""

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
from typing import IO, Literal, NamedTuple

import psutil

from chase.crosscheck.solver.build import STACK_MIB, Build
from chase.crosscheck.solver.settings import SolverSettings
from chase.errors import InputError
from chase.text import FileName
from chase.workers.process import NEW_PROCESS_GROUP

_MIB = 2**20
_ERROR_TAIL_BYTES = 2000
_MAX_ERROR_BYTES = 16 * _MIB
_MAX_SCRATCH_FILE_BYTES = 256 * _MIB
# Listing a solver's children reads every process of the system, and takes longer than most runs do.
# So it is first done after this many seconds, and then ever more rarely.
_FIRST_CHILD_SCAN_SECONDS = 0.1
_MAX_SECONDS_BETWEEN_CHILD_SCANS = 0.5
_MIN_POLL_SECONDS = 0.0005
_MAX_POLL_SECONDS = 0.02

StopReason = Literal["time", "memory", "output"]


@dataclass(frozen=True, kw_only=True)
class Run:
    """How one run of a solver ended."""

    output: str
    errors: str  # the end of standard error
    status: int
    stopped_for: StopReason | None  # the limit at which chase stopped it
    seconds: float
    max_output_bytes: int


class _RunningSolver(NamedTuple):
    process: "subprocess.Popen[bytes]"
    known_processes: set[psutil.Process]  # it and its descendants, as far as they have been listed


@dataclass(frozen=True)
class SolverUnderTest:
    """A solver that is ready to run."""

    name: str
    command: list[str]
    settings: SolverSettings
    watchdog: IO[bytes]  # the input of watchdog.py
    scratch: Path | None = None  # where it runs, if not in the user's folder
    is_pasted: bool = False

    def run(self, text: str, max_seconds: float, environment: Mapping[str, str]) -> Run:
        """Run the program under test on an input, and return its output and how it ended.

        It runs until it ends or passes a limit, and then all of its children are killed.
        """
        max_output_bytes = _MIB + 4 * len(text)
        with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile("a+b") as stderr:
            stdin.write(text.encode())
            stdin.seek(0)
            started = time.monotonic()
            with self._started(stdin, stdout, stderr, environment) as running:
                stopped_for = self._supervise(running, stdout, stderr, max_seconds, max_output_bytes)
            status = running.process.returncode

            stdout.seek(0)
            output = stdout.read(max_output_bytes).decode(errors="replace").replace("\r\n", "\n")
            stderr.seek(max(0, _file_size(stderr) - _ERROR_TAIL_BYTES))
            errors = stderr.read(_ERROR_TAIL_BYTES).decode(errors="replace")
            if _file_size(stdout) > max_output_bytes:
                stopped_for = "output"
            elif status and "java.lang.OutOfMemoryError" in errors:
                stopped_for = "memory"
            return Run(
                output=output,
                errors=errors,
                status=status,
                stopped_for=stopped_for,
                seconds=time.monotonic() - started,
                max_output_bytes=max_output_bytes,
            )

    def _supervise(
        self,
        running: _RunningSolver,
        stdout: IO[bytes],
        stderr: IO[bytes],
        max_seconds: float,
        max_output_bytes: int,
    ) -> StopReason | None:
        """Watch the running program, and return the name of the limit that it exceeds, or None if it ends."""
        started, next_child_scan = time.monotonic(), _FIRST_CHILD_SCAN_SECONDS
        while running.process.poll() is None:
            elapsed = time.monotonic() - started
            if elapsed > next_child_scan:
                _list_descendants(running)
                next_child_scan = elapsed + min(elapsed, _MAX_SECONDS_BETWEEN_CHILD_SCANS)
            if _file_size(stdout) > max_output_bytes:
                return "output"
            if _resident_bytes(running.known_processes) > self.settings.mebibytes * _MIB:
                return "memory"
            if elapsed > max_seconds:
                return "time"
            if _file_size(stderr) > _MAX_ERROR_BYTES:  # Debugging output is no failure, so it is dropped.
                stderr.truncate(0)
                stderr.seek(0)
            # A short run is polled often, so that the wait adds only a small share to its time.
            time.sleep(min(max(elapsed / 16, _MIN_POLL_SECONDS), _MAX_POLL_SECONDS))
        return None

    @contextmanager
    def _started(
        self, stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes], environment: Mapping[str, str]
    ) -> Iterator[_RunningSolver]:
        """Start the program under test for a `with` block, and kill it and its children afterwards.

        It runs in a process group of its own.
        """
        command = self.command
        if sys.platform != "win32":
            # Python can set a child's limits only in a way that is unsafe beside threads.
            limits = f"ulimit -s {STACK_MIB * 1024} || ulimit -s $(ulimit -H -s)"
            if self.scratch:
                limits += f"; ulimit -f {_MAX_SCRATCH_FILE_BYTES // 512}"
            command = ["/bin/sh", "-c", f'{{ {limits}; }} 2>/dev/null; exec "$@"', "sh", *command]
        try:
            process = subprocess.Popen(
                command,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=self.scratch,
                env={**os.environ, **environment, "ONLINE_JUDGE": "1"},
                **NEW_PROCESS_GROUP,
            )
        except OSError as error:
            raise InputError(f"{self.name}: cannot run it: {error.strerror}") from None
        running = _RunningSolver(process, set())
        try:
            self.watchdog.write(b"%d\n" % process.pid)
            yield running
        finally:
            # The solver may have left children behind.
            if sys.platform != "win32":
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
            for descendant in running.known_processes:
                with suppress(psutil.Error):
                    descendant.kill()
            process.kill()
            self.watchdog.write(b"\n")
            process.wait()


def _file_size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _list_descendants(running: _RunningSolver) -> None:
    """Add the solver's process and all of its descendants to those that are known."""
    with suppress(psutil.Error):
        root = psutil.Process(running.process.pid)
        running.known_processes.update([root, *root.children(recursive=True)])


def _resident_bytes(processes: set[psutil.Process]) -> int:
    """Return the memory that the processes hold, and remove from the set those that have ended."""
    total = 0
    for process in list(processes):
        try:
            total += process.memory_info().rss
        except psutil.Error:
            processes.discard(process)
    return total


@contextmanager
def prepare(
    solver: FileName | Sequence[str], settings: SolverSettings, method: str | None
) -> Iterator[SolverUnderTest]:
    """Compile the program under test if necessary, yield it ready to run, and remove the build afterwards.

    ``solver`` is a source file, an executable, or the words of a command. ``method`` is the problem's.
    """
    if isinstance(solver, str | os.PathLike):
        with (
            TemporaryDirectory(prefix="chase-", ignore_cleanup_errors=True) as folder,
            _start_watchdog(folder) as watchdog,
        ):
            build = Build(Path(solver), Path(folder), settings.compile_flags, settings.mebibytes, method)
            command = build.command()
            scratch = None
            if build.is_source:
                scratch = Path(folder, "scratch")
                scratch.mkdir()
            yield SolverUnderTest(os.fspath(solver), command, settings, watchdog, scratch, build.is_pasted)
        return
    words = [os.fspath(word) for word in solver]
    if not words:
        raise InputError("the command is empty")
    program = shutil.which(words[0])
    if not program:
        raise InputError(f"{words[0]}: no such command, or not executable")
    command = [program if sys.platform == "win32" else words[0], *words[1:]]
    with _start_watchdog() as watchdog:
        yield SolverUnderTest(shlex.join(words), command, settings, watchdog)


@contextmanager
def _start_watchdog(*folders: str) -> Iterator[IO[bytes]]:
    """Start a process that kills the program under test and removes `folders` when chase ends.

    Yield the pipe through which it is told the solver's process id.
    """
    command = [sys.executable, "-I", "-S", str(Path(__file__).with_name("watchdog.py")), *folders]
    with subprocess.Popen(
        command,
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        **NEW_PROCESS_GROUP,
    ) as watchdog:
        assert watchdog.stdin
        yield watchdog.stdin
