"""Tell a pasted `class Solution` from a whole program."""

import ast
import re
from pathlib import Path

from chase.errors import InputError
from chase.text import read_text

# What a harness exits with, after a line that starts with the mark, when the fault is not the solver's.
HARNESS_STATUS = 86
HARNESS_MARK = "chase's harness: "
PASTED_LANGUAGES = "Python (.py), C++ (.cpp) or Java (.java)"
# In C, C++, Java and Rust.
_COMMENTS_AND_STRINGS = re.compile(r"""//[^\n]*|/\*.*?\*/|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)'""", re.DOTALL)
_JAVA_PACKAGE = re.compile(r"^[ \t]*package\s+[\w.]+\s*;", re.MULTILINE)


def is_pasted(solver: Path, method: str) -> bool:
    """Return whether a source file is a `class Solution`, which needs a harness to call its method.

    Raises InputError for C or Rust without a main function, because there is no harness for those.
    """
    text, suffix = read_text(solver), solver.suffix.lower()
    if suffix == ".py":
        try:
            tree = ast.parse(text)
        except (SyntaxError, ValueError):
            return False  # The build reports it.
        return any(isinstance(node, ast.ClassDef) and node.name == "Solution" for node in ast.walk(tree))
    code = _COMMENTS_AND_STRINGS.sub(" ", text)
    if suffix not in (".c", ".rs"):
        return re.search(r"\b(class|struct)\s+Solution\b", code) is not None
    if not re.search(r"\bmain\s*\(", code):
        raise InputError(
            f"{solver}: a solution can be pasted only in {PASTED_LANGUAGES}. In C or Rust, add a main "
            f"that reads each case from standard input and prints what {method} returns"
        )
    return False


def without_package(java: str) -> str:
    """Return Java source without its `package` line, which would hide the class from the harness."""
    return _JAVA_PACKAGE.sub("", java, count=1)
