"""The journal of find --resume: a file that records what a search has done, so that a later run can go on.

The file has one JSON object a line, and is only ever appended to. Format 1 has these kinds of line:

    {"chase": "journal", "format": 1, "question": ...}      first: what is searched for, see description.py
    {"release": ..., "encodings": ...}                      a release that wrote some of the lines below
    {"search": ..., "cube": ..., "parts": [], "found": ...}       the cube is finished
    {"search": ..., "cube": ..., "parts": [...], "found": ...}    the cube is split into those parts
    {"search": ..., "cube": ..., "first": ..., "last": ..., "found": ...}    a range of the cube is finished

Call a graph canonical if no renaming that keeps the fixed vertices gives it a greater string (see cubes.py).
Without symmetry breaking, every graph is. A line about a cube claims only this: each canonical graph that
meets the target and is in the cube, or in its range from "first" to "last" by Candidate.sort_key, is either
under "found" or in one of the parts. And every graph under "found" meets the target.

That claim does not depend on how cubes are split, on whether a symbolic graph is used, or on how many other
renamings symmetry.lp rules out, so a later release may change those. It does depend on the set of graphs and
on the fixed vertices. "search" spells those out, and lines with another "search" are ignored.
A release must change FORMAT if it changes the order of the possible edges, Candidate.sort_key, which renaming
symmetry.lp keeps, or the verdict that unchanged rules give on some graph.

Each line is true by itself. So one that a kill has cut short is dropped, and a corrupt one can be deleted.
"""

import json
import os
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from time import monotonic
from types import TracebackType
from typing import IO, Any, NamedTuple

from chase import __version__
from chase.errors import InputError
from chase.finding.cubes import Candidate, Cube, CubeResult, Search
from chase.finding.description import Description, first_difference
from chase.terms import PLAYERS, from_asp, to_asp
from chase.text import FileName, validate_not_an_input

FORMAT = 1
_SECONDS_BETWEEN_CHECKPOINTS = 1


class _SolvedRange(NamedTuple):
    """Consecutive candidates of a cube that are all solved, and those among them that meet the target."""

    first: Candidate
    last: Candidate
    matches: list[Candidate]


class Journal:
    """What earlier runs have done, and the file to which this run adds. Without a file it keeps nothing.

    The methods take the name of a search, as `search_name` gives it.
    """

    def __init__(self) -> None:
        self._results: dict[tuple[str, Cube], CubeResult] = {}
        self._ranges: defaultdict[tuple[str, Cube], list[_SolvedRange]] = defaultdict(list)
        self._file: IO[bytes] | None = None
        self._path = ""
        self._has_partial_line = False  # It stays set after a write that failed or was interrupted.

    @classmethod
    def open(cls, path: FileName, description: Description, encodings_digest: str) -> "Journal":
        """Read the journal at the path, or start one. A file that cannot be resumed is left untouched."""
        validate_not_an_input(path)
        journal = cls()
        journal._path = os.fspath(path)
        try:
            journal._open_file(description, encodings_digest)
        except OSError as error:
            raise InputError(f"--resume {path}: cannot keep a journal there: {error.strerror}") from None
        return journal

    def _open_file(self, description: Description, encodings_digest: str) -> None:
        """Load the journal file and open it for appending, after removing a last line that was cut short."""
        path = Path(self._path)
        if path.exists() and not path.is_file():
            raise InputError(f"--resume {self._path}: this is a folder or a device; name a file")
        header = {"chase": "journal", "format": FORMAT, "question": description}
        content = path.read_bytes() if path.exists() else b""
        whole_lines = content[: content.rfind(b"\n") + 1]
        is_new = not whole_lines and _encode_line(header).startswith(content)
        releases = {}
        if not is_new:
            self._validate_header(content.partition(b"\n")[0], description)
            releases = self._load_records(whole_lines)
        if releases.get(__version__, encodings_digest) != encodings_digest:
            raise self._other_search_error("chase's encodings have been edited since")

        self._file = path.open("ab", buffering=0)
        self._file.truncate(len(whole_lines))
        if not whole_lines:
            self._append_record(header)
        if __version__ not in releases:
            self._append_record({"release": __version__, "encodings": encodings_digest})

    def _validate_header(self, line: bytes, description: Description) -> None:
        """Raise InputError unless the line is the header of a journal of this format for this search."""
        not_a_journal = InputError(
            f"--resume {self._path}: this file exists, and is not a journal; name another file"
        )
        try:
            header = json.loads(line)
            if header["chase"] != "journal":
                raise not_a_journal
            if "format" not in header:
                raise InputError(
                    f"--resume {self._path}: chase 0.4.0 wrote this journal, and it does not say what was "
                    "searched for; it is unchanged, so finish the search with chase 0.4.0, or name another "
                    "file to start again"
                )
            if header["format"] != FORMAT:
                raise InputError(
                    f"--resume {self._path}: this journal has format {header['format']}, and chase "
                    f"{__version__} reads format {FORMAT}; it is unchanged, so finish the search with the "
                    "release that began it, or name another file to start again"
                )
            difference = first_difference(header["question"], description)
        except (ValueError, KeyError, TypeError, AttributeError):
            raise not_a_journal from None
        if difference:
            raise self._other_search_error(difference)

    def _other_search_error(self, difference: str) -> InputError:
        """Return the error which says that the journal belongs to a different search, and how it differs."""
        return InputError(
            f"--resume {self._path}: this is the journal of another search ({difference}); name another "
            "file, or repeat its command with the same rule files. Its first line says what it searches for"
        )

    def _load_records(self, content: bytes) -> dict[str, str]:
        """Parse and store the journal's lines, and return each release's hash of the built-in ASP files."""
        releases = {}
        for number, line in enumerate(content.splitlines()[1:], 2):
            if not line.strip():
                continue
            try:
                record = json.loads(line)
                if "release" in record:
                    releases[record["release"]] = record["encodings"]
                else:
                    self._load_record(record)
            except (ValueError, KeyError, TypeError, AttributeError, InputError):
                raise InputError(
                    f"{self._path}:{number}: this line of the journal is corrupt; "
                    "remove it, and its work is done again"
                ) from None
        return releases

    def _load_record(self, record: dict[str, Any]) -> None:
        """Store one journal line about finished work. If several give a cube's result, the first is kept."""
        cube = record["cube"]
        key = record["search"], cube
        matches = [_decode_graph(graph) for graph in record["found"]]
        if "first" in record:
            first, last = _decode_graph(record["first"]), _decode_graph(record["last"])
            self._ranges[key].append(_SolvedRange(first, last, matches))
            return
        for part in record["parts"]:
            if not part.startswith(cube) or not re.fullmatch("[01]+", part[len(cube) :]):
                raise ValueError(f"{part} is not a part of {cube}")
        self._results.setdefault(key, CubeResult(matches, list(record["parts"])))

    def saved_result(self, search: str, cube: Cube) -> CubeResult | None:
        """Return what an earlier run recorded for one part (cube) of the search, or None if nothing."""
        return self._results.get((search, cube))

    def saved_answers(self, search: str, cube: Cube, candidates: Sequence[Candidate]) -> list[bool | None]:
        """Return for each candidate graph whether an earlier run found it to match, or None if unknown."""
        answers: list[bool | None] = [None] * len(candidates)
        # An earlier run may have listed a larger cube whole, where this one has split it.
        for length in range(len(cube) + 1):
            for solved in self._ranges.get((search, cube[:length]), ()):
                first, last = solved.first.sort_key(), solved.last.sort_key()
                for index, candidate in enumerate(candidates):
                    if answers[index] is None and first <= candidate.sort_key() <= last:
                        answers[index] = candidate in solved.matches
        return answers

    def matches_in_unfinished_cubes(self, search: str) -> list[Candidate]:
        """Return the graphs that earlier runs found in parts of the search that they did not finish."""
        matches = []
        for (name, cube), ranges in self._ranges.items():
            result = self.saved_result(name, cube)
            if name == search and (result is None or result.parts):
                matches += [match for solved in ranges for match in solved.matches]
        return matches

    def save_result(self, search: str, cube: Cube, matches: Sequence[Candidate], parts: list[Cube]) -> None:
        """Write to the journal that one part (cube) of the search is finished, or is split into ``parts``."""
        if self._file:
            graphs = [_encode_graph(match) for match in matches]
            self._append_record({"search": search, "cube": cube, "parts": parts, "found": graphs})

    def save_range(self, search: str, cube: Cube, solved: Sequence[tuple[Candidate, bool]]) -> None:
        """Write to the journal that some consecutive candidate graphs are solved, and which of them match."""
        if self._file and solved:
            first, last = _encode_graph(solved[0][0]), _encode_graph(solved[-1][0])
            graphs = [_encode_graph(candidate) for candidate, is_match in solved if is_match]
            self._append_record(
                {"search": search, "cube": cube, "first": first, "last": last, "found": graphs}
            )

    def _append_record(self, record: object) -> None:
        """Append one line to the file, or raise InputError. After a failed write, nothing more is written."""
        if self._file is None or self._has_partial_line:
            return
        self._has_partial_line = True
        data = _encode_line(record)
        try:
            while data:  # On a full disk, a write may take only some of the bytes and report no error.
                data = data[self._file.write(data) :]
        except OSError as error:
            raise InputError(
                f"--resume {self._path}: cannot write to the journal: {error.strerror}; "
                "its earlier lines are intact, so the same command can go on from them"
            ) from None
        self._has_partial_line = False

    def close(self) -> None:
        if self._file:
            self._file.close()


class Checkpoints:
    """Saves the progress within one cube about once a second, and when its `with` block is left early."""

    def __init__(self, journal: Journal, search: str, cube: Cube) -> None:
        self._journal = journal
        self._search = search
        self._cube = cube
        self._unsaved: list[tuple[Candidate, bool]] = []
        self._last_save_time = monotonic()

    def add(self, candidate: Candidate, is_match: bool) -> None:
        """Remember whether a candidate graph matches, and write to the journal if a second has passed.

        The candidates must be consecutive, so call `save` before skipping any.
        """
        self._unsaved.append((candidate, is_match))
        if monotonic() > self._last_save_time + _SECONDS_BETWEEN_CHECKPOINTS:
            self.save()

    def save(self) -> None:
        """Write the answers that were noted since the last checkpoint to the journal, as one range."""
        self._journal.save_range(self._search, self._cube, self._unsaved)
        self._unsaved = []
        self._last_save_time = monotonic()

    def __enter__(self) -> "Checkpoints":
        return self

    def __exit__(self, _: object, error: BaseException | None, __: TracebackType | None) -> None:
        """Save the unsaved answers if the block was left early. Otherwise the caller saves the whole cube."""
        if error is not None:
            self.save()


def search_name(search: Search) -> str:
    """Return the text that identifies a search in the journal: its vertices, edge bounds and starts."""
    space = search.space
    words = [f"vertices {space.vertices[0]}..{space.vertices[-1]}"]
    words.append("undirected" if space.undirected else "directed")
    if space.has_loops:
        words.append("loops")
    if space.edges:
        words.append(f"edges {space.edges[0]}..{space.edges[1]}")
    for player, start, choices in zip(PLAYERS, space.starts, space.free_starts, strict=True):
        starts = choices if start is None else (start,)
        if starts:
            words.append(f"{player} on {' or '.join(map(to_asp, starts))}")
    if search.fixed is None:
        words.append("every renaming")
    elif search.fixed:
        words.append(f"fixed {' '.join(map(str, sorted(search.fixed)))}")
    return ", ".join(words)


def _encode_line(record: object) -> bytes:
    """Return a record as one line of JSON, in bytes."""
    return json.dumps(record).encode() + b"\n"


def _encode_graph(graph: Candidate) -> dict[str, object]:
    """Return a graph as JSON data, with its starts as ASP text."""
    starts = [None if start is None else to_asp(start) for start in graph.starts]
    return {"edges": graph.edges, "starts": starts}


def _decode_graph(record: dict[str, Any]) -> Candidate:
    """Return the graph that `_encode_graph` turned into this record."""
    bob, alice = (None if start is None else from_asp(start) for start in record["starts"])
    return Candidate([(int(source), int(target)) for source, target in record["edges"]], (bob, alice))
