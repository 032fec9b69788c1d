"""The shipped encodings: where they are, and what their header comments say."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from chase.errors import InputError, did_you_mean
from chase.text import FileName, read_text

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the folder inside the package; a checkout has it at the top.
ENCODINGS = _PACKAGE / "encodings" if (_PACKAGE / "encodings").is_dir() else _PACKAGE.parent / "encodings"
KINDS = {"variants": "variant", "games": "game", "graphs": "condition"}  # by folder


class Header(NamedTuple):
    description: str
    constants: dict[str, str]
    contradicts: list[str]
    problem: str | None  # the shipped problem that plays by these rules


def shipped(folder: str) -> dict[str, Path]:
    """The files of one of those folders, by name."""
    return dict(sorted((path.stem, path) for path in (ENCODINGS / folder).glob("*.lp")))


def header(path: Path) -> Header:
    text = read_text(path)
    description = re.match(r"\s*%+ *(.*)", text)
    contradicts = re.search(r"^% Contradicts:(.*)", text, re.MULTILINE)
    problem = re.search(r"^% Problem: *(\S+)", text, re.MULTILINE)
    return Header(
        description[1] if description else "",
        dict(re.findall(r"^#const\s+(\w+)\s*=\s*(.*?)\s*\.", text, re.MULTILINE)),
        re.findall(r"[\w-]+", contradicts[1]) if contradicts else [],
        problem[1] if problem else None,
    )


def find(given: FileName, folder: str) -> Path:
    """A shipped name, or else a file."""
    name = os.fspath(given)
    if isinstance(given, str) and name in shipped(folder):
        return shipped(folder)[name]
    if os.path.exists(name):
        return Path(name)
    if folder == "variants" and name in shipped("games"):
        raise InputError(f"{name} is a whole game, not a variant; use --rules {name}")
    if folder == "games" and name in shipped("variants"):
        raise InputError(f"{name} is a variant, not a whole game; use --variant {name}")
    hint = did_you_mean(Path(name).stem.lower(), shipped(folder)) or "; `chase variants` lists the names"
    raise InputError(f"{name}: no such file, and no shipped {KINDS[folder]} has that name{hint}")
