"""One clingo run, grounded in stages. Use it only inside a worker: clingo can hang or crash."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import islice

import clingo

from chase.asp.messages import reword
from chase.asp.outline import parse
from chase.asp.source import Source
from chase.errors import ChaseError
from chase.terms import Signature, split_atom

# The shown atoms of an answer set: the arguments of each, as text, under its predicate's name.
Atoms = dict[str, list[list[str]]]

_LINE_BREAK = clingo.Function("\n")
_SYMBOLS_PER_CALL = 4096


class NotOneAnswerSetError(ChaseError):
    def __init__(self, count: int) -> None:
        super().__init__(f"{count} answer sets")
        self.count = count


class Grounder:
    """Treats every message of clingo's as an error, since each one means that a rule was dropped."""

    def __init__(
        self, error: type[ChaseError], known: Collection[Signature] = (), options: Sequence[str] = ()
    ) -> None:
        self._error = error
        self._known = known
        self._sources: list[Source] = []
        self._grounded: set[Source] = set()
        self._offsets = [0]
        self._stages = 0
        self._arithmetic: object = None
        # The logger must not refer to self: the cycle would keep each ground program alive.
        messages: list[str] = []
        self._messages = messages
        # Two answer sets are enough to tell none, one and several apart.
        self.control = clingo.Control(
            options or ["--models=2"], logger=lambda _, message: messages.append(message)
        )

    def ground(self, sources: Iterable[Source]) -> None:
        """Ground these together. Earlier stages are fixed by now, and no later #const rewrites them.

        A file that an earlier stage had is left out, as under #include.
        """
        self._stages += 1
        part = f"stage{self._stages}"
        try:
            for source in dict.fromkeys(sources):
                if source not in self._grounded:
                    self._add(part, source)
                    self._grounded.add(source)
            self.control.ground([(part, [])], self._arithmetic)
        except RuntimeError as failure:
            self._messages.append(str(failure))
        if self._messages:
            raise self._error(self._explain(self._messages[0]))

    def _explain(self, message: str) -> str:
        return reword(message, self._find, self._known)

    def _add(self, part: str, source: Source) -> None:
        # clingo calls every text <block>, so each gets its own range of line numbers.
        offset = self._offsets[-1]
        self._sources.append(source)
        self._offsets.append(offset + source.text.count("\n") + 2)
        self.control.add(part, [], "\n" * offset + self._guarded(source).text)

    def _guarded(self, source: Source) -> Source:
        if not source.has_products:
            return source
        from chase.asp import products

        parse(source, self._error)  # which words any syntax error
        self._arithmetic = products.Arithmetic(self._messages)
        return products.guarded(source)

    def holds(self, atom: str) -> bool:
        found = self.control.symbolic_atoms[clingo.parse_term(atom)]
        return found is not None and found.is_fact

    def answer_set_of_each(self) -> list[Atoms]:
        """The one answer set of each case, of which there is one here."""
        found: list[Atoms] = []
        self.control.solve(on_model=lambda model: found.append(shown_atoms(model)))
        if len(found) != 1:
            raise NotOneAnswerSetError(len(found))
        return found

    def _find(self, line: int) -> tuple[Source, int]:
        index = bisect_left(self._offsets, line) - 1
        return self._sources[index], line - self._offsets[index]


def shown_atoms(model: clingo.Model) -> Atoms:
    """Return the shown atoms of a model, with their arguments as text."""
    atoms: Atoms = defaultdict(list)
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
