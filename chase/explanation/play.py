"""The explanation of one case."""

from dataclasses import dataclass, replace

from chase.errors import InputError
from chase.explanation import words
from chase.explanation.labels import Memories
from chase.explanation.lines import best_line, defence
from chase.explanation.story import Choice, Ending, Position, Reply, Story, Voice
from chase.instance import Instance, for_worker
from chase.rules.ruleset import Rules
from chase.session import Session
from chase.solving.arena import ALICE, BOB
from chase.solving.game import Game, Games
from chase.solving.questions import leaves_starts_open, openings
from chase.terms import PLAYERS, Player

_WHOLE_DEFENCE = 24  # answers; a longer list convinces nobody


@dataclass(frozen=True)
class Explanation(Story):
    """How a game goes when the winner hurries and the loser delays. ``str()`` puts it into words."""

    def __str__(self) -> str:
        return words.describe(self)


def explain(session: Session, rules: Rules, case: Instance) -> Explanation:
    voice = Voice.of(session.problem)
    return session.pool.call(_explain_in_worker, rules, for_worker(case), voice, where=case.origin.where)


def _explain_in_worker(rules: Rules, case: Instance, voice: Voice) -> Explanation:
    return play_out(rules, case, Games(with_scenery=voice.goal is not None), voice)[2]


def play_out(rules: Rules, case: Instance, games: Games, voice: Voice) -> tuple[Game, list[int], Explanation]:
    """The game, its line of best play, and the explanation."""

    def solved(started: Instance) -> Game:
        return games.answer(rules, [started])[0].get()

    if leaves_starts_open(rules, case):
        bobs_best: dict[object, tuple[Game, int]] = {}
        for started, _, alice in openings(rules, case):
            game = solved(started)
            rivals = [*filter(None, [bobs_best.get(alice)]), (game, game.placements()[0])]
            bobs_best[alice] = max(rivals, key=lambda rival: rival[0].preference(rival[1], BOB))
        placed = sorted(bobs_best.values(), key=lambda rival: rival[0].preference(rival[1], BOB))
    else:
        game = solved(case)
        placed = [] if game.best_opening() is None else [(game, start) for start in game.placements()]
    if not placed:
        raise InputError(
            f"{case.origin.where}: there is no play to explain: a player has no legal opening, and so loses"
        )
    game, start = placed[0]
    line = best_line(game, start)
    story = _explain_line(game, line, voice)
    if len(placed) > 1 or len(game.openings[BOB]) > 1:
        shown = Memories(game)
        story = replace(story, placements=[_choice(*placement, shown, 0) for placement in placed])
    return game, line, story


def _named(game: Game, position: int, shown: Memories) -> Position:
    sides = game.sides(position)
    memory = tuple(
        (player, name, value)
        for player, side in zip(PLAYERS, sides, strict=True)
        for name, value in side.memory
        if name in shown.lasting
    )
    return Position(
        *game.pieces(position),
        PLAYERS[position % 2],
        memory,
        tuple(s.vertices for s in sides),
        tuple(map(shown.text, sides)),
    )


def _choice(game: Game, position: int, shown: Memories, plies_before: int) -> Choice:
    plies = game.plies[position] + plies_before if position in game.plies else None
    return Choice(_named(game, position, shown), game.winner(position), plies)


def _explain_line(game: Game, line: list[int], voice: Voice) -> Explanation:
    start, shown = line[0], Memories(game)

    def named(position: int) -> Position:
        return _named(game, position, shown)

    is_drawn = start not in game.winners
    answers, is_whole = defence(game, line, _WHOLE_DEFENCE) if is_drawn else ([], True)
    moves = sorted(
        game.moves(start), key=lambda p: (game.preference(p, game.first), p in line[1:2]), reverse=True
    )
    return Explanation(
        "No" if start in game.no else "Yes",
        game.winner(start),
        "endless" if is_drawn else _ending(game, line[-1]),
        game.plies.get(start),
        list(map(named, line)),
        [_choice(game, move, shown, 1) for move in moves],
        [],
        [
            Reply(named(before), named(after), None if answer is None else named(answer), game.winner(after))
            for before, after, answer in answers
        ],
        is_whole,
        voice,
        _side_at_goal(game, line[-1]) if voice.goal else None,
    )


def _side_at_goal(game: Game, last: int) -> Player | None:
    """The winner, if the game ended by that player's reaching a way out alone."""
    if last not in game.over or not game.scenery:
        return None
    sides, winner = game.sides(last), game.over[last]
    alone = set(sides[winner].vertices).difference(sides[1 - winner].vertices)
    return PLAYERS[winner] if alone.intersection(game.scenery.ways_out) else None


def _ending(game: Game, last: int) -> Ending:
    if last in game.over:
        return "caught" if game.over[last] == ALICE else "escaped"
    return "bob-stuck" if last % 2 == BOB else "alice-stuck"
