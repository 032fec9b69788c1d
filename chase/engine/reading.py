"""Cases from a file in any format. It lives here because an .lp instance needs a worker."""

import os
import queue
import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from chase.engine.pool import Pool
from chase.engine.program import Program
from chase.errors import InputError
from chase.formats import choose_format, judge, lp
from chase.instance import Instance, contest_violations, find_start
from chase.options import FileName
from chase.terms import Vertex
from chase.text import STDIN, display_name, open_bytes, open_text, read_text

_PAUSE = 0.1  # seconds without a case, after which the verdicts in hand should go out
_READ_AHEAD = 16


@dataclass(frozen=True)
class Reader:
    pool: Pool
    program: Program
    format: str | None = None
    start: Sequence[Vertex] | None = None
    strict: bool = False

    def read(self, path: FileName) -> Iterator[Instance]:
        return filter(None, self.stream(path))

    def read_case(self, path: FileName, number: int) -> Instance:
        count = 0
        for count, instance in enumerate(self.read(path), 1):
            if count == number:
                return instance
        raise InputError(f"{display_name(path)}: there is no case {number}; the last is {count}")

    def stream(self, path: FileName) -> Iterator[Instance | None]:
        """The cases, with None wherever the next is slow in coming."""
        format = choose_format(path, self.format)
        cases: Iterator[Instance | None]
        if format == "lp":
            cases = self._ground(path)
        elif os.path.isfile(0 if path == STDIN else path):
            cases = _parse(path, format)
        else:
            cases = _with_pauses(_parse(path, format))
        return (case and self._adjust(case) for case in cases)

    def _adjust(self, instance: Instance) -> Instance:
        if self.start is not None:
            bob, alice = (find_start(instance, name) for name in self.start)
            instance = instance.starting_at(bob, alice)
        if self.strict and (broken := contest_violations(instance)):
            raise InputError(f"{instance.origin.where}: in this case {'; '.join(broken.values())} (--strict)")
        return instance

    def _ground(self, path: FileName) -> Iterator[Instance | None]:
        name, program = display_name(path), self.program
        for sources in lp.split(read_text(path), name, Path(path).parent):
            job = self.pool.submit(lp.ground, sources, program.settings, program.usage.constants, where=name)
            pause = time.monotonic() + _PAUSE
            while job.outcome is None and time.monotonic() < pause:
                self.pool.advance(_PAUSE)
            if job.outcome is None:
                yield None
            yield self.pool.wait(job)


def _parse(path: FileName, format: str) -> Iterator[Instance]:
    name = display_name(path)
    # The rarer formats bring libraries that are slow to import.
    match format:
        case "judge":
            with open_text(path) as text:
                yield from judge.read(text, name)
        case "graph6":
            from chase.formats import graph6

            with open_text(path) as text:
                yield from graph6.read(text, name)
        case "json":
            from chase.formats import adjacency

            yield from adjacency.read(read_text(path), name)
        case "graphml":
            from chase.formats import graphml

            with open_bytes(path) as data:
                yield from graphml.read(data, name)


def _with_pauses(cases: Iterator[Instance]) -> Iterator[Instance | None]:
    """Read a pipe on another thread, since its writer may wait for a verdict before it goes on."""
    arrivals: queue.Queue[Instance | Exception] = queue.Queue(_READ_AHEAD)

    def relay() -> None:
        try:
            while True:
                arrivals.put(next(cases))
        except Exception as ending:
            arrivals.put(ending)

    threading.Thread(target=relay, daemon=True).start()
    while True:
        try:
            arrival = arrivals.get(timeout=_PAUSE)
        except queue.Empty:
            yield None
            arrival = arrivals.get()
        if isinstance(arrival, StopIteration):
            return
        if isinstance(arrival, Exception):
            raise arrival
        yield arrival
