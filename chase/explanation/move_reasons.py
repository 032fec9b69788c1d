"""The reasons of a game by moves: the moves that a constraint forbids, and the rule of wins/1 that holds."""

from collections.abc import Iterable, Iterator, Sequence

import clingo

from chase.asp.blame import VIOLATED, probes, reporting
from chase.asp.grounder import Grounder
from chase.asp.outline import Rule, outline, rewritten
from chase.asp.source import Source
from chase.errors import Location, RulesError
from chase.explanation.labels import move_name
from chase.explanation.reasons import Reasons, Veto, deriving
from chase.instance import Instance
from chase.rules.by_moves import position_rules
from chase.rules.ruleset import Rules
from chase.rules.vocabulary import DOES, NEXT, NOW, WINS
from chase.solving.arena import BOB
from chase.solving.by_moves.one_move import ground_with_case
from chase.solving.game import Game
from chase.terms import Vertex, from_asp, to_asp

_MOST_VETOES = 200


def by_moves(rules: Rules, case: Instance, game: Game, ends: Sequence[int], played: Sequence[int]) -> Reasons:
    """The ending is named for each of ``ends``, and the forbidden moves for each of ``played``."""
    reasons = Reasons(endings=dict(_endings(rules, case, game, [at for at in ends if at in game.over])))
    parsed = outline(rules.sources, RulesError).rules
    constraints = [rule for rule in parsed if rule.kind == "constraint"]
    for position in set(played).difference(game.over):
        vetoes = list(_forbidden(rules, case, game, position, constraints)) if constraints else []
        if not vetoes and not game.moves(position):
            for rule in (rule for rule in parsed if rule.is_bounded):
                solver = _Solver(rules, case, _without(rules, [*constraints, rule]), game.facts(position))
                if next(solver.models(game, position), None):
                    vetoes.append(Veto("every move, as the bounds of this choice cannot be met", rule.where))
        reasons.forbidden[position] = vetoes
    return reasons


def _endings(rules: Rules, case: Instance, game: Game, ends: list[int]) -> Iterator[tuple[int, Location]]:
    if not ends:
        return
    suspects = deriving(rules.sources, {WINS})
    sources = [*position_rules(rules.sources), probes(suspects, "_by")]
    solver = _Solver(rules, case, sources, {fact for position in ends for fact in game.facts(position)})
    numbers = solver.atoms("_by", 2)
    for position in ends:
        for model in solver.models(game, position):
            yield position, suspects[min(int(str(number)) for number in _true(numbers, model))].where


def _forbidden(rules: Rules, case: Instance, game: Game, at: int, constraints: list[Rule]) -> Iterator[Veto]:
    reports = "".join(reporting(rule, number) for number, rule in enumerate(constraints))
    sources = [*_without(rules, constraints), Source("probes", f"{reports} :- not {VIOLATED}(_).")]
    solver = _Solver(rules, case, sources, game.facts(at))
    after, labels, broken = solver.atoms(*NEXT), solver.atoms(*DOES), solver.atoms(VIOLATED, 1)
    legal = {frozenset(game.facts(move)) for move in game.moves(at)}
    for model in solver.models(game, at):
        if frozenset(facts := _true(after, model)) not in legal:
            rule = constraints[min(int(str(number)) for number in _true(broken, model))]
            yield Veto(move_name(_true(labels, model), game.facts(at), facts), rule.where)


def _without(rules: Rules, dropped: Sequence[Rule]) -> list[Source]:
    statements = {rule.statement for rule in dropped}
    kept = [rewritten(source, lambda s: None if s in statements else s) for source in rules.sources]
    lost = {use.signature for rule in dropped for use in rule.derives}
    return [*kept, Source("probes", "".join(f"#defined {signature}." for signature in lost))]


def _true(atoms: list[tuple[Vertex, int]], model: clingo.Model) -> list[Vertex]:
    return [argument for argument, literal in atoms if model.is_true(literal)]


class _Solver:
    def __init__(self, rules: Rules, case: Instance, sources: list[Source], facts: Iterable[Vertex]) -> None:
        grounder = Grounder(RulesError, rules.usage.known, [f"--models={_MOST_VETOES}", "--project=project"])
        known = Source("the facts", "".join(f"_can_hold({to_asp(fact)})." for fact in facts))
        ground_with_case(grounder, rules, case, [*sources, known])
        self._control = grounder.control
        self._now, self._turns = self.atoms(*NOW), self.atoms("turn", 1)

    def atoms(self, name: str, arity: int) -> list[tuple[Vertex, int]]:
        """The first argument of each, and its literal."""
        found = sorted((a.symbol, a.literal) for a in self._control.symbolic_atoms.by_signature(name, arity))
        return [(from_asp(str(symbol.arguments[0])), literal) for symbol, literal in found]

    def models(self, game: Game, position: int) -> Iterator[clingo.Model]:
        facts, is_bobs = set(game.facts(position)), game.turns[position] == BOB
        assumed = [literal if fact in facts else -literal for fact, literal in self._now]
        assumed += [literal for player, literal in self._turns if (str(player) == "bob") == is_bobs]
        with self._control.solve(assumed, yield_=True) as handle:
            yield from handle
