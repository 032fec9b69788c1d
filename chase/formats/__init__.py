"""Text to instances and back, one file a format.

A reader yields an Attempt for each case, so that a bad one need not end the file. It raises where it must.
"""

import os
from pathlib import PurePath

from chase.errors import InputError
from chase.text import FileName

_EXTENSIONS = {
    "lp": (".lp",),
    "judge": (),
    "graph6": (".g6", ".d6", ".s6"),
    "json": (".json", ".jsonl"),
    "graphml": (".graphml",),
    "edges": (".edges", ".edgelist", ".csv", ".tsv"),
    "dot": (".dot", ".gv"),
    "gml": (".gml",),
    "dimacs": (".col", ".dimacs"),
}
FORMATS = tuple(_EXTENSIONS)


def named_format(path: FileName, forced: str | None) -> str | None:
    """The format that the flag or the extension names, if either does."""
    if forced is not None and forced not in FORMATS:
        raise InputError(f"{os.fspath(path)}: unknown format {forced!r}; use one of {', '.join(FORMATS)}")
    suffix = PurePath(path).suffix.lower()
    return forced or next((name for name, suffixes in _EXTENSIONS.items() if suffix in suffixes), None)
