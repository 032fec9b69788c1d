"""Text to instances and back, one file a format, and the table of them.

A reader yields an Attempt for each case, so that a bad one need not end the file. It raises where it must.
"""

import os
from collections.abc import Sequence
from importlib import import_module
from pathlib import PurePath
from typing import Any, Literal, NamedTuple

from chase.errors import InputError
from chase.instance import Instance
from chase.text import FileName


class Format(NamedTuple):
    module: str  # imported on demand, as some bring slow libraries
    extensions: tuple[str, ...]
    takes: Literal["lines", "text", "bytes", "text in a worker", "ASP"]  # what its reader is given
    is_convertible: bool = False  # whether `convert` and `find` write it
    reader: str = "read"

    def read(self, *arguments: object) -> Any:
        return getattr(import_module(f"chase.formats.{self.module}"), self.reader)(*arguments)

    def write(self, cases: Sequence[Instance]) -> str:
        """Only for those that are convertible, or whose cases do not keep their own text."""
        return str(import_module(f"chase.formats.{self.module}").write(cases))


FORMATS = {
    "lp": Format("lp", (".lp",), "ASP", is_convertible=True),
    "judge": Format("judge", (), "lines", is_convertible=True),
    "graph6": Format("graph6", (".g6", ".d6", ".s6"), "lines", is_convertible=True),
    "json": Format("json_graphs", (".json", ".jsonl"), "lines", is_convertible=True),
    "graphml": Format("graphml", (".graphml",), "bytes"),
    # The last three are there only to be refused by name.
    "edges": Format("edges", (".edges", ".edgelist", ".csv", ".tsv", ".mtx", ".net", ".paj"), "text"),
    "adjlist": Format("adjacency", (".adjlist",), "text", reader="read_adjlist"),
    "lst": Format("adjacency", (".lst",), "text", reader="read_lists"),
    "mat": Format("adjacency", (".mat",), "text", reader="read_matrices"),
    "dot": Format("dot", (".dot", ".gv"), "text in a worker"),
    "gml": Format("gml", (".gml",), "text"),
    "dimacs": Format("dimacs", (".col", ".dimacs", ".gr", ".clq"), "text"),
}
CONVERTIBLE = [name for name, format in FORMATS.items() if format.is_convertible]


def named_format(path: FileName, forced: str | None) -> str | None:
    """The format that the flag or the extension names, if either does."""
    if forced is not None and forced not in FORMATS:
        raise InputError(f"{os.fspath(path)}: unknown format {forced!r}; use one of {', '.join(FORMATS)}")
    suffix = PurePath(os.fspath(path).lower().removesuffix(".gz")).suffix
    return forced or next((name for name, format in FORMATS.items() if suffix in format.extensions), None)
