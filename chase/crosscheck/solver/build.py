"""From a solver's file to the command that runs it."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from string import Template

from chase.crosscheck.solver import pasted
from chase.errors import InputError, LimitError
from chase.text import read_text

STACK_MIB = 512
_BUILD_SECONDS = 120
_MAX_ERROR_LINES = 40
_CPP_SUFFIXES = (".cpp", ".cc", ".cxx", ".c++")
_STANDARDS = ("gnu++2c", "gnu++2b", "gnu++2a")  # newest first, in the spellings that every version accepts
_LANGUAGES = "C (.c), C++ (.cpp), Python (.py), Java (.java) or Rust (.rs)"
_SYNTAX_CHECK = (
    "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
)
# Each default flag, with a pattern for the user's flags that replace it.
_RUST_FLAGS = {
    "-O": r"(^| )-O\b|opt-level",
    "--edition=2021": "--edition",
    "--crate-name=solver": "--crate-name",
}
_HARNESSES = Path(__file__).parent / "harnesses"
_JAVA_PACKAGES = (
    "java.util",
    "java.util.function",
    "java.util.stream",
    "java.math",
    "java.io",
    "javafx.util",
)
_JAVA_IMPORTS = "".join(f"import {name}.*; " for name in _JAVA_PACKAGES)
# This matches the listing that javap prints.
_JAVA_CLASS_WITH_MAIN = (
    r"(?:class|interface) ([\w.$]+)[^{}]*\{[^}]*static (?:final )?void main\(java\.lang\.String"
)


@dataclass(frozen=True)
class Build:
    """Compiles one solver's file, if it is source code."""

    solver: Path
    folder: Path  # for whatever is built
    flags: Sequence[str]
    mebibytes: int
    method: str | None  # of a pasted class Solution, if the problem has such solvers

    @property
    def is_source(self) -> bool:
        return self.solver.suffix.lower() in (".py", ".java", ".rs", ".c", *_CPP_SUFFIXES)

    @cached_property
    def is_pasted(self) -> bool:
        return self.is_source and self.method is not None and pasted.is_pasted(self.solver, self.method)

    def command(self) -> list[str]:
        """Compile the program under test if necessary, and return the command that runs it.

        Raises InputError if it does not compile.
        """
        solver = self.solver
        if not solver.is_file():
            cause = "this is a folder" if solver.is_dir() else "no such file"
            raise InputError(f"{solver}: {cause}; give a source file or an executable, or a command after --")
        # An absolute path cannot be mistaken for an option, or looked for on the PATH.
        source, suffix = str(solver.absolute()), solver.suffix.lower()
        if not self.is_source:
            self._validate_executable(source)
            return [source]
        is_pasted = self.is_pasted  # This also refuses pasted C and Rust.
        if suffix == ".py":
            self._compile([sys.executable, "-I", "-c", _SYNTAX_CHECK, source])
            harness = [self._write_harness("solution.py")] if is_pasted else []
            return [sys.executable, "-B", *harness, source]
        if suffix == ".java":
            return self._build_java()
        binary = str(self.folder / ("solver.exe" if sys.platform == "win32" else "solver"))
        if suffix == ".rs":
            self._build_rust(source, binary)
        else:
            self._build_c_or_cpp(source, binary)
        return [binary]

    def _validate_executable(self, path: str) -> None:
        """Raise InputError unless the path is a program that can be run."""
        if not shutil.which(path):
            hint = f"a solution can be pasted only in {pasted.PASTED_LANGUAGES}, and " if self.method else ""
            raise InputError(
                f"{self.solver}: this is neither executable nor a source file in {_LANGUAGES}; "
                f"{hint}each file of cases takes an --input of its own"
            )

    def _write_harness(self, name: str) -> str:
        """Write a support file for running a LeetCode-style `class Solution`, and return its path.

        The file is filled in from the template of this name in harnesses/.
        """
        path = self.folder / "harness" / name
        path.parent.mkdir(exist_ok=True)
        # Problem has checked that the method is a plain name, so it is safe to put into source code.
        values = {"method": self.method, "mark": pasted.HARNESS_MARK, "status": pasted.HARNESS_STATUS}
        path.write_text(Template(read_text(_HARNESSES / f"{name}.in")).substitute(values), "utf-8")
        return str(path)

    def _build_rust(self, source: str, binary: str) -> None:
        # rustc refuses an option that is given twice, where C compilers take the last.
        given = " ".join(self.flags)
        defaults = [flag for flag, pattern in _RUST_FLAGS.items() if not re.search(pattern, given)]
        self._compile(["rustc", *defaults, source, "-o", binary, *self.flags])

    def _build_c_or_cpp(self, source: str, binary: str) -> None:
        """Compile C or C++ source into ``binary``, adding a main function for a LeetCode-style class."""
        is_c = self.solver.suffix == ".c"
        names = ("cc", "gcc") if is_c else ("c++", "g++")
        compiler = next(filter(shutil.which, names), names[0])
        files = [source]
        if self.is_pasted:
            prelude, main = self._write_harness("prelude.h"), self._write_harness("solution.cpp")
            files = ["-include", prelude, "-include", source, main]
        # Contest code often reads a local file unless ONLINE_JUDGE is defined.
        arguments = ["-O2", "-DONLINE_JUDGE", "-x", "c" if is_c else "c++", *files]
        arguments += ["-x", "none", "-o", binary, "-lm"]
        if sys.platform == "win32":
            arguments.append(f"-Wl,--stack,{STACK_MIB * 2**20}")
        arguments += self.flags
        if is_c:
            self._compile([compiler, *arguments])
        else:
            # A newer standard takes names that older code uses, so the compiler's default is the second try.
            newest = f"-std={self._newest_standard(compiler)}"
            self._compile([compiler, newest, *arguments], [compiler, *arguments])

    def _newest_standard(self, compiler: str) -> str:
        """Return the newest C++ standard that the compiler accepts."""
        for standard in _STANDARDS:
            if self._run([compiler, f"-std={standard}", "-E", "-x", "c++", os.devnull]).returncode == 0:
                return standard
        return "gnu++17"

    def _build_java(self) -> list[str]:
        """Compile a copy of the Java program under test, and return the command that runs it."""
        text, classes = read_text(self.solver), self.folder / "classes"
        javac = ["javac", "-J-Duser.language=en", "-encoding", "UTF-8", "-d", str(classes), *self.flags]
        if self.is_pasted:
            text = _JAVA_IMPORTS + pasted.without_package(text)
            javac += [self._write_harness("solution.java"), self._write_harness("Pair.java")]
        classes.mkdir()
        copy = self.folder / "Main.java"
        copy.write_text(text, encoding="utf-8")
        # javac wants the file named after its public class, and says which that is.
        first_try = self._run([*javac, str(copy)])
        if match := re.search(r"should be declared in a file named (\S+\.java)", first_try.stdout):
            copy = copy.rename(copy.with_name(match[1]))
        if first_try.returncode:
            self._compile([*javac, str(copy)], copy=copy)
        main_class = self._java_main_class(classes, copy.stem)
        # Left alone, the heap would grow past the limit before anything was collected.
        limits = [f"-Xss{STACK_MIB}m", f"-Xmx{max(16, self.mebibytes * 3 // 4)}m"]
        return ["java", *limits, "-DONLINE_JUDGE=true", "-cp", str(classes), main_class]

    def _java_main_class(self, classes: Path, public_class: str) -> str:
        """Return the name of the compiled class whose main method is to run."""
        listing = self._run(["javap", *map(str, sorted(classes.rglob("*.class")))]).stdout
        candidates: list[str] = re.findall(_JAVA_CLASS_WITH_MAIN, listing)
        if not candidates:
            raise InputError(f"{self.solver}: no class has a main method")
        for preferred in ("ChaseSolution", public_class, self.solver.stem):
            for candidate in candidates:
                if candidate.rpartition(".")[2] == preferred:
                    return candidate
        if len(candidates) > 1:
            raise InputError(
                f"{self.solver}: {' and '.join(candidates)} each have a main method; make one class public"
            )
        return candidates[0]

    def _compile(self, *commands: list[str], copy: Path | None = None) -> None:
        """Try alternative compiler commands in order until one succeeds.

        If none does, raise InputError with the first one's errors.

        If the commands compile a ``copy`` of the solver, the errors still name the user's file.
        """
        outputs = []
        for command in commands:
            finished = self._run(command)
            if finished.returncode == 0:
                return
            outputs.append(finished.stdout)
        errors = outputs[0].replace(str(copy or self.solver.absolute()), str(self.solver)).splitlines()
        raise InputError("\n".join([f"{self.solver}: it does not compile", *errors[:_MAX_ERROR_LINES]]))

    def _run(self, command: list[str]) -> "subprocess.CompletedProcess[str]":
        """Run a build tool, and return its status and all that it printed."""
        if not shutil.which(command[0]):
            raise InputError(f"{self.solver}: building it needs {command[0]}, which is not installed")
        try:
            return subprocess.run(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
                timeout=_BUILD_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise LimitError(f"{self.solver}: the build was stopped after {_BUILD_SECONDS} s") from None
