"""Lines of best play, as lists of position numbers. They use only the moves and values that clingo gave."""

from collections import deque
from collections.abc import Callable, Collection
from functools import cache
from itertools import pairwise

from chase.solving.game import SolvedGame

_Successors = Callable[[int], list[int]]
# A position, the position after the attacker's move, and that after the defender's reply, if there is one.
_Reply = tuple[int, int, int | None]


def best_line(game: SolvedGame, start: int) -> list[int]:
    """Return the positions of best play from ``start`` to the end of the game.

    In a draw, the line ends with the first position that repeats.
    """
    if start not in game.winners:
        return _drawn_line(game, start)
    line = [start]
    while game.successors(line[-1]):
        line.append(_best_move(game, line[-1]))
    return line


def _best_move(game: SolvedGame, position: int) -> int:
    """Return the position after the mover's best move. Among equally good moves, take the first."""
    mover = game.turns[position]
    return max(game.successors(position), key=lambda move: game.preference(move, mover))


def defending_replies(game: SolvedGame, line: list[int], limit: int) -> tuple[list[_Reply], bool]:
    """Return the replies by which the defending player holds a draw, and whether the list is complete.

    There is one for each move of the other player, the attacker. The defender is the player whom endless play
    counts for. A complete list covers every position that the replies can lead to. If that takes more than
    ``limit`` replies, it covers only those of ``line``.
    """
    defender = game.endless
    next_on_line = dict(pairwise(line))
    on_line = [position for position in line[:-1] if game.turns[position] != defender]
    queue, seen = list(on_line), set(on_line)
    replies: list[_Reply] = []

    def rank(reply: int) -> tuple[tuple[int, int], bool]:
        """Rank a reply by its value. Among equals, one that is already covered keeps the list short."""
        return game.preference(reply, defender), reply in seen

    for covered, before in enumerate(queue, 1):  # The queue grows during the loop.
        for move in game.successors(before):
            reply = next_on_line.get(move)
            if reply is None:
                reply = max(game.successors(move), key=rank, default=None)
            replies.append((before, move, reply))
            if reply is not None and reply not in seen and reply not in game.winners:
                seen.add(reply)
                queue.append(reply)
        is_line_covered = covered >= len(on_line)
        has_more_positions = covered < len(queue)
        if is_line_covered and has_more_positions and len(replies) > limit:
            replies_on_line = sum(len(game.successors(position)) for position in on_line)
            return replies[:replies_on_line], False
    return replies, True


def _drawn_line(game: SolvedGame, start: int) -> list[int]:
    """Return the positions of best play from a drawn position, up to the first one that repeats.

    The loop at the end is kept short. Every move that keeps the draw is best. The attacker takes the one that
    leaves the fewest safe replies.
    """

    @cache
    def drawing_moves(position: int) -> list[int]:
        """Return the moves after which the game is still drawn."""
        return [move for move in game.successors(position) if move not in game.winners]

    @cache
    def successors(position: int) -> list[int]:
        """Return the moves that the line may take: any that draws for the defender, one for the attacker."""
        moves = drawing_moves(position)
        if game.turns[position] == game.endless:
            return moves
        return [min(moves, key=lambda move: len(drawing_moves(move)))]

    # Walk until a position repeats, which must then lie on a cycle. Prefer a move back to a visited position.
    visit_order: dict[int, int] = {}
    position = start
    while position not in visit_order:
        visit_order[position] = len(visit_order)
        position = min(successors(position), key=lambda move: visit_order.get(move, len(visit_order)))

    cycle = _shortest_walk(successors, position, {position})[:-1]
    approach = [start] if start in cycle else _shortest_walk(successors, start, set(cycle))
    entry = cycle.index(approach[-1])
    once_round = cycle[entry + 1 :] + cycle[: entry + 1]
    return approach + once_round


def _shortest_walk(successors: _Successors, start: int, goals: Collection[int]) -> list[int]:
    """Return a shortest walk of at least one move from ``start`` to a goal. A goal must be reachable."""
    came_from = {start: start}
    queue = deque([start])
    while True:
        position = queue.popleft()
        for move in successors(position):
            if move in goals:
                walk = [move, position]
                while walk[-1] != start:
                    walk.append(came_from[walk[-1]])
                return walk[::-1]
            if move not in came_from:
                came_from[move] = position
                queue.append(move)
