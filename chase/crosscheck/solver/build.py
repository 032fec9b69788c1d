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
_MOST_ERROR_LINES = 40
_CPP = (".cpp", ".cc", ".cxx", ".c++")
_STANDARDS = ("gnu++2c", "gnu++2b", "gnu++2a")  # newest first, in the spellings that every version accepts
_LANGUAGES = "C (.c), C++ (.cpp), Python (.py), Java (.java) or Rust (.rs)"
_SYNTAX_CHECK = (
    "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
)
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


@dataclass(frozen=True)
class Build:
    solver: Path
    folder: Path  # for whatever is built
    flags: Sequence[str]
    mebibytes: int
    method: str | None  # of a pasted class Solution, if the problem has such solvers

    @property
    def is_source(self) -> bool:
        return self.solver.suffix.lower() in (".py", ".java", ".rs", ".c", *_CPP)

    @cached_property
    def is_pasted(self) -> bool:
        return self.is_source and self.method is not None and pasted.is_pasted(self.solver, self.method)

    def command(self) -> list[str]:
        solver = self.solver
        if not solver.is_file():
            cause = "this is a folder" if solver.is_dir() else "no such file"
            raise InputError(f"{solver}: {cause}; give a source file or an executable, or a command after --")
        # An absolute path cannot be mistaken for an option, or looked for on the PATH.
        source, suffix = str(solver.absolute()), solver.suffix.lower()
        if not self.is_source:
            if not shutil.which(source):
                pasting = (
                    f"a solution can be pasted only in {pasted.PASTED_LANGUAGES}, and " if self.method else ""
                )
                raise InputError(
                    f"{solver}: this is neither executable nor a source file in {_LANGUAGES}; "
                    f"{pasting}each file of cases takes an --input of its own"
                )
            return [source]
        if suffix == ".py":
            self._compile([sys.executable, "-I", "-c", _SYNTAX_CHECK, source])
            harness = [self._harness("solution.py")] if self.is_pasted else []
            return [sys.executable, "-B", *harness, source]
        if suffix == ".java":
            return self._java()
        binary = str(self.folder / ("solver.exe" if sys.platform == "win32" else "solver"))
        if not self.is_pasted and suffix == ".rs":  # The first refuses pasted Rust.
            # rustc refuses an option that is given twice, where C compilers take the last.
            given = " ".join(self.flags)
            usual = [flag for flag, sign in _RUST_FLAGS.items() if not re.search(sign, given)]
            self._compile(["rustc", *usual, source, "-o", binary, *self.flags])
        else:
            self._c_family(source, binary)
        return [binary]

    def _harness(self, name: str) -> str:
        """A program around the pasted class. The method is a plain name, so it is safe to put in."""
        path = self.folder / "harness" / name
        path.parent.mkdir(exist_ok=True)
        blanks = {"method": self.method, "mark": pasted.HARNESS_MARK, "status": pasted.HARNESS_STATUS}
        path.write_text(Template(read_text(_HARNESSES / f"{name}.in")).substitute(blanks), "utf-8")
        return str(path)

    def _c_family(self, source: str, binary: str) -> None:
        is_c = self.solver.suffix == ".c"
        names = ("cc", "gcc") if is_c else ("c++", "g++")
        compiler = next(filter(shutil.which, names), names[0])
        files = [source]
        if self.is_pasted:
            files = ["-include", self._harness("prelude.h"), "-include", *files]
            files.append(self._harness("solution.cpp"))
        # Contest code often reads a local file unless ONLINE_JUDGE is defined.
        rest = ["-O2", "-DONLINE_JUDGE", "-x", "c" if is_c else "c++", *files]
        rest += ["-x", "none", "-o", binary, "-lm"]
        if sys.platform == "win32":
            rest.append(f"-Wl,--stack,{STACK_MIB * 2**20}")
        known = (
            s
            for s in _STANDARDS
            if not self._run([compiler, f"-std={s}", "-E", "-x", "c++", os.devnull]).returncode
        )
        # A newer standard takes names that older code uses, so the compiler's default is the second try.
        standards = [[]] if is_c else [[f"-std={next(known, 'gnu++17')}"], []]
        self._compile(*([compiler, *standard, *rest, *self.flags] for standard in standards))

    def _java(self) -> list[str]:
        text, classes = read_text(self.solver), self.folder / "classes"
        javac = ["javac", "-J-Duser.language=en", "-encoding", "UTF-8", "-d", str(classes), *self.flags]
        if self.is_pasted:
            text = _JAVA_IMPORTS + pasted.without_package(text)
            javac += [self._harness("solution.java"), self._harness("Pair.java")]
        classes.mkdir()
        copy = self.folder / "Main.java"
        copy.write_text(text, encoding="utf-8")
        # javac wants the file named after its public class, and says which that is.
        done = self._run([*javac, str(copy)])
        if public := re.search(r"should be declared in a file named (\S+\.java)", done.stdout):
            copy = copy.rename(copy.with_name(public[1]))
        if done.returncode:
            self._compile([*javac, str(copy)], alias=copy)
        listing = self._run(["javap", *map(str, sorted(classes.rglob("*.class")))]).stdout
        mains = re.findall(
            r"(?:class|interface) ([\w.$]+)[^{}]*\{[^}]*static (?:final )?void main\(java\.lang\.String",
            listing,
        )
        if not mains:
            raise InputError(f"{self.solver}: no class has a main method")
        likely = ["ChaseSolution", copy.stem, self.solver.stem]
        main = next((main for name in likely for main in mains if main.rpartition(".")[2] == name), None)
        if not main and len(mains) > 1:
            raise InputError(
                f"{self.solver}: {' and '.join(mains)} each have a main method; make one class public"
            )
        # Left alone, the heap would grow past the limit before anything was collected.
        limits = [f"-Xss{STACK_MIB}m", f"-Xmx{max(16, self.mebibytes * 3 // 4)}m"]
        return ["java", *limits, "-DONLINE_JUDGE=true", "-cp", str(classes), main or mains[0]]

    def _compile(self, *commands: list[str], alias: Path | None = None) -> None:
        """The first command that works. If none does, the errors are those of the first."""
        failures = []
        for command in commands:
            if not (done := self._run(command)).returncode:
                return
            failures.append(done.stdout)
        errors = failures[0].replace(str(alias or self.solver.absolute()), str(self.solver)).splitlines()
        raise InputError("\n".join([f"{self.solver}: it does not compile", *errors[:_MOST_ERROR_LINES]]))

    def _run(self, command: list[str]) -> "subprocess.CompletedProcess[str]":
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
