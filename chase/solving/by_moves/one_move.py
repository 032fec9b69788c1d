"""The rules of one move on one case: what they say of a position, and which moves they allow in it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import clingo

from chase.asp import blame
from chase.asp.constants import overrides
from chase.asp.grounder import Grounder
from chase.asp.source import Source
from chase.errors import InputError, LimitError, RulesError
from chase.instance import Instance
from chase.rules import by_moves, encodings
from chase.rules.admission import admit
from chase.rules.ruleset import Rules
from chase.rules.vocabulary import DOES, INIT, MARKED, MESSAGES, NEXT, NOW, STANDS, WINS
from chase.solving import faults, run
from chase.solving.arena import ALICE, BOB
from chase.solving.by_moves.open_position import OPTIONS, Bits, OpenPosition, bits_of, members, words_for
from chase.terms import Signature, split_atom

MAX_FACTS = 10_000  # that can hold in some position
_MESSAGES = (*sorted(MESSAGES), Signature("error", 2))


class View(NamedTuple):
    winner: int | None
    shown: Bits  # of `OneMove.shown`


class OneMove:
    def __init__(self, rules: Rules, case: Instance, is_described: bool) -> None:
        """Unless ``is_described``, what only explanations need is left out."""
        self._rules, self._case = rules, case
        _require_starts(rules, case)
        self.grounder = self._grounded(rules.sources, _FactCounter(rules, case))
        self.facts = sorted(atom.symbol.arguments[0] for atom in _atoms(self.grounder, NOW))
        self.first, self.endless = (
            ALICE if self.grounder.holds(f"{name}(alice)") else BOB for name in ("_first", "_endless")
        )
        self._reported: set[clingo.Symbol] = set()
        self._report([atom.symbol for atom in _atoms(self.grounder, *_MESSAGES) if atom.is_fact])
        self.opening = self._opening()

        known = "".join(f"_can_hold({fact})." for fact in self.facts)
        self._viewer = self._grounded([*by_moves.position_rules(rules.sources), Source("the facts", known)])
        self._messages = {g: _atoms(g, *_MESSAGES) for g in (self.grounder, self._viewer)}
        self._winners = _atoms(self._viewer, WINS)
        shown = _atoms(self._viewer, STANDS, MARKED) if is_described else []
        labels = _atoms(self.grounder, DOES) if is_described else []
        self.shown, self.labels = ([atom.symbol for atom in some] for some in (shown, labels))
        after = {atom.symbol.arguments[0]: atom.literal for atom in _atoms(self.grounder, NEXT)}
        self._views = OpenPosition(
            self._viewer.control,
            self.facts,
            [_literals(some) for some in (self._winners, shown, self._messages[self._viewer])],
        )
        self._moves = OpenPosition(
            self.grounder.control,
            self.facts,
            [[after.get(fact, 0) for fact in self.facts], _literals(self._messages[self.grounder])],
            _literals(labels),
        )

    def views(self, positions: Sequence[Bits], turn: int) -> list[View]:
        winners_end = 1 + words_for(len(self._winners))
        shown_end = winners_end + words_for(len(self.shown))
        by_cost: dict[Bits, View] = {}
        found: list[View | None] = [None] * len(positions)
        for model in self._views.models(positions, turn == BOB):
            if (view := by_cost.get(cost := tuple(model[1:]))) is None:
                self._report_bits(model[shown_end:], self._viewer)
                winners = [str(self._winners[at].symbol) for at in members(model[1:winners_end])]
                winner = None if not winners else BOB if winners == ["wins(bob)"] else ALICE
                view = by_cost[cost] = View(winner, tuple(model[winners_end:shown_end]))
            if found[model[0]] not in (None, view):
                raise self._undetermined(
                    "wins/1, stands/2 and marked/2 speak of the position before the move"
                )
            found[model[0]] = view
        if None in found:
            raise self._undetermined("in some position it leaves no answer set, whatever the move")
        return list(filter(None, found))

    def moves(self, positions: Sequence[Bits], turn: int) -> list[dict[Bits, Bits]]:
        """For each position: the facts after each move, with that move's labels."""
        facts_end = 1 + words_for(len(self.facts))
        messages_end = facts_end + words_for(len(self._messages[self.grounder]))
        found: list[dict[Bits, Bits]] = [{} for _ in positions]
        models = self._moves.models(positions, turn == BOB)
        for model in models:
            found[model[0]][tuple(model[1:facts_end])] = tuple(model[messages_end:])
        for bits in {tuple(model[facts_end:messages_end]) for model in models if messages_end > facts_end}:
            self._report_bits(bits, self.grounder)
        return found

    def _grounded(self, sources: Sequence[Source], observer: clingo.Observer | None = None) -> Grounder:
        grounder = Grounder(RulesError, self._rules.usage.known, OPTIONS)
        if observer:
            grounder.control.register_observer(observer)
        ground_with_case(grounder, self._rules, self._case, sources)
        return grounder

    def _opening(self) -> Bits:
        atoms = _atoms(self.grounder, INIT)
        if not all(atom.is_fact for atom in atoms):
            raise self._undetermined("init/1 is settled before play begins", self.grounder)
        numbers = {fact: number for number, fact in enumerate(self.facts)}
        return bits_of([numbers[atom.symbol.arguments[0]] for atom in atoms], len(self.facts))

    def _undetermined(self, cause: str, grounder: Grounder | None = None) -> RulesError:
        sources = list(self._rules.sources) if grounder else by_moves.position_rules(self._rules.sources)
        where = blame.guessing_rule(sources, grounder or self._viewer, self._rules.files.is_shipped)
        return RulesError(f"{where}: this rule is part of a loop through not, but {cause}")

    def _report_bits(self, bits: Sequence[int], grounder: Grounder) -> None:
        self._report([self._messages[grounder][at].symbol for at in members(bits)])

    def _report(self, messages: list[clingo.Symbol]) -> None:
        if not self._reported.issuperset(messages):
            self._reported.update(messages)
            atoms = defaultdict(list)
            for name, arguments in map(split_atom, map(str, messages)):
                atoms[name].append(arguments)
            # Tracing a message grounds more, which would spoil a solver that is still needed.
            faults.report(atoms, self._rules, self._case, self._grounded(self._rules.sources))


def ground_with_case(
    grounder: Grounder,
    rules: Rules,
    case: Instance,
    sources: Sequence[Source],
    entry: str = encodings.ANY_POSITION,
) -> None:
    admitted, files = admit(case, rules), rules.encodings
    grounder.ground([run.stated(case, admitted), *files[encodings.NODES]])
    settings = overrides({**dict(admitted.constants), **rules.usage.own(rules.settings)})
    defaults = (files.part(encodings.DEFAULTS, name) for name in rules.defaults)
    grounder.ground([*sources, settings, *files[entry], *defaults])


def _require_starts(rules: Rules, case: Instance) -> None:
    for player in rules.starts_read:
        if getattr(case, player) is None:
            raise InputError(f"{case.origin.where}: only one player has a start; give both or neither")


def _atoms(grounder: Grounder, *signatures: Signature) -> list[clingo.SymbolicAtom]:
    atoms = grounder.control.symbolic_atoms
    return sorted((atom for each in signatures for atom in atoms.by_signature(*each)), key=lambda a: a.symbol)


def _literals(atoms: Sequence[clingo.SymbolicAtom]) -> list[int]:
    return [atom.literal for atom in atoms]


class _FactCounter(clingo.Observer):
    """By raising, it stops a grounding that never ends."""

    def __init__(self, rules: Rules, case: Instance) -> None:
        self._rules, self._case, self._facts = rules, case, set[int]()

    def external(self, atom: int, value: clingo.TruthValue) -> None:
        if value == clingo.TruthValue.Free:
            self._facts.add(atom)
        if len(self._facts) <= MAX_FACTS + 1:  # One of them is the turn.
            return
        if rule := by_moves.growing_rule(self._rules.sources):
            raise RulesError(
                f"{rule.where}: through this rule the facts grow past the limit of {MAX_FACTS:,}; it needs a "
                "bound of its own, such as N < 10, even if play ends before that"
            )
        raise LimitError(
            f"{self._case.origin.where}: more facts can hold than the limit of {MAX_FACTS:,} "
            "for a game by moves"
        )
