"""Cases from a file in any format. It stands above the formats because some of them need a worker."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from chase.asp.source import Source
from chase.errors import Attempt, ChaseError, InputError, attempt
from chase.formats import FORMATS, lp, named_format
from chase.instance import Instance, altered, both_ways, find_start
from chase.rules.admission import vetted_instance
from chase.session import Session
from chase.terms import Vertex
from chase.text import FileName, display_name, read_bytes, read_lines, read_text

_AS_JUDGE = " (read as judge input; if it is not, name its format with --format)"


@dataclass(frozen=True)
class Reader:
    session: Session
    format: str | None = None
    start: Sequence[Vertex] | None = None
    strict: bool = False
    undirected: bool = False
    tell: Callable[[str], None] | None = None  # hears how a file was read, where its shape had to be guessed

    def read(self, path: FileName) -> Iterator[Instance]:
        return (attempted.get() for attempted in self.attempts(path))

    def read_text(self, text: str, path: FileName) -> Iterator[Instance]:
        """From the problem's own text, which the caller has read already."""
        found = self.session.problem.cases_in(text.splitlines(True), display_name(path))
        return (self._adjust(case.get()) for case in found)

    def read_case(self, path: FileName, number: int) -> Instance:
        count = 0
        for count, attempted in enumerate(self.attempts(path), 1):
            if count == number:
                return attempted.get()
        raise InputError(f"{display_name(path)}: there is no case {number}; the last is {count}")

    def format_of(self, path: FileName) -> str | None:
        """None for the text of the problem in play."""
        named = named_format(path, self.format)
        if self.session.options.problem is None:
            return named or "judge"
        return None if not self.format and named != "lp" and not self._is_default_problem() else named

    def attempts(self, path: FileName) -> Iterator[Attempt[Instance]]:
        """One for each case. It raises only where the rest of the file is lost."""
        format = self.format_of(path)
        is_guess = format == "judge" and not self.format

        def noted(error: ChaseError) -> ChaseError:
            is_about_text = isinstance(error, InputError) and error.code != "unreadable"
            return error.followed_by(_AS_JUDGE) if is_guess and is_about_text else error

        try:
            for number, attempted in enumerate(self._parse(path, format)):
                attempted.error = attempted.error and noted(attempted.error)
                adjusted = attempted.then(self._adjust)
                case = adjusted.value
                if self.tell and number == 0 and case and case.declarations.guessed_shape:
                    self.tell(f"{display_name(path)} is read as {_in_brief(case)}")
                yield adjusted
        except ChaseError as error:
            raise noted(error) from None

    def _is_default_problem(self) -> bool:
        from chase.problems.catalogue import DEFAULT

        return self.session.options.problem == DEFAULT

    def _adjust(self, case: Instance) -> Instance:
        if self.undirected:
            case = altered(case, edges=tuple(both_ways(case.edges)))
        if self.start is not None:
            from chase.solving.openings import require_starts_to_vary

            require_starts_to_vary(self.session.rules)
            bob, alice = (find_start(case, name) for name in self.start)
            case = case.starting_at(bob, alice)
        case = self.session.started(case)
        if self.strict and (broken := self.session.problem.violations(case)):
            raise InputError(f"{case.origin.where}: in this case {'; '.join(broken.values())} (--strict)")
        return case

    def _parse(self, path: FileName, format: str | None) -> Iterator[Attempt[Instance]]:
        name = display_name(path)
        if format is None:
            with closing(read_lines(path)) as lines:
                yield from self.session.problem.cases_in(lines, name)
            return
        entry = FORMATS[format]
        match entry.takes:
            case "ASP":
                yield from (attempt(self._ground, raw, Path(path)) for raw in lp.split(read_text(path), name))
            case "text in a worker":
                yield from self.session.pool.call(entry.read, read_text(path), name, where=name)
            case "text":
                yield from entry.read(read_text(path), name)
            case "bytes":
                yield from entry.read(read_bytes(path), name)
            case "lines":
                with closing(read_lines(path)) as lines:
                    yield from entry.read(lines, name)

    def _ground(self, raw: Source, path: Path) -> Instance:
        rules = self.session.rules
        constants = set(rules.usage.constants)
        return self.session.pool.call(
            vetted_instance, lp.clean(raw, path), rules.settings, constants, where=raw.name
        )


def _in_brief(case: Instance) -> str:
    edges = set(case.edges)
    is_undirected = all((target, source) in edges for source, target in edges)
    count, kind = (
        (len(set(map(frozenset, edges))), "undirected") if is_undirected else (len(edges), "directed")
    )
    vertices = "1 vertex" if len(case.nodes) == 1 else f"{len(case.nodes):,} vertices"
    return (
        f"{case.declarations.guessed_shape}: {vertices}, {count:,} {kind} {'edge' if count == 1 else 'edges'}"
    )
