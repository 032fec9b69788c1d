"""From a solver's file to the command that runs it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from chase.errors import InputError, LimitError
from chase.text import read_text

_BUILD_SECONDS = 120
_MOST_ERROR_LINES = 40
_CPP = (".cpp", ".cc", ".cxx", ".c++")
_LANGUAGES = "C (.c), C++ (.cpp), Python (.py), Java (.java) or Rust (.rs)"


def command_for(solver: Path, folder: Path) -> list[str]:
    """Whatever is built goes into ``folder``."""
    if not solver.is_file():
        cause = "this is a folder" if solver.is_dir() else "no such file"
        raise InputError(f"{solver}: {cause}; give a source file or an executable, or a command after --")
    # An absolute path cannot be mistaken for an option, or looked for on the PATH.
    source, binary, suffix = str(solver.absolute()), str(folder / "solver"), solver.suffix.lower()
    if suffix == ".py":
        checker = (
            "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
        )
        _build(solver, [sys.executable, "-I", "-c", checker, source])
        return [sys.executable, "-B", source]
    if suffix == ".java":
        return _build_java(solver, folder)
    if suffix == ".rs":
        _build(solver, ["rustc", "-O", "--edition=2021", "--crate-name=solver", source, "-o", binary])
    elif suffix == ".c" or suffix in _CPP:
        compiler, language = ("cc", "c") if solver.suffix == ".c" else ("c++", "c++")
        # Contest code often reads a local file unless ONLINE_JUDGE is defined.
        _build(solver, [compiler, "-O2", "-DONLINE_JUDGE", "-x", language, source, "-o", binary, "-lm"])
    elif os.access(solver, os.X_OK):
        return [source]
    else:
        raise InputError(f"{solver}: this is neither executable nor a source file in {_LANGUAGES}")
    return [binary]


def _build_java(solver: Path, folder: Path) -> list[str]:
    # javac wants the file named after its public class, whatever the user called it.
    text = read_text(solver)
    public = re.search(r"^\s*public\s+(?:final\s+)?class\s+(\w+)", text, re.MULTILINE)
    copy = folder / f"{public[1] if public else 'Solver'}.java"
    copy.write_text(text, encoding="utf-8")
    _build(solver, ["javac", "-encoding", "UTF-8", "-d", str(folder), str(copy)], alias=copy)
    mains = [file for file in sorted(folder.rglob("*.class")) if b"\x00\x04main" in file.read_bytes()]
    if not mains:
        raise InputError(f"{solver}: no class has a main method")
    main = next((file for file in mains if file.stem == copy.stem), mains[0])
    return ["java", "-Xss256m", "-cp", str(folder), ".".join(main.relative_to(folder).with_suffix("").parts)]


def _build(solver: Path, command: list[str], alias: Path | None = None) -> None:
    if not shutil.which(command[0]):
        raise InputError(f"{solver}: building it needs {command[0]}, which is not installed")
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            timeout=_BUILD_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise LimitError(f"{solver}: the build was stopped after {_BUILD_SECONDS} s") from None
    if done.returncode:
        errors = done.stdout.replace(str(alias or solver.absolute()), str(solver)).splitlines()
        raise InputError("\n".join([f"{solver}: it does not compile", *errors[:_MOST_ERROR_LINES]]))
