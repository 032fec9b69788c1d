"""Lines of best play, as numbered positions. They follow the derived moves and values alone."""

from collections import deque
from collections.abc import Callable, Collection
from functools import cache
from itertools import pairwise

from chase.solving.game import Game

_Onward = Callable[[int], list[int]]


def best_line(game: Game, start: int) -> list[int]:
    """To the end of the game or, in a draw, up to and including the first repeated position."""
    if start not in game.winners:
        return _loop(game, start)
    line = [start]
    while moves := game.moves(line[-1]):
        line.append(max(moves, key=lambda move: game.preference(move, game.turns[line[-1]])))
    return line


def defence(game: Game, line: list[int], most: int) -> tuple[list[tuple[int, int, int | None]], bool]:
    """How the player whom a draw suits answers each move of the other, as (before, move, answer).

    All of the line is covered. So is every position that the answers lead to, if that takes at
    most ``most`` answers; the second result says whether it did.
    """
    played = dict(pairwise(line))
    on_line = [position for position in line[:-1] if game.turns[position] != game.endless]
    queue, known = list(on_line), set(on_line)
    answers: list[tuple[int, int, int | None]] = []

    def appeal(reply: int) -> tuple[tuple[int, int], bool]:
        return game.preference(reply, game.endless), reply in known

    for done, before in enumerate(queue, 1):
        for move in game.moves(before):
            answer = played[move] if move in played else max(game.moves(move), key=appeal, default=None)
            answers.append((before, move, answer))
            if answer is not None and answer not in known and answer not in game.winners:
                known.add(answer)
                queue.append(answer)
        if len(on_line) <= done < len(queue) and len(answers) > most:
            return answers[: sum(len(game.moves(position)) for position in on_line)], False
    return answers, True


def _loop(game: Game, start: int) -> list[int]:
    """Any drawn move is best, so the attacker takes the most testing, and the loop is kept short."""

    @cache
    def drawn_moves(position: int) -> list[int]:
        return [move for move in game.moves(position) if move not in game.winners]

    @cache
    def onward(position: int) -> list[int]:
        moves = drawn_moves(position)
        return (
            moves if game.turns[position] == game.endless else [min(moves, key=lambda m: len(drawn_moves(m)))]
        )

    seen: dict[int, int] = {}
    position = start
    while position not in seen:
        seen[position] = len(seen)
        position = min(onward(position), key=lambda move: seen.get(move, len(seen)))
    cycle = _shortest_walk(onward, position, {position})[:-1]
    approach = [start] if start in cycle else _shortest_walk(onward, start, set(cycle))
    entry = cycle.index(approach[-1])
    return approach + cycle[entry + 1 :] + cycle[: entry + 1]


def _shortest_walk(onward: _Onward, start: int, goals: Collection[int]) -> list[int]:
    """At least one move long. A goal must be reachable."""
    came_from = {start: start}
    queue = deque([start])
    while True:
        position = queue.popleft()
        for move in onward(position):
            if move in goals:
                walk = [move, position]
                while walk[-1] != start:
                    walk.append(came_from[walk[-1]])
                return walk[::-1]
            if move not in came_from:
                came_from[move] = position
                queue.append(move)
