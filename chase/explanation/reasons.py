"""Which rule takes a move away, and which ends the game. Run this in a worker."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from chase.asp.blame import probes
from chase.asp.outline import Rule, outline
from chase.asp.source import Source
from chase.errors import Location, RulesError
from chase.instance import Instance
from chase.rules.encodings import REASONS
from chase.rules.ruleset import Rules
from chase.rules.vocabulary import ENDINGS, VETOES
from chase.solving import run
from chase.solving.arena import ALICE, BOB, NUMBERS
from chase.solving.game import Game
from chase.terms import PLAYERS, Signature, Vertex, from_asp, label

ANYWHERE = -1


class Veto(NamedTuple):
    move: str  # in words
    where: Location
    step: tuple[Vertex, Vertex] | None = None  # unless the game is one by moves


@dataclass
class Reasons:
    # By the mover, the mover's state and the other side's, which may be ANYWHERE.
    vetoes: dict[tuple[int, int, int], list[Veto]] = field(default_factory=lambda: defaultdict(list))
    # In a game by moves, by the position.
    forbidden: dict[int, list[Veto]] = field(default_factory=dict)
    endings: dict[int, Location] = field(default_factory=dict)  # by the position

    def taken_away(self, game: Game, position: int) -> list[Veto]:
        if position in game.over or game.is_by_moves:
            return self.forbidden.get(position, [])
        mover = game.turns[position]
        here, there = game.sides[mover][position], game.sides[1 - mover][position]
        keys = (mover, here, ANYWHERE), (mover, here, there)
        return list(dict.fromkeys(veto for key in keys for veto in self.vetoes.get(key, ())))


def deriving(sources: Sequence[Source], hooks: Collection[Signature]) -> list[Rule]:
    rules = outline(sources, RulesError).rules
    return [rule for rule in rules if rule.kind == "plain" and rule.derives[0].signature in hooks]


def board_reasons(rules: Rules, case: Instance, game: Game, positions: Sequence[int]) -> Reasons:
    suspects = deriving(rules.sources, VETOES | ENDINGS)
    indices = [{state.spelt: index for index, state in enumerate(states)} for states in game.states]
    looked_at = "".join(
        f"_looked_at({PLAYERS[player]},{game.states[player][index].spelt})."
        for player in (BOB, ALICE)
        for index in {game.sides[player][position] for position in positions}
    )
    grounder = run.grounded(rules, case)
    grounder.ground([probes(suspects, "_by"), Source("the states", looked_at), *rules.encodings[REASONS]])
    (found,) = grounder.answer_set_of_each()

    reasons = Reasons()
    for number, name, here, there, *ends in found["taken"]:
        mover, (source, target) = NUMBERS[name], map(from_asp, ends)
        veto = Veto(f"{label(source)} -> {label(target)}", suspects[int(number)].where, (source, target))
        reasons.vetoes[mover, indices[mover][here], indices[1 - mover].get(there, ANYWHERE)].append(veto)
    ending = {
        (indices[BOB][bob], indices[ALICE][alice]): suspects[int(number)].where
        for number, bob, alice in sorted(found["ends"], key=lambda row: -int(row[0]))
    }
    reasons.endings.update(_by_position(game, positions, ending))
    return reasons


def _by_position(
    game: Game, positions: Sequence[int], by_states: dict[tuple[int, int], Location]
) -> Iterator[tuple[int, Location]]:
    for position in positions:
        if where := by_states.get((game.sides[BOB][position], game.sides[ALICE][position])):
            yield position, where
