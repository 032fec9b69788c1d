"""Read the cases of a file in any format, and apply the input flags to them.

This is not part of formats/, because reading ASP and DOT needs a worker, and so a Session.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from chase.asp.source import Source
from chase.errors import ChaseError, InputError, Outcome, capture
from chase.formats import FORMATS, lp, named_format
from chase.instance import (
    Instance,
    find_start,
    has_unclear_direction,
    is_symmetric,
    replace_unchecked,
    with_reverse_edges,
)
from chase.rules.direction import validate_direction
from chase.rules.validation import ground_and_validate_instance
from chase.session import Session
from chase.terms import Vertex
from chase.text import FileName, display_name, read_bytes, read_lines, read_text

_JUDGE_HINT = " (read as judge input; if it is not, name its format with --format)"


@dataclass(frozen=True)
class Reader:
    """Reads files as the input flags say. Each field but the first and `on_note` is the flag of its name."""

    session: Session
    format: str | None = None
    start: Sequence[Vertex] | None = None
    strict: bool = False
    undirected: bool = False
    directed: bool = False
    on_note: Callable[[str], None] | None = None  # receives a line that says which layout was read

    def __post_init__(self) -> None:
        if self.directed and self.undirected:
            raise InputError("--directed and --undirected contradict each other; keep one")

    def read(self, path: FileName) -> Iterator[Instance]:
        """Yield the file's cases, and raise the error of the first bad one."""
        return (outcome.unwrap() for outcome in self.read_outcomes(path))

    def read_text(self, text: str, path: FileName) -> Iterator[Instance]:
        """Yield the cases of a text in the problem's own format. The path is only used in messages."""
        cases = self.session.problem.cases_in(text.splitlines(keepends=True), display_name(path))
        return (self._apply_flags(case.unwrap()) for case in cases)

    def read_case(self, path: FileName, number: int) -> Instance:
        """Return the case with this number, counting from 1."""
        count = 0
        for count, outcome in enumerate(self.read_outcomes(path), 1):
            if count == number:
                return outcome.unwrap()
        raise InputError(f"{display_name(path)}: there is no case {number}; the last is {count}")

    def format_of(self, path: FileName) -> str | None:
        """Return the name of the file's format, or None if the chosen problem reads the file itself."""
        named = named_format(path, self.format)
        if self.session.options.problem is None:
            return named or "judge"
        if self.format or named == "lp" or self._is_default_problem():
            return named
        return None

    def read_outcomes(self, path: FileName) -> Iterator[Outcome[Instance]]:
        """Yield an Outcome for each case in the file, holding either the case or the error in reading it.

        An error is raised only if the rest of the file cannot be read.
        """
        format = self.format_of(path)
        is_judge_by_default = format == "judge" and not self.format

        def with_hint(error: ChaseError) -> ChaseError:
            """Add advice on --format to the error, if the file was read as judge input only by default."""
            is_about_text = isinstance(error, InputError) and error.code != "unreadable"
            return error.followed_by(_JUDGE_HINT) if is_judge_by_default and is_about_text else error

        try:
            for index, parsed in enumerate(self._parse(path, format)):
                if parsed.error:
                    parsed.error = with_hint(parsed.error)
                adjusted = parsed.then(self._apply_flags)
                case = adjusted.value
                if self.on_note and index == 0 and case and case.declarations.layout:
                    self.on_note(f"{display_name(path)} is read as {_describe(case)}")
                yield adjusted
        except ChaseError as error:
            raise with_hint(error) from None

    def _is_default_problem(self) -> bool:
        from chase.problems.catalogue import DEFAULT

        return self.session.options.problem == DEFAULT

    def _apply_direction(self, case: Instance) -> Instance:
        """Apply --directed or --undirected. With neither, refuse the case if the rules need one."""
        declared, options = case.declarations, self.session.options
        if self.undirected:
            edges = with_reverse_edges(case.edges)
        elif self.directed and declared.says_undirected:
            raise InputError(
                f"{case.origin.where}: the file says that its edges are undirected; "
                "leave out --directed, or change the file"
            )
        elif self.directed:
            edges = list(declared.edges_if_directed or case.edges)
        else:
            # Solving validates this too. The default rules accept any case, so they need not be loaded here.
            if (options.variants or options.rules or options.problem) and has_unclear_direction(case):
                validate_direction(case, self.session.rules)
            return case
        return replace_unchecked(
            case, edges=tuple(edges), declarations=replace(declared, edges_if_directed=None)
        )

    def _apply_flags(self, case: Instance) -> Instance:
        """Return the case with the direction and starts that the flags give, and enforce --strict."""
        case = self._apply_direction(case)
        if self.start is not None:
            from chase.solving.openings import validate_starts_can_vary

            validate_starts_can_vary(self.session.rules)
            bob, alice = (find_start(case, name) for name in self.start)
            case = case.starting_at(bob, alice)
        case = self.session.with_default_starts(case)
        if self.strict and (broken := self.session.problem.violations(case)):
            raise InputError(f"{case.origin.where}: in this case {'; '.join(broken.values())} (--strict)")
        return case

    def _parse(self, path: FileName, format: str | None) -> Iterator[Outcome[Instance]]:
        """Yield each case of the file, or the error in parsing it, before any flags are applied.

        The file is given to its format's reader in the form that the reader takes: text, bytes or lines.
        """
        name = display_name(path)
        if format is None:
            with closing(read_lines(path)) as lines:
                yield from self.session.problem.cases_in(lines, name)
            return
        entry = FORMATS[format]
        match entry.takes:
            case "ASP":
                for source in lp.split_cases(read_text(path), name):
                    yield capture(self._ground, source, Path(path))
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
        """Return the Instance that one case of an .lp file describes, by grounding it in a worker process."""
        rules = self.session.rules
        constants = set(rules.symbols.constants)
        return self.session.pool.call(
            ground_and_validate_instance,
            lp.load_case_sources(raw, path),
            rules.settings,
            constants,
            where=raw.name,
        )


def _describe(case: Instance) -> str:
    """Return a summary such as "an edge list: 3 vertices, 2 directed edges"."""
    if is_symmetric(case.edges):
        count, kind = len(set(map(frozenset, case.edges))), "undirected"
    else:
        count, kind = len(set(case.edges)), "directed"
    vertices = "1 vertex" if len(case.nodes) == 1 else f"{len(case.nodes):,} vertices"
    return f"{case.declarations.layout}: {vertices}, {count:,} {kind} {'edge' if count == 1 else 'edges'}"
