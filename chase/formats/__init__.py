"""Readers and writers of the file formats, and the table of them. Start reading at FORMATS.

Each format has a module with a `read` function, and a `write` function if chase can print it. A reader
yields an Outcome for each case, so that one bad case need not end the file, and raises only if the rest
of the file is lost. chase/reading.py opens the file, calls the reader and applies the input flags.

A reader knows a short list of headers, keys, attributes and comments. It refuses anything else that could
change the graph, with a message that names the line and an edit that settles it. Most take these steps:

1. Parse the text. For tables, edges.py has rows.py split it, and hands it to matrices.py or edge_lists.py.
2. Find the direction of each edge, which may be unstated (directions.py).
3. Turn names into vertices (names.py), and build the Instance (building.py).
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
    """One row of the table of formats."""

    module: str  # imported on first use, as some import slow libraries
    extensions: tuple[str, ...]
    takes: Literal["lines", "text", "bytes", "text in a worker", "ASP"]  # what its reader is given
    is_convertible: bool = False  # whether `convert` and `find` write it
    reader: str = "read"  # the name of the function in the module

    def read(self, *arguments: object) -> Any:
        """Call the format's reader with the input, in the form that `takes` names, and the file's name."""
        return getattr(import_module(f"chase.formats.{self.module}"), self.reader)(*arguments)

    def write(self, cases: Sequence[Instance]) -> str:
        """Return the cases as one file. A format has no writer if its cases keep their own text."""
        return str(import_module(f"chase.formats.{self.module}").write(cases))


FORMATS = {
    "lp": Format("lp", (".lp",), "ASP", is_convertible=True),
    "judge": Format("judge", (), "lines", is_convertible=True),
    "graph6": Format("graph6", (".g6", ".d6", ".s6"), "lines", is_convertible=True),
    "json": Format("json_graphs", (".json", ".jsonl"), "lines", is_convertible=True),
    "graphml": Format("graphml", (".graphml",), "bytes"),
    # The last three extensions are listed only so that such files are refused with a clear message.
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
    """Return the format named by --format (`forced`), or else by the file's extension, or else None."""
    if forced is not None and forced not in FORMATS:
        raise InputError(f"{os.fspath(path)}: unknown format {forced!r}; use one of {', '.join(FORMATS)}")
    if forced:
        return forced
    suffix = PurePath(os.fspath(path).lower().removesuffix(".gz")).suffix
    return next((name for name, format in FORMATS.items() if suffix in format.extensions), None)
