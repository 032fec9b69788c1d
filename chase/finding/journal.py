"""What a search has settled, so that it can go on after any kind of end.

The file has a JSON object a line: the question, and then each cube with its finds and the parts that are
left of it. Each line is true by itself, so one that a kill has cut short is only dropped.
"""

import json
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import IO, Any

from chase.errors import InputError
from chase.finding.cubes import Candidate, Cube, Outcome
from chase.terms import from_asp, to_asp
from chase.text import FileName, require_not_an_input


class Journal:
    """Without a file it keeps nothing."""

    def __init__(self, path: FileName | None = None, question: object = None) -> None:
        self._outcomes: dict[tuple[str, Cube], Outcome] = {}
        self._file: IO[bytes] | None = None
        if path is not None:
            require_not_an_input(path)
            heading = {"chase": "journal", "question": sha256(repr(question).encode()).hexdigest()}
            self._open(Path(path), _line(heading))

    def _open(self, path: Path, heading: bytes) -> None:
        try:
            content = path.read_bytes() if path.exists() else b""
            if not heading.startswith(content[: len(heading)]):
                is_journal = content.startswith(heading[: heading.index(b"question")])
                cause = "is the journal of another search" if is_journal else "exists, and is no journal"
                raise InputError(f"--resume {path}: this {cause}; name another file, or repeat its command")
            whole = content[: content.rfind(b"\n") + 1]
            self._outcomes.update(reversed(list(_records(whole, path))))
            self._file = path.open("ab", buffering=0)
            self._file.truncate(len(whole))
            self._file.write(b"" if whole else heading)
        except OSError as error:
            raise InputError(f"--resume {path}: cannot keep a journal there: {error.strerror}") from None

    def earlier(self, search: str, cube: Cube) -> Outcome | None:
        return self._outcomes.get((search, cube))

    def record(self, search: str, cube: Cube, outcome: Outcome) -> None:
        if self._file and (search, cube) not in self._outcomes:
            found = [
                {"edges": edges, "starts": [None if start is None else to_asp(start) for start in starts]}
                for edges, starts in outcome.candidates
            ]
            self._file.write(_line({"search": search, "cube": cube, "found": found, "parts": outcome.parts}))

    def close(self) -> None:
        if self._file:
            self._file.close()


def _line(record: object) -> bytes:
    return json.dumps(record).encode() + b"\n"


def _records(content: bytes, path: Path) -> Iterator[tuple[tuple[str, Cube], Outcome]]:
    for number, line in enumerate(content.splitlines()[1:], 2):
        try:
            record = json.loads(line)
            cube, parts = record["cube"], record["parts"]
            if not all(part.startswith(cube) and part != cube for part in parts):
                raise ValueError
            yield (record["search"], cube), Outcome(list(map(_candidate, record["found"])), parts)
        except (ValueError, KeyError, TypeError, AttributeError):
            raise InputError(
                f"{path}:{number}: this line of the journal is spoilt; remove it, and its work is done again"
            ) from None


def _candidate(record: dict[str, Any]) -> Candidate:
    bob, alice = (None if start is None else from_asp(start) for start in record["starts"])
    return Candidate([(source, target) for source, target in record["edges"]], (bob, alice))
