"""Find the rule that forbids a move, and the rule that ends the game. Run this in a worker.

Each rule that could be the reason is grounded once more, under a head that carries the rule's number.
encodings/internal/reasons.lp then matches those atoms with the players' states.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from chase.asp.blame import tracing_rules
from chase.asp.parsing import Rule, parse_program
from chase.asp.source import Source
from chase.errors import Location, RulesError
from chase.instance import Instance
from chase.rules.encodings import REASONS
from chase.rules.ruleset import Rules
from chase.rules.vocabulary import ENDINGS, VETOES
from chase.solving import pipeline
from chase.solving.arena import ALICE, BOB, PLAYER_NUMBERS
from chase.solving.game import SolvedGame
from chase.terms import PLAYERS, Signature, Vertex, from_asp, label

ANYWHERE = -1  # in place of the opponent's state, for a veto that does not depend on it


class Veto(NamedTuple):
    """A move that a rule forbids."""

    move: str  # the move in words
    where: Location  # the rule's file and line
    step: tuple[Vertex, Vertex] | None = None  # the move's source and target, or None in a game by moves


@dataclass
class Reasons:
    """The rules that forbid moves and end the game, for some of a game's positions."""

    # For a board game. A key is the mover, the index of the mover's state, and that of the opponent's.
    vetoes: dict[tuple[int, int, int], list[Veto]] = field(default_factory=lambda: defaultdict(list))
    # For a game by moves. A key is a position.
    forbidden: dict[int, list[Veto]] = field(default_factory=dict)
    # The rule that ends the game in each position where one does.
    endings: dict[int, Location] = field(default_factory=dict)

    def vetoes_at(self, game: SolvedGame, position: int) -> list[Veto]:
        """Return the moves that the rules forbid in a position."""
        if position in game.terminal_winners or game.is_by_moves:
            return self.forbidden.get(position, [])
        mover = game.turns[position]
        state, opponents_state = game.state_indices[mover][position], game.state_indices[1 - mover][position]
        always = self.vetoes.get((mover, state, ANYWHERE), [])
        against_opponent = self.vetoes.get((mover, state, opponents_state), [])
        return list(dict.fromkeys(always + against_opponent))


def rules_deriving(sources: Sequence[Source], hooks: Collection[Signature]) -> list[Rule]:
    """Return the rules whose head is a single atom of one of these predicates."""
    rules = parse_program(sources, RulesError).rules
    return [rule for rule in rules if rule.kind == "plain" and rule.derives[0].signature in hooks]


def board_reasons(rules: Rules, case: Instance, game: SolvedGame, positions: Sequence[int]) -> Reasons:
    """Find the source lines of the rules that forbid a move or end the game in these positions.

    This is for a board game, and not for a game that is defined by its moves.
    """
    candidates = rules_deriving(rules.sources, VETOES | ENDINGS)
    requests = "".join(
        f"_requested_state({PLAYERS[player]},{game.states[player][index].asp_text})."
        for player in (BOB, ALICE)
        for index in {game.state_indices[player][position] for position in positions}
    )
    grounder = pipeline.ground_rules(rules, case)
    grounder.ground(
        [tracing_rules(candidates, "_derived_by"), Source("the states", requests), *rules.encodings[REASONS]]
    )
    (atoms,) = grounder.solve_each_case()

    indices = [{state.asp_text: index for index, state in enumerate(states)} for states in game.states]
    reasons = Reasons()
    for number, player, state, opponents_state, source_text, target_text in atoms["taken"]:
        mover = PLAYER_NUMBERS[player]
        source, target = from_asp(source_text), from_asp(target_text)
        key = mover, indices[mover][state], indices[1 - mover].get(opponents_state, ANYWHERE)
        move = f"{label(source)} -> {label(target)}"
        reasons.vetoes[key].append(Veto(move, candidates[int(number)].where, (source, target)))

    # Where several rules end the game, the first one is named.
    endings: dict[tuple[int, int], Location] = {}
    for number, bob, alice in sorted(atoms["ends"], key=lambda arguments: int(arguments[0])):
        endings.setdefault((indices[BOB][bob], indices[ALICE][alice]), candidates[int(number)].where)
    for position in positions:
        states = game.state_indices[BOB][position], game.state_indices[ALICE][position]
        if states in endings:
            reasons.endings[position] = endings[states]
    return reasons
