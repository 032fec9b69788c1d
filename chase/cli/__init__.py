"""The command line: pick the command, and turn every way of ending into an exit status."""

import gc
import io
import os
import signal
import sys
import warnings
from importlib import import_module
from types import ModuleType

from chase.cli.console import AT_LIMIT, console, exit_status
from chase.errors import ChaseError, ChaseWarning
from chase.workers.endings import refused_memory

COMMANDS = {
    "solve": "print Yes or No for each case (the default)",
    "explain": "say why, in words, a picture or a page to play on",
    "check": "cross-check imperative solvers, down to the smallest failing case",
    "compare": "find the smallest case on which two rule sets differ",
    "find": "find a smallest graph with a verdict, or prove that there is none",
    "generate": "write a test set of .in and .ans files",
    "convert": "print cases in another format",
    "variants": "list the shipped variants, games and conditions",
}
_SIGNALLED, _SIGPIPE = 128, 13


def main() -> int:
    arguments = sys.argv[1:]
    command = arguments.pop(0) if arguments and arguments[0] in COMMANDS else "solve"
    for ending in signal.Signals:
        if ending.name in ("SIGTERM", "SIGHUP", "SIGBREAK") and signal.getsignal(ending) == signal.SIG_DFL:
            # Unwind, so that solvers under test are stopped and temporary folders removed.
            signal.signal(ending, lambda number, _: sys.exit(_SIGNALLED + number))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    warnings.simplefilter("default", ChaseWarning)
    warnings.showwarning = lambda message, *_, **__: console.warning(str(message))
    try:
        status: int = _load(command).run(arguments)
    except ChaseError as error:
        console.note(f"error: {error}")
        return exit_status(error)
    except KeyboardInterrupt:
        return _SIGNALLED + signal.SIGINT
    except MemoryError:
        console.note(f"error: {refused_memory()}")
        return AT_LIMIT
    except BrokenPipeError:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _SIGNALLED + _SIGPIPE
    except OSError as error:
        console.note(f"error: {error.filename or 'input or output failed'}: {error.strerror}")
        return exit_status(error)
    return status


def _load(command: str) -> ModuleType:
    # Imports are most of a small run, and what they build is never garbage.
    gc.disable()
    module = import_module(f"chase.cli.{command}")
    gc.freeze()
    gc.enable()
    return module
