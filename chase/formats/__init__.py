"""Text to instances and back, one file a format."""

import os
from pathlib import PurePath

from chase.errors import InputError
from chase.options import FileName

FORMATS = ("lp", "judge", "graph6", "json", "graphml")

_BY_EXTENSION = {
    ".lp": "lp",
    ".g6": "graph6",
    ".d6": "graph6",
    ".s6": "graph6",
    ".json": "json",
    ".jsonl": "json",
    ".graphml": "graphml",
}


def choose_format(path: FileName, forced: str | None) -> str:
    if forced is not None and forced not in FORMATS:
        raise InputError(f"{os.fspath(path)}: unknown format {forced!r}; use one of {', '.join(FORMATS)}")
    return forced or _BY_EXTENSION.get(PurePath(path).suffix.lower(), "judge")
