"""One clingo run, grounded in stages. Use it only inside a worker: clingo can hang or crash."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import islice

import clingo

from chase.asp.messages import reword
from chase.asp.parsing import parse_statements
from chase.asp.source import Source
from chase.errors import ChaseError
from chase.terms import Signature, split_atom

# The shown atoms of an answer set: the arguments of each, as text, under its predicate's name.
ShownAtoms = dict[str, list[list[str]]]

# The predicates that the check of sums adds to a ground program. See sums.py.
_LARGE_OPERAND, _SUM_CHECKED = SUM_CHECK_PREDICATES = ("_large_operand", "_sum_checked")

# clingo falls silent at its limit, which the ignored messages of that check must not reach.
_MAX_MESSAGES = 1000

_LINE_BREAK = clingo.Function("\n")
_SYMBOLS_PER_CALL = 4096


class NotOneAnswerSetError(ChaseError):
    def __init__(self, count: int) -> None:
        super().__init__(f"{count} answer sets")
        self.count = count


class Grounder:
    """A clingo Control that raises ``error`` for any message of clingo's, as each means a dropped rule.

    ``known`` has the predicates to suggest for a misspelt one, and ``options`` are clingo's own.
    """

    def __init__(
        self, error: type[ChaseError], known: Collection[Signature] = (), options: Sequence[str] = ()
    ) -> None:
        self._error = error
        self._known = known
        self._grounded: set[Source] = set()
        self._stages: list[list[Source]] = []
        self._arithmetic: object = None  # what guarded rules call, once there are any
        # clingo calls every text <block>, so each source gets its own range of line numbers.
        self._sources: list[Source] = []
        self._line_offsets = [0]
        # The logger must not refer to self: the cycle would keep each ground program alive.
        messages: list[str] = []
        self._messages = messages
        # Two answer sets are enough to tell none, one and several apart.
        self.control = clingo.Control(
            options or ["--models=2"],
            logger=lambda _, message: messages.append(message),
            message_limit=_MAX_MESSAGES,
        )

    def ground(self, sources: Iterable[Source]) -> None:
        """Add these ASP sources to the program and ground them together, as one stage after any earlier ones.

        Earlier stages are fixed by now, and no later #const rewrites them.

        A file that an earlier stage had is left out, as under #include.
        """
        new_sources = [source for source in dict.fromkeys(sources) if source not in self._grounded]
        self._grounded.update(new_sources)
        try:
            self._ground_stage(new_sources)
            if not self._messages and any(source.has_sums for source in new_sources):
                self._check_sums([source for source in new_sources if source.has_sums])
        except RuntimeError as failure:
            self._messages.append(str(failure))
        if self._messages:
            raise self._error(self._explain(self._messages[0]))

    def _ground_stage(self, sources: list[Source]) -> None:
        self._stages.append(sources)
        part = f"stage{len(self._stages)}"
        for source in sources:
            self._add(part, self._guard_products(source))
        self.control.ground([(part, [])], self._arithmetic)

    def _add(self, part: str, source: Source) -> None:
        offset = self._line_offsets[-1]
        self._sources.append(source)
        self._line_offsets.append(offset + source.text.count("\n") + 2)
        self.control.add(part, [], "\n" * offset + source.text)

    def _guard_products(self, source: Source) -> Source:
        """Return the source, rewritten to check its multiplications and powers for 32-bit overflow."""
        if not source.has_products:
            return source
        from chase.asp import arithmetic

        parse_statements(source, self._error)  # This reports a syntax error as the right kind of error.
        self._arithmetic = arithmetic.CheckedArithmetic(self._error)
        return arithmetic.guard_products(source)

    def _check_sums(self, sources: list[Source]) -> None:
        """Raise an error if a sum in these just grounded sources overflowed 32 bits."""
        from chase.asp import arithmetic, sums

        if self.control.is_conflicting:
            # clingo grounds nothing further in a program with no answer set, so start again with guards.
            replay = Grounder(self._error)
            replay._arithmetic = arithmetic.CheckedArithmetic(self._error)
            for stage in self._stages:
                replay._ground_stage([arithmetic.guard_everything(s) if s in sources else s for s in stage])
            return
        listed = [check for source in sources for check in sums.sum_checks(source)]
        # The labels include the stage, because a later stage may not derive an atom again.
        checks = {f"({len(self._stages)},{number})": check for number, check in enumerate(listed)}
        probes = "".join(
            f"{_LARGE_OPERAND}({label}) :- {body}." for label in checks for body in checks[label].probes
        )
        self._ground_stage([Source("the probes for large numbers", probes)])
        large = self._last_arguments(_LARGE_OPERAND)
        guarded = "".join(
            f"{_SUM_CHECKED}({label}) :- {checks[label].guarded_body}." for label in checks if label in large
        )
        if guarded:
            self._arithmetic = arithmetic.CheckedArithmetic(self._error)
            self._ground_stage([Source("the guarded sums", guarded)])
        self._messages.clear()  # In these stages, clingo would remark on predicates that have no atoms.

    def _last_arguments(self, name: str) -> set[str]:
        """Return the last argument of each atom of a predicate that takes one, or two in a batch."""
        atoms = self.control.symbolic_atoms
        return {
            str(atom.symbol.arguments[-1]) for arity in (1, 2) for atom in atoms.by_signature(name, arity)
        }

    def _explain(self, message: str) -> str:
        return reword(message, self._locate, self._known)

    def _locate(self, line: int) -> tuple[Source, int]:
        """Return the source that a line number of clingo's lies in, and the line within it."""
        index = bisect_left(self._line_offsets, line) - 1
        return self._sources[index], line - self._line_offsets[index]

    def is_fact(self, atom: str) -> bool:
        """Return whether the grounder has made this atom a fact."""
        symbolic_atom = self.control.symbolic_atoms[clingo.parse_term(atom)]
        return symbolic_atom is not None and symbolic_atom.is_fact

    def solve_each_case(self) -> list[ShownAtoms]:
        """Solve the program, and return a list with the shown atoms of its only case.

        Raise NotOneAnswerSetError unless there is exactly one answer set.
        """
        answer_sets: list[ShownAtoms] = []
        self.control.solve(on_model=lambda model: answer_sets.append(shown_atoms(model)))
        if len(answer_sets) != 1:
            raise NotOneAnswerSetError(len(answer_sets))
        return answer_sets


def shown_atoms(model: clingo.Model) -> ShownAtoms:
    """Return the shown atoms of a model, with their arguments as text."""
    atoms: ShownAtoms = defaultdict(list)
    symbols = iter(model.symbols(shown=True))
    while chunk := list(islice(symbols, _SYMBOLS_PER_CALL)):
        for text in _format_symbols(chunk):
            name, arguments = split_atom(text)
            atoms[name].append(arguments)
    return atoms


def _format_symbols(symbols: list[clingo.Symbol]) -> list[str]:
    """Return the text of each symbol. One call of clingo for all of them is four times as fast as one each.

    The symbols are printed as one tuple, separated by a constant whose name is a line break.
    No other symbol's text contains one, because clingo escapes line breaks in strings.
    """
    separated = [_LINE_BREAK] * (2 * len(symbols) + 1)
    separated[1::2] = symbols
    text = str(clingo.Tuple_(separated))
    return text.removeprefix("(\n,").removesuffix(",\n)").split(",\n,")
