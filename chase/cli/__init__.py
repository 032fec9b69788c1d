"""The command line. Start reading at main.

1. main picks the command, and imports the module of that name: solve.py, explain.py, check.py and so on.
2. That module's `run` parses the flags, with the shared ones from arguments.py, and opens a Session.
3. It calls the same code as the library does, and prints through console.py.
4. main turns the result, an error or a signal into an exit status.
"""

import gc
import io
import os
import signal
import sys
import warnings
from importlib import import_module
from types import FrameType, ModuleType

from chase.cli.console import AT_LIMIT, DONE, console, exit_status
from chase.errors import ChaseError, ChaseWarning
from chase.workers.exit_status import describe_memory_failure

COMMANDS = {
    "solve": "print Yes or No for each case",
    "explain": "show best play, in words, as a picture or on a page where you can play",
    "check": "test your solution against chase, and shrink a case on which it fails",
    "compare": "find the smallest case on which two sets of rules differ",
    "find": "find a smallest graph with a verdict, or prove that there is none",
    "generate": "write a test set of .in and .ans files",
    "convert": "print cases in another format",
    "variants": "list the variants, games and conditions that come with chase",
}
_OVERVIEW = """\
usage: chase [COMMAND] [options] [FILE...]

chase solves pursuit games on graphs. By default, Alice chases Bob along directed edges.
The verdict Yes means that Bob gets away, and No that Alice catches him.

commands (solve, if you give none):
{commands}

examples:
  chase instances/case.lp
  chase explain instances/case.lp --html case.html
  chase check solution.cpp
  chase instances/petersen.g6 --variant cops-and-robber --least cops

For a command's options, run chase COMMAND --help, as in: chase solve --help"""

# As in a shell, the exit status for a signal is this plus the signal's number.
_SIGNAL_STATUS_BASE = 128
_SIGPIPE = 13  # Windows has no signal.SIGPIPE.


def main() -> int:
    """Run the command that sys.argv names, and return the exit status."""
    _exit_cleanly_on_signals()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    warnings.simplefilter("default", ChaseWarning)
    warnings.showwarning = lambda message, *_, **__: console.warning(str(message))
    try:
        return _run_command(sys.argv[1:])
    except ChaseError as error:
        console.note(f"error: {error}")
        return exit_status(error)
    except KeyboardInterrupt:
        return _SIGNAL_STATUS_BASE + signal.SIGINT
    except MemoryError:
        console.note(f"error: {describe_memory_failure()}")
        return AT_LIMIT
    except BrokenPipeError:
        # Python flushes standard output once more as it exits, which must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _SIGNAL_STATUS_BASE + _SIGPIPE
    except OSError as error:
        console.note(f"error: {error.filename or 'input or output failed'}: {error.strerror}")
        return exit_status(error)


def _run_command(arguments: list[str]) -> int:
    """Run the command that the first argument names (`solve` by default), and return its exit status."""
    first = arguments[0] if arguments else None
    if first in ("-h", "--help"):
        rows = [f"  {name:<10}{summary}" for name, summary in COMMANDS.items()]
        console.result(_OVERVIEW.format(commands="\n".join(rows)))
        return DONE
    command = "solve"
    if first in COMMANDS:
        command, *arguments = arguments
    status: int = _import_command(command).run(arguments)
    return status


def _import_command(command: str) -> ModuleType:
    """Import the module of a command, with the garbage collector switched off.

    Imports are most of a small run, and what they build is never garbage.
    """
    gc.disable()
    module = import_module(f"chase.cli.{command}")
    gc.freeze()
    gc.enable()
    return module


def _exit_cleanly_on_signals() -> None:
    """Make termination signals raise SystemExit, so that cleanup code runs.

    That stops the programs under test and removes temporary files.
    """

    def raise_system_exit(number: int, _frame: FrameType | None) -> None:
        sys.exit(_SIGNAL_STATUS_BASE + number)

    for known_signal in signal.Signals:
        is_termination = known_signal.name in ("SIGTERM", "SIGHUP", "SIGBREAK")
        # A signal that the caller ignores, as nohup does, stays ignored.
        if is_termination and signal.getsignal(known_signal) == signal.SIG_DFL:
            signal.signal(known_signal, raise_system_exit)
